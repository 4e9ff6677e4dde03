import pytest
from hypothesis import given
from hypothesis import strategies as st

from hitpool_rules import collective
from hitpool_rules.collective import Debt, Pool, Target


def board(t, **fields):
    """A running fight with a pool of 10, and a monster elsewhere on the board."""
    encounter = t.start(mode="collective", **{"pool": {"hp": 10}} | fields)
    t.monsters(encounter, "Bystander")
    return encounter


def hit(t, targets, amount):
    return t.send("damage", targets=targets, amount=amount)["hit"]


@pytest.mark.parametrize(
    ("amount", "worth", "count", "fallen", "pool"),
    [
        (1, 3, 1, 0, 9),
        (1, 3, 1, 1, 10),
        (3, 1, 1, 0, 7),
        (3, 1, 1, 1, 10),
        (3, 1, 2, 0, 7),
        (3, 1, 2, 1, 8),
        (3, 1, 2, 2, 10),
    ],
)
def test_the_examples(t, amount, worth, count, fallen, pool):
    keep = board(t)
    targets = t.monsters(keep, worth=worth, count=count)
    t.send("resolve_hit", hit=hit(t, targets, amount), sacrifice=targets[:fallen])
    assert t[keep]["pool"]["hp"] == pool
    assert [t[id]["sacrificed"] for id in targets] == [True] * fallen + [False] * (count - fallen)
    assert t.gm["hits"] == {}


def test_the_choices_for_a_bomb_show_their_results(t):
    bomb = hit(t, t.monsters(board(t), count=2), 3)
    assert [choice["text"] for choice in t.table["hits"][bomb]["choices"]] == [
        "pay, pool 10 → 7",
        "sacrifice 1 Minion, pool 10 → 8",
        "sacrifice 2 × Minion, pool stays 10",
    ]


@given(
    st.builds(Pool, st.integers(0, 20), st.integers(0, 20)),
    st.integers(1, 60),
    st.lists(st.tuples(st.integers(1, 9), st.booleans(), st.sampled_from("ABC")), min_size=1, max_size=200),
    st.booleans(),
)
def test_a_waiting_hit_always_has_a_few_legal_answers(pool, amount, monsters, drains):
    debt = Debt(amount, [Target(str(index), *monster) for index, monster in enumerate(monsters)], drains)
    choices = collective.choices(pool, debt)
    assert 1 <= len(choices) <= collective.MOST_CHOICES
    assert any(len(fallen) == len(monsters) for fallen, _ in choices)
    for fallen, after in choices:
        assert after == collective.settle(pool, debt, [target.id for target in fallen])
        assert 0 <= after.hp <= pool.hp
        assert 0 <= after.boss <= pool.boss


def test_a_choice_that_the_pool_cannot_pay_or_that_names_a_bystander_is_refused(t):
    keep = board(t)
    big = hit(t, t.monsters(keep, count=2), 11)
    assert t.code("resolve_hit", hit=big, sacrifice=[]) == "rule"
    assert t.code("resolve_hit", hit=big, sacrifice=t[keep]["creatures"]) == "rule"


def test_the_strict_reading_drains_the_pool_until_the_board_is_empty(t):
    keep = board(t, leftover="pool")
    first, second = t.monsters(keep, count=2)
    t.monsters(keep, "Lurker", hidden=True)
    t.send("resolve_hit", hit=hit(t, [first], 4), sacrifice=[first])
    assert t[keep]["pool"]["hp"] == 7
    rest = [t[keep]["creatures"][0], second]
    t.send("resolve_hit", hit=hit(t, rest, 50), sacrifice=rest)
    assert (t[keep]["pool"]["hp"], t[keep]["won"]) == (7, False)


def test_an_empty_pool_is_no_victory_but_an_empty_board_is(t):
    keep = board(t, leftover="pool")
    (minion,) = t.monsters(keep)
    t.send("resolve_hit", hit=hit(t, [minion], 99), sacrifice=[minion])
    assert (t[keep]["pool"]["hp"], t[keep]["won"]) == (0, False)
    last = t[keep]["creatures"][:1]
    t.send("resolve_hit", hit=hit(t, last, 1), sacrifice=last)
    assert t[keep]["won"]


