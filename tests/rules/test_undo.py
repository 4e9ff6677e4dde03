import pytest
from msgspec.structs import replace

from hitpool_rules import limits
from hitpool_server.rooms import codec
from tests.support.fights import Fight


def refused(t, done, by="gm"):
    return t.code("undo", by=by, action=done["action"])


def test_undo_gives_back_what_was_really_taken(t):
    mara = t.hunter(max_hp=20, hp=5)
    t.send("set_temp_hp", creature=mara, temp_hp=2)
    hit = t.send("damage", targets=[mara], amount=12)
    t.undo(hit)
    assert t.table["creatures"][mara].items() >= {"hp": 5, "temp_hp": 2, "band": "critical"}.items()
    assert t.table_line["undoes"] == hit["action"]


def play(t, creature, script):
    """Each move is a command and its number, such as "damage 5". Returns what each was answered with."""
    done = []
    for move in script.split(", "):
        type, *number = move.split()
        fields = {"targets": [creature]} if type in ("damage", "heal", "rest") else {"creature": creature}
        field = {"set_hp": "hp", "set_temp_hp": "temp_hp", "edit_creature": "max_hp"}.get(type, "amount")
        done.append(t.send(type, **fields, **{field: int(number[0])} if number else {}))
    return done


@pytest.mark.parametrize(
    ("max_hp", "script", "undone", "hp", "temp_hp"),
    [
        (30, "damage 5, damage 7", 0, 23, 0),
        (9, "damage 5, damage 7", 0, 2, 0),
        (26, "damage 19, damage 50", 0, 0, 0),
        (23, "damage 8, heal 10, damage 6", 0, 17, 0),
        (23, "damage 8, heal 10, damage 6", 1, 9, 0),
        (20, "set_temp_hp 5, damage 4, damage 6", 1, 19, 0),
        (20, "set_temp_hp 5, damage 4, damage 6", 0, 10, 0),
        (20, "damage 7, set_temp_hp 3", 0, 20, 3),
        (20, "damage 7, set_hp 15, damage 1", 0, 14, 0),
        (20, "damage 7, set_hp 15, damage 1", 1, 12, 0),
        (20, "damage 7, rest, damage 2", 0, 18, 0),
        (20, "damage 7, rest, damage 2", 1, 11, 0),
        (20, "damage 20, edit_creature 30", 0, 30, 0),
        (20, "edit_creature 30, damage 25", 0, 0, 0),
    ],
)
def test_undo_leaves_what_the_other_actions_would_have(t, max_hp, script, undone, hp, temp_hp):
    mara = t.hunter(max_hp=max_hp)
    done = play(t, mara, script)
    before = t[mara]
    undo = t.undo(done[undone])
    assert (t[mara]["hp"], t[mara]["temp_hp"]) == (hp, temp_hp)
    t.undo(undo)
    assert t[mara] == before


def test_undoing_a_hit_that_a_later_one_made_needless_keeps_the_victory(t):
    nave = t.start()
    first, _ = play(t, t.horrors(nave, max_hp=26)[0], "damage 19, damage 50")
    t.undo(first)
    assert t[nave]["won"]


def test_healing_that_a_status_cancelled_lands_once_the_status_is_undone(t):
    mara = t.hunter(hp=1)
    status = t.send("add_status", targets=[mara], name="Antihealing")
    t.send("heal", targets=[mara], amount=5)
    t.undo(status)
    assert t[mara]["hp"] == 6


def test_a_hit_costs_the_same_to_store_however_many_came_before(t):
    mara = t.hunter(max_hp=9000)
    hits = [t.send("damage", targets=[mara], amount=1)["action"] for _ in range(300)]
    assert len({len(codec.text(t.history[hit])) for hit in hits}) == 1
    assert len(codec.text(t.state.creatures[mara])) < 200


def test_it_works_once_and_can_itself_be_undone(t):
    mara = t.hunter()
    hit = t.send("damage", targets=[mara], amount="1d4")
    left = t[mara]["hp"]
    redo = t.undo(t.undo(hit))
    assert (t[mara]["hp"], refused(t, hit)) == (left, "conflict")
    assert t.gm_line["text"].startswith("Redid: ")
    t.undo(redo)
    assert t[mara]["hp"] == 10


