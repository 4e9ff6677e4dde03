import pytest


def refused(t, done, by="gm"):
    return t.code("undo", by=by, action=done["action"])


def test_undo_gives_back_what_was_really_taken(t):
    mara = t.hunter(max_hp=20, hp=5)
    t.send("set_temp_hp", creature=mara, temp_hp=2)
    hit = t.send("damage", targets=[mara], amount=12)
    t.undo(hit)
    assert t.table["creatures"][mara].items() >= {"hp": 5, "temp_hp": 2, "band": "critical"}.items()
    assert t.table_line["undoes"] == hit["action"]


def test_undo_keeps_later_damage_and_healing_within_bounds(t):
    mara = t.hunter(max_hp=30)
    first = t.send("damage", targets=[mara], amount=5)
    second = t.send("damage", targets=[mara], amount=7)
    t.undo(first)
    assert t[mara]["hp"] == 23
    t.send("heal", targets=[mara], amount=4)
    t.undo(second)
    assert t[mara]["hp"] == 30


def test_it_works_once_and_can_itself_be_undone(t):
    mara = t.hunter()
    hit = t.send("damage", targets=[mara], amount="1d4")
    left = t[mara]["hp"]
    redo = t.undo(t.undo(hit))
    assert (t[mara]["hp"], refused(t, hit)) == (left, "conflict")
    assert t.gm_line["text"].startswith("Redid: ")
    t.undo(redo)
    assert t[mara]["hp"] == 10


@pytest.mark.parametrize("later", ["rest", "set_hp", "remove_creatures"])
def test_a_rest_a_set_or_a_removal_stands_in_the_way_until_it_is_undone(t, later):
    mara = t.hunter()
    hit = t.send("damage", targets=[mara], amount=3)
    fields = {"rest": {}, "set_hp": {"creature": mara, "hp": 7}, "remove_creatures": {"creatures": [mara]}}
    blocker = t.send(later, **fields[later])
    assert refused(t, hit) == "conflict"
    t.undo(blocker)
    t.undo(hit)
    assert t[mara]["hp"] == 10


def test_undoing_a_sacrifice_brings_back_the_monster_the_pool_and_the_hits(t):
    minions = t.monsters(t.start(mode="collective", pool={"hp": 10}), count=2)
    bomb = t.send("damage", targets=minions, amount=3)
    t.send("damage", targets=minions[:1], amount=1)
    before = t.gm
    paid = t.send("resolve_hit", hit=bomb["hit"], sacrifice=minions[:1])
    assert refused(t, bomb) == "conflict"
    t.undo(paid)
    assert t.gm == before
    t.undo(bomb)
    assert bomb["hit"] not in t.gm["hits"]


def test_unrelated_later_actions_are_kept(t):
    mara, wren, _ = t.hunter(), t.hunter("Wren"), t.hunter("Ash")
    removed = t.send("remove_creatures", creatures=[wren])
    renamed = t.send("edit_creature", creature=mara, name="Typo")
    t.send("damage", targets=[mara], amount=3)
    t.hunter("Late")
    t.undo(removed)
    t.undo(renamed)
    assert [t[id]["name"] for id in t.gm["room"]["party"]] == ["Mara", "Wren", "Ash", "Late"]
    assert t[mara]["hp"] == 7


def test_later_actions_that_build_on_it_stand_in_the_way(t):
    made = t.send("create_encounter", name="Crypt")
    crypt = made["encounter"]
    added = t.send("add_horrors", encounter=crypt, name="Ghoul", level=1, role="solo")
    rolled = t.send("roll_budget", encounter=crypt)
    assert refused(t, made) == refused(t, added) == "conflict"
    allocated = t.send("allocate", encounter=crypt)
    t.send("start_encounter", encounter=crypt)
    assert refused(t, rolled) == refused(t, allocated) == "conflict"


def test_roles_and_rotations_cannot_be_undone(t):
    for done in (t.send("set_role", member="amy", role="monster_player"), t.send("rotate_invite")):
        assert refused(t, done) == "conflict"
        assert t.history[done["action"]].reversal is None


def test_a_player_undoes_only_their_own_damage_and_healing_of_hunters(t):
    mara, ghouls = t.hunter(by="amy"), t.horrors(t.start(), max_hp=9)
    own = t.send("damage", by="amy", targets=[mara], amount=3)
    assert refused(t, own, by="ben") == "forbidden"
    t.undo(t.undo(own, by="amy"), by="amy")
    assert t[mara]["hp"] == 7
    assert refused(t, t.send("damage", by="amy", targets=ghouls, amount=3), by="amy") == "forbidden"
    assert refused(t, t.send("level_up", by="amy", creature=mara, to_level=2), by="amy") == "forbidden"
    assert refused(t, t.send("create_encounter", name="Secret"), by="amy") == "not_found"


def test_undoing_a_hit_on_a_creature_hidden_since_tells_the_table_nothing(t):
    (ghoul,) = t.horrors(t.start(), max_hp=9)
    hit = t.send("damage", targets=[ghoul], amount=3)
    t.send("edit_creature", creature=ghoul, hidden=True)
    t.undo(hit)
    assert not t.table_heard