def test_boss_points_pay_only_when_all_who_stand_are_bosses(t):
    keep = board(t, pool={"hp": 10, "boss": 5})
    both = t.monsters(keep) + t.monsters(keep, "Warlord", worth=6, boss=True)
    t.send("resolve_hit", hit=hit(t, both, 3), sacrifice=[])
    t.send("resolve_hit", hit=hit(t, both, 3), sacrifice=both[:1])
    assert t[keep]["pool"] == {"hp": 7, "boss": 3, "spell": 0}
    assert t.code("resolve_hit", hit=hit(t, both[1:], 4), sacrifice=[]) == "rule"


def test_a_boss_with_no_boss_points_gets_a_warning(t):
    keep = board(t)
    t.monsters(keep, "Warlord", boss=True)
    assert "no boss points" in t[keep]["warnings"][0]
    t.send("adjust_pool", encounter=keep, boss=1)
    assert "warnings" not in t[keep]


def test_the_monster_player_spends_spell_points_down_to_0(t):
    keep = board(t, pool={"spell": 2})
    t.send("set_role", member="ben", role="monster_player")
    t.send("adjust_pool", by="ben", encounter=keep, spell=-2)
    assert t.code("adjust_pool", by="ben", encounter=keep, spell=-1) == "rule"
    assert t.code("adjust_pool", by="ben", encounter=t.encounter(mode="collective"), hp=1) == "not_found"


def test_the_fallen_drop_out_of_other_hits_and_an_emptied_hit_goes(t):
    keep = board(t)
    a, b = t.monsters(keep, count=2)
    only_a, both, last = hit(t, [a], 1), hit(t, [a, b], 2), hit(t, [a], 3)
    assert t[keep]["hits"] == [only_a, both, last]
    t.send("resolve_hit", hit=last, sacrifice=[a])
    assert (t[keep]["hits"], t[both]["targets"]) == ([both], [b])
    assert t.code("damage", targets=[a], amount=1) == "conflict"
    t.send("remove_creatures", creatures=[b])
    assert t.gm["hits"] == {}


def test_hidden_monsters_are_off_the_board(t):
    keep = board(t)
    (lurker,), (minion,) = t.monsters(keep, "Lurker", hidden=True), t.monsters(keep)
    hit(t, [minion], 1)
    assert t.code("damage", targets=[lurker], amount=1) == "rule"
    assert t.code("edit_creature", creature=minion, hidden=True) == "rule"


def test_heroes_take_a_mixed_hit_at_once_and_a_hit_of_0_waits_for_nothing(t):
    (minion,), mara = t.monsters(board(t)), t.hunter()
    assert t[hit(t, [minion, mara], 4)]["targets"] == [minion]
    assert t.hp(mara) == (6, 10)
    assert "hit" not in t.send("damage", targets=[minion], amount=0)
    assert t.code("damage", targets=[minion], amount=2, scale={minion: 2}) == "invalid"
    assert t.code("heal", targets=[minion], amount=2) == "rule"


def test_ending_dismisses_the_hits_and_a_copy_starts_afresh(t):
    keep = board(t)
    minions = t.monsters(keep, count=2)
    t.send("resolve_hit", hit=hit(t, minions, 3), sacrifice=minions[:1])
    hit(t, minions[1:], 1)
    t.send("end_encounter", encounter=keep)
    copy = t[t.send("copy_encounter", encounter=keep)["encounter"]]
    assert (t.gm["hits"], copy["pool"]["hp"]) == ({}, 10)
    assert not any(t[id]["sacrificed"] for id in copy["creatures"])


def test_more_of_a_class_join_that_class(t):
    keep = t.start(mode="collective")
    t.monsters(keep, "Knight", worth=4, boss=True, card="Move 6")
    (more,) = t.send("add_monsters", encounter=keep, name="knight")["creatures"]
    expected = {"name": "Knight 2", "class": "Knight", "worth": 4, "boss": True, "card": "Move 6"}
    assert t[more].items() >= expected.items()
    assert "needs a worth" in t.refusal("add_monsters", encounter=keep, name="Page").message


def test_a_waiting_hit_that_loses_its_last_target_is_said_to_be_dropped(t):
    ogre = t.monsters(t.start(mode="collective"), "Ogre")
    first, _ = (t.send("damage", targets=ogre, amount=amount) for amount in (9, 4))
    t.send("resolve_hit", hit=first["hit"], sacrifice=ogre)
    for line in (t.gm_line, t.table_line):
        assert line["text"].endswith("Dropped, with no target left: the waiting hit of 4")
