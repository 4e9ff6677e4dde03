import pytest
from hypothesis import given
from hypothesis import strategies as st

from hitpool_rules import Refusal
from hitpool_rules.hunters import Growth


def test_a_roll_of_6_at_plus_2_adds_8():
    first = Growth.average(durability=2)
    assert first.level_up(6).max_hp - first.max_hp == 8


def test_a_3_rerolled_to_7_at_plus_2_adds_9():
    first = Growth.average(durability=2)
    assert first.level_up(3).reroll(0, 7).max_hp - first.max_hp == 9


def test_the_average_at_plus_1_adds_6():
    first = Growth.average(durability=1)
    assert first.level_up().max_hp - first.max_hp == 6


def test_durability_counts_back_to_level_1():
    third = Growth.average(3, 1)
    raised = third.with_durability(2)
    assert (third.max_hp, raised.max_hp, raised.level_up().max_hp) == (23, 26, 33)
    assert third.level_up().with_durability(2).max_hp == 33


@given(st.integers(1, 18), st.integers(-10, 10))
def test_all_average_hp_follows_the_formula_and_is_at_least_1(level, durability):
    assert Growth.average(level, durability).max_hp == max(1, durability * level + 5 * level + 5)


def test_a_single_level_has_no_minimum_gain():
    assert Growth.rolled([8, 8], durability=-3).level_up(1).max_hp == 11


def test_a_reroll_stands_even_if_lower_and_is_per_die():
    rolled = Growth.rolled([3, 2]).reroll(0, 1)
    assert [(die.level, die.value, die.can_reroll) for die in rolled.dice] == [(1, 1, False), (1, 2, True)]


@pytest.mark.parametrize(
    "growth", [Growth.rolled([4, 1]), Growth.rolled([1, 1]).reroll(0, 2), Growth.rolled([1, 1]).level_up()]
)
def test_a_high_die_a_second_reroll_and_a_lapsed_one_are_refused(growth):
    with pytest.raises(Refusal, match="Only a 1, 2 or 3"):
        growth.reroll(0, 8)


def test_a_known_maximum_takes_later_changes_on_top():
    known = Growth.known(40, level=60, durability=1)
    assert (known.max_hp, known.level_up(4).max_hp, known.with_durability(2).max_hp) == (40, 45, 100)


@pytest.mark.parametrize("growth", [Growth.average(18), Growth.known(9, level=100)])
def test_levels_end(growth):
    with pytest.raises(Refusal) as caught:
        growth.level_up()
    assert caught.value.code == "rule"


def test_a_new_hunter_is_average_unless_dice_are_given(t):
    assert t.hp(t.hunter()) == (10, 10)
    assert t[t.hunter(level="2", durability=1, rolls=[2, 7, 5])]["dice"] == [
        {"level": 1, "value": 2, "can_reroll": True},
        {"level": 1, "value": 7, "can_reroll": False},
        {"level": 2, "value": 5, "can_reroll": False},
    ]
    t.chance.loaded = [3, 4]
    assert t.hp(t.hunter(method="rolled", hp=2)) == (2, 7)


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"rolls": [1]}, "invalid"),
        ({"rolls": []}, "invalid"),
        ({"rolls": [1, 9]}, "invalid"),
        ({"rolls": [1, 2], "method": "average"}, "invalid"),
        ({"rolls": [1, 2], "max_hp": 5}, "invalid"),
        ({"hp": 11}, "invalid"),
        ({"level": "1/4"}, "invalid"),
        ({"ally": True, "owner": "amy"}, "invalid"),
        ({"owner": "nobody"}, "not_found"),
        ({"level": 19}, "rule"),
    ],
)
def test_a_hunter_that_makes_no_sense_is_refused(t, fields, code):
    assert t.code("add_hunter", name="Mara", **fields) == code


def test_levelling_keeps_the_damage_taken_and_names_its_level(t):
    mara = t.hunter(hp=4, owner="amy")
    t.send("level_up", by="amy", creature=mara, to_level=2, roll=3)
    assert t.hp(mara) == (7, 13)
    assert t.code("level_up", creature=mara, to_level=2) == "conflict"
    assert t.code("reroll", creature=mara, die=1) == "invalid"
    t.send("reroll", by="amy", creature=mara, die=0, roll=8)
    assert t.hp(mara) == (12, 18)


def test_a_new_maximum_neither_fells_nor_lifts(t):
    standing, down = t.hunter(hp=2), t.hunter(hp=0)
    t.send("set_durability", creature=standing, durability=-5)
    t.send("set_durability", creature=down, durability=5)
    assert (t.hp(standing), t.hp(down)) == ((1, 5), (0, 15))


def test_a_maximum_that_rises_from_36_to_41_heals_to_41(t):
    mara = t.hunter(max_hp=36, hp=3)
    t.send("edit_creature", creature=mara, max_hp=41)
    t.send("heal", targets=[mara], amount=99)
    assert t.hp(mara) == (41, 41)


def test_a_hunter_is_claimed_once_and_an_ally_never(t):
    mara, dog = t.hunter(), t.hunter("Dog", ally=True)
    t.send("claim", by="amy", creature=mara)
    assert t.code("claim", by="ben", creature=mara) == t.code("claim", by="ben", creature=dog) == "conflict"
    t.send("edit_creature", creature=mara, owner=None)
    t.send("claim", by="ben", creature=mara)
    assert t[mara]["owner"] == "ben"
    t.send("edit_creature", creature=mara, ally=True)
    assert "owner" not in t[mara]