def test_a_hit_on_a_creature_removed_since_is_undone_for_when_it_comes_back(t):
    mara, wren = t.hunter(), t.hunter("Wren")
    hit = t.send("damage", targets=[mara, wren], amount=3)
    removal = t.send("remove_creatures", creatures=[mara])
    t.undo(hit)
    t.undo(removal)
    assert (t[mara]["hp"], t[wren]["hp"]) == (10, 10)


@pytest.fixture
def keep(t):
    encounter = t.start(mode="collective", pool={"hp": 10})
    return encounter, t.monsters(encounter, count=2)


def pay(t, targets, amount, sacrifice=()):
    hit = t.send("damage", targets=targets, amount=amount)
    return hit, t.send("resolve_hit", hit=hit["hit"], sacrifice=sacrifice)


def test_undoing_an_earlier_payment_refunds_it_and_its_hit_waits_again(t, keep):
    keep, minions = keep
    (hit, paid), _ = pay(t, minions, 1), pay(t, minions, 2)
    t.undo(paid)
    assert (t[keep]["pool"]["hp"], t[keep]["hits"]) == (8, [hit["hit"]])


def test_a_hit_that_waits_again_leaves_out_whoever_has_fallen_since_until_they_are_back(t, keep):
    keep, minions = keep
    (hit, paid), (_, sacrificed) = pay(t, minions, 2), pay(t, minions[:1], 1, sacrifice=minions[:1])
    t.undo(paid)
    assert t[hit["hit"]]["targets"] == minions[1:]
    t.undo(sacrificed)
    assert t[hit["hit"]]["targets"] == minions


def test_undoing_a_hit_takes_its_payment_with_it_and_redo_brings_both_back(t, keep):
    keep, minions = keep
    before = t.gm
    hit, paid = pay(t, minions, 3, sacrifice=minions[:1])
    after = t.gm
    undo = t.undo(hit)
    assert (t.gm, t.table_line["undone"]) == (before, [hit["action"], paid["action"]])
    assert "With it: Hit of 3 settled" in t.table_line["text"]
    assert refused(t, paid) == "conflict"
    t.undo(undo)
    assert (t.gm, t.gm_line["redone"]) == (after, [hit["action"], paid["action"]])


def test_undoing_a_players_hit_takes_back_the_damage_that_was_approved(t):
    (ghoul,) = t.horrors(t.start(), max_hp=9)
    t.send("set_settings", player_damage="approve")
    hit = t.send("damage", by="amy", targets=[ghoul], amount=3)
    t.send("approve_hit", hit=hit["hit"])
    t.undo(hit)
    assert (t[ghoul]["hp"], t.gm["hits"]) == (9, {})


def test_undoing_a_status_takes_back_its_damage_and_leaves_other_statuses(t):
    fight = Fight(t, Amy=9)
    burning = fight.status("Amy", "Burning")
    fight.status("Amy", "Prone", rounds=9)
    for _ in range(4):
        fight.step()
        t.send("status_damage", status="Burning", roll=2, **fight.now)
    t.undo(burning)
    assert (t[fight["Amy"]]["hp"], fight.statuses("Amy")) == (20, {"Prone": 6})
    assert t.gm_line["text"] == "Undid: Burning: Amy. With it: 4 later actions"


def test_a_status_that_was_removed_comes_back_with_the_turns_since_counted(t):
    fight = Fight(t, Amy=9)
    fight.status("Amy", "Prone", rounds=3)
    removal = t.send("remove_status", targets=[fight["Amy"]], name="Prone")
    fight.step(3)
    t.undo(removal)
    assert fight.statuses("Amy") == {"Prone": 1}


def test_a_creature_removed_on_its_turn_comes_back_and_the_turns_since_stay(t):
    fight = Fight(t, A=20, B=15, C=10, D=5)
    fight.status("A", "Prone", rounds=1)
    fight.step()
    removal = t.send("remove_creatures", creatures=[fight["A"]])
    fight.step()
    redo = t.undo(t.undo(removal))
    t.undo(redo)
    assert (fight.turn, fight.statuses("A"), fight.play(2)) == ("1 C", {}, "1 D, 2 A")


def test_a_later_edit_of_the_same_field_wins_and_both_can_be_undone(t):
    mara = t.hunter()
    first, second = (t.send("edit_creature", creature=mara, name=name) for name in ("Ash", "Birch"))
    t.undo(first)
    assert t[mara]["name"] == "Birch"
    t.undo(second)
    assert t[mara]["name"] == "Mara"


def test_an_earlier_level_is_undone_under_a_later_durability(t):
    mara = t.hunter()
    level = t.send("level_up", creature=mara, to_level=2, roll=8)
    t.send("set_durability", creature=mara, durability=2)
    t.undo(level)
    assert (t[mara]["level"], t.hp(mara)) == (1, (12, 12))


def test_a_hunter_comes_back_free_if_their_player_has_left(t):
    mara = t.hunter(by="amy")
    removal = t.send("remove_creatures", creatures=[mara])
    t.send("remove_member", member="amy")
    t.undo(removal)
    assert "owner" not in t[mara]


def in_the_way(t, done):
    refusal = t.refusal("undo", action=done["action"])
    assert refusal.code == "conflict"
    return refusal.message.split("“")[1].split("”")[0]


def test_a_refusal_names_the_action_in_the_way(t, keep):
    keep, minions = keep
    added = t.send("adjust_pool", encounter=keep, hp=5)
    hit, paid = pay(t, minions, 12)
    assert in_the_way(t, added) == "Hit of 12 settled: pay, pool 15 → 3"
    unpaid = t.undo(paid)
    t.send("dismiss_hit", hit=hit["hit"])
    assert in_the_way(t, unpaid) == "Dismissed 12 damage to Minion 1, Minion 2"

    joined = t.send("add_hunter", name="Mara")
    levels = [t.send("level_up", creature=joined["creature"], to_level=level) for level in (2, 3)]
    assert in_the_way(t, joined).startswith("Mara reaches level 2")
    assert in_the_way(t, levels[0]).startswith("Mara reaches level 3")


def test_no_undo_makes_a_waiting_hit_vanish_by_hiding_its_target(t):
    (minion,) = t.monsters(t.start(mode="collective"), hidden=True)
    revealed = t.send("edit_creature", creature=minion, hidden=False)
    t.send("damage", targets=[minion], amount=3)
    assert in_the_way(t, revealed) == "3 damage to Minion, waiting for payment"


def test_a_payment_that_is_undone_after_the_fight_leaves_no_hit_waiting(t, keep):
    keep, minions = keep
    _, paid = pay(t, minions, 2)
    t.send("end_encounter", encounter=keep)
    t.undo(paid)
    assert (t[keep]["pool"]["hp"], t.gm["hits"]) == (10, {})


def test_an_old_turn_is_not_undone_from_under_later_ones(t):
    fight = Fight(t, Amy=9, B=5)
    first = fight.step()
    fight.step()
    assert in_the_way(t, first) == "Round 1: B's turn"


def test_a_redo_that_has_lost_its_ground_names_the_undo_that_took_it(t):
    joined = t.send("add_hunter", name="Mara")
    undone = t.undo(t.send("level_up", creature=joined["creature"], to_level=2))
    t.undo(joined)
    assert in_the_way(t, undone) == "Undid: Mara joins the party with 10 HP"


def test_an_action_whose_effects_have_been_trimmed_away_is_too_old(t):
    hit = t.send("damage", targets=[t.hunter()], amount=1)
    t.history[hit["action"]] = replace(t.history[hit["action"]], effects=None)
    assert "too old" in t.refusal("undo", action=hit["action"]).message


def test_undo_does_not_take_a_room_past_its_limit_of_creatures(t, monkeypatch):
    monkeypatch.setattr(limits, "CREATURES", 1)
    removal = t.send("remove_creatures", creatures=[t.hunter()])
    t.hunter("Wren")
    assert refused(t, removal) == "limit"


def test_undoing_a_sacrifice_brings_back_the_monster_the_pool_and_the_hits(t):
    minions = t.monsters(t.start(mode="collective", pool={"hp": 10}), count=2)
    bomb = t.send("damage", targets=minions, amount=3)
    t.send("damage", targets=minions[:1], amount=1)
    before = t.gm
    paid = t.send("resolve_hit", hit=bomb["hit"], sacrifice=minions[:1])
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
    assert in_the_way(t, made) == "Added Ghoul to Crypt"
    assert in_the_way(t, added).startswith("Budget for Crypt")
    allocated = t.send("allocate", encounter=crypt)
    t.send("start_encounter", encounter=crypt)
    assert in_the_way(t, rolled).startswith("Allocated")
    assert in_the_way(t, allocated) == "Crypt begins"


def test_roles_and_rotations_cannot_be_undone(t):
    for done in (t.send("set_role", member="amy", role="monster_player"), t.send("rotate_invite")):
        assert refused(t, done) == "conflict"
        assert t.history[done["action"]].effects is None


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
