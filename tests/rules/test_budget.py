import pytest
from hypothesis import given
from hypothesis import strategies as st

from hitpool_rules import Refusal, budget
from hitpool_rules.budget import Contender


def cast(elite=0, group=0, solo=0):
    roles = ["elite"] * elite + ["group"] * group + ["solo"] * solo
    return [Contender(str(index), "3", role) for index, role in enumerate(roles)]


@pytest.mark.parametrize(
    ("total", "horrors", "shares"),
    [
        (52, cast(elite=1, group=3), [26, 9, 9, 8]),
        (53, cast(elite=1, group=3), [26, 9, 9, 9]),
        (52, cast(elite=3, group=1), [9, 9, 8, 26]),
        (52, cast(solo=1), [52]),
        (52, cast(group=3), [18, 17, 17]),
        (52, cast(elite=2), [26, 26]),
    ],
)
def test_the_default_splits(total, horrors, shares):
    assert list(budget.split(total, horrors).values()) == shares


@pytest.mark.parametrize(
    ("total", "horrors"), [(5, cast(elite=1, group=4)), (52, cast(solo=2)), (52, cast(solo=1, group=1))]
)
def test_a_cast_with_no_default_split_is_told_of_the_custom_one(total, horrors):
    with pytest.raises(Refusal, match="custom split") as caught:
        budget.split(total, horrors)
    assert caught.value.code == "rule"


@given(
    st.integers(0, 900),
    st.lists(
        st.tuples(st.sampled_from(budget.LEVELS), st.sampled_from(["elite", "group"])),
        min_size=1,
        max_size=30,
    ),
)
def test_shares_add_up_and_differ_by_at_most_1_within_a_set(total, kinds):
    horrors = [Contender(str(index), *kind) for index, kind in enumerate(kinds)]
    sets = [found for role in ("elite", "group") if (found := [h for h in horrors if h.role == role])]
    due = [total] if len(sets) == 1 else [total // 2, total - total // 2]
    if any(share < len(members) for share, members in zip(due, sets, strict=True)):
        with pytest.raises(Refusal):
            budget.split(total, horrors)
        return
    shares = budget.split(total, horrors)
    for share, members in zip(due, sets, strict=True):
        parts = [shares[h.id] for h in sorted(members, key=lambda h: -budget.LEVELS.index(h.level))]
        assert sum(parts) == share
        assert parts == sorted(parts, reverse=True)
        assert parts[0] - parts[-1] <= 1


def test_the_base_and_usual_cm_of_every_level():
    bases = "4 5 8 10 16 30 46 64 80 100 120 140 170 190 220 "
    bases += "250 280 310 350 380 420 460 500 540 580 630 670 720 770"
    assert [budget.BASE[level] for level in ["0", "1/8", "1/4", "1/2", *map(str, range(1, 26))]] == list(
        map(int, bases.split())
    )
    assert [budget.usual_cm(level) for level in budget.LEVELS[:8]] == [-1, -1, 0, 0, 1, 1, 2, 2]


def test_the_two_highs_may_belong_to_different_horrors_and_there_is_always_a_die():
    assert budget.called_for([Contender("a", "5", "elite", cm=1), Contender("b", "1", "group", cm=4)]) == (
        80,
        4,
    )
    assert budget.called_for([Contender("a", "0", "group")]) == (4, 1)


@pytest.mark.parametrize(
    ("given", "level"), [("1/4", "1/4"), (0.25, "1/4"), ("0.125", "1/8"), (3.0, "3"), (" 3 ", "3")]
)
def test_a_level_has_one_spelling(given, level):
    assert budget.parse_level(given) == level


@pytest.mark.parametrize("level", [26, -1, 0.3, "1/3", "three", "nan", ""])
def test_any_other_level_is_refused(t, level):
    assert t.code("add_horrors", encounter=t.encounter(), name="X", level=level, role="solo") == "rule"


@pytest.fixture
def nave(t):
    """One Elite and three Group, with a budget of 52."""
    encounter = t.encounter()
    t.horrors(encounter, "Wraith", level=3, role="elite")
    t.horrors(encounter, count=3, level=1, role="group")
    assert t.send("roll_budget", encounter=encounter, rolls=[2, 4])["total"] == 52
    return encounter


def maxima(t, encounter):
    return [t[id].get("max_hp") for id in t[encounter]["creatures"]]


def test_the_52_hp_example_is_previewed_and_then_allocated(t, nave):
    assert t[nave]["budget"] == {"base": 46, "sides": 6, "rolls": [2, 4], "total": 52}
    assert list(t[nave]["plan"]["shares"].values()) == [26, 9, 9, 8]
    assert t.code("start_encounter", encounter=nave) == "conflict"
    assert t.send("allocate", encounter=nave)["warnings"] == []
    assert maxima(t, nave) == [26, 9, 9, 8]


def test_the_gm_orders_ties(t, nave):
    t.send("allocate", encounter=nave, order=t[nave]["creatures"][:1:-1])
    assert maxima(t, nave) == [26, 8, 9, 9]


def test_a_custom_split_must_add_up_and_warns_when_a_group_horror_beats_an_elite(t, nave):
    def shares(*parts):
        return dict(zip(t[nave]["creatures"], parts, strict=False))

    assert "Assign 2 more" in t.refusal("allocate", encounter=nave, shares=shares(20, 10, 10, 10)).message
    assert t.code("allocate", encounter=nave, shares=shares(50, 1, 1)) == "rule"
    assert t.code("allocate", encounter=nave, shares=shares(50, 1, 1, 0)) == "rule"
    assert t.code("allocate", encounter=nave, shares={t.hunter(): 52}) == "invalid"
    assert (
        "more than an Elite" in t.send("allocate", encounter=nave, shares=shares(9, 26, 9, 8))["warnings"][0]
    )


def test_the_gm_may_change_the_dice_or_set_the_total(t, nave):
    t.chance.loaded = [10, 1, 7]
    assert t.send("roll_budget", encounter=nave, count=3, sides=10)["total"] == 64
    assert t.send("roll_budget", encounter=nave, total=3)["total"] == 3
    assert "larger budget" in t[nave]["plan"]["problem"]
    for fields in ({"rolls": [7]}, {"rolls": [1], "count": 2}, {"total": 5, "sides": 6}):
        assert t.code("roll_budget", encounter=nave, **fields) == "invalid"


def test_a_new_cast_clears_the_allocation_and_keeps_a_budget_that_still_fits(t, nave):
    t.send("allocate", encounter=nave)
    (rat,) = t.horrors(nave, "Rat", level=0, role="group")
    assert (maxima(t, nave), t[nave]["budget"]["total"]) == ([None] * 5, 52)
    t.send("allocate", encounter=nave)
    t.send("remove_creatures", creatures=[rat])
    assert maxima(t, nave) == [None] * 4


@pytest.mark.parametrize("edit", [{"level": 4}, {"cm": 3}])
def test_a_new_base_or_number_of_dice_clears_the_budget(t, nave, edit):
    t.send("edit_creature", creature=t[nave]["creatures"][1], **edit)
    assert "budget" not in t[nave]


def test_a_typed_maximum_and_a_new_name_leave_the_allocation_alone(t, nave):
    t.send("allocate", encounter=nave)
    t.horrors(nave, "Dragon", level=25, role="solo", max_hp=300)
    t.send("edit_creature", creature=t[nave]["creatures"][0], name="Bell", hidden=True)
    assert maxima(t, nave) == [26, 9, 9, 8, 300]


def test_a_running_fight_takes_only_typed_reinforcements(t, nave):
    t.send("allocate", encounter=nave)
    t.send("start_encounter", encounter=nave)
    assert t.code("add_horrors", encounter=nave, name="Rat", level=0, role="group") == "conflict"
    assert t.code("roll_budget", encounter=nave) == t.code("allocate", encounter=nave) == "conflict"
    t.send("remove_creatures", creatures=t[nave]["creatures"][1:2])
    t.horrors(nave, count=2, max_hp=5)
    assert [t[id]["name"] for id in t[nave]["creatures"]] == [
        "Wraith",
        "Ghoul 2",
        "Ghoul 3",
        "Ghoul 4",
        "Ghoul 5",
    ]
    assert maxima(t, nave) == [26, 9, 8, 5, 5]


def test_a_copy_is_independent_and_keeps_a_prepared_allocation(t, nave):
    t.send("allocate", encounter=nave)
    copy = t.send("copy_encounter", encounter=nave)["encounter"]
    t.send("delete_encounter", encounter=nave)
    t.send("edit_encounter", encounter=copy, name="Again")
    assert (t[copy]["name"], maxima(t, copy), t.gm["room"]["encounters"]) == ("Again", [26, 9, 9, 8], [copy])
    assert len(t.gm["creatures"]) == 4


def test_a_copy_of_a_played_fight_is_as_that_began(t, nave):
    wraith, *ghouls = t[nave]["creatures"]
    t.send("allocate", encounter=nave, shares=dict(zip([wraith, *ghouls], [40, 5, 4, 3], strict=True)))
    t.send("edit_creature", creature=wraith, hidden=True)
    t.send("start_encounter", encounter=nave)
    (lurker,) = t.horrors(nave, "Lurker", max_hp=7, hidden=True)
    for id, hidden in ((wraith, False), (lurker, False), (ghouls[0], True)):
        t.send("edit_creature", creature=id, hidden=hidden)
    t.send("damage", targets=[wraith], amount=9)
    t.send("end_encounter", encounter=nave)
    copy = t.send("copy_encounter", encounter=nave)["encounter"]
    twins = [t[id] for id in t[copy]["creatures"]]
    assert [twin["hp"] for twin in twins] == [40, 5, 4, 3, 7]
    assert [twin["hidden"] for twin in twins] == [True, False, False, False, True]
    t.send("start_encounter", encounter=copy)
    assert (t.table_line["text"], t[copy]["copied"]) == ("The nave begins", True)


def test_an_edited_maximum_is_the_one_figure_for_that_horror(t, nave):
    t.send("allocate", encounter=nave)
    t.send("edit_creature", creature=t[nave]["creatures"][0], max_hp=30)
    assert list(t[nave]["plan"]["shares"].values()) == maxima(t, nave) == [30, 9, 9, 8]
    assert t[nave]["warnings"] == ["The Horrors have 56 HP between them, and the budget is 52."]


@pytest.mark.parametrize("edit", [{"cm": 0}, {"cm": 5}, {"level": 9}, {"role": "solo"}])
def test_an_edit_keeps_a_custom_split(t, nave, edit):
    ids = t[nave]["creatures"]
    t.send("allocate", encounter=nave, shares=dict(zip(ids, [40, 5, 4, 3], strict=True)))
    t.send("edit_creature", creature=ids[1], **edit)
    t.send("edit_creature", creature=ids[2], cm=-1)
    assert maxima(t, nave) == [40, 5, 4, 3]
    calls_for_more = edit in ({"cm": 5}, {"level": 9})
    assert any("now calls for" in warning for warning in t[nave].get("warnings", ())) == calls_for_more


@pytest.mark.parametrize(
    ("additions", "names"),
    [
        ([("Rat", 1), ("rat", 1), ("Rat", 2)], ["Rat", "rat 2", "Rat 3", "Rat 4"]),
        ([("Rat", 2), ("Rat", 1)], ["Rat 1", "Rat 2", "Rat 3"]),
        ([("Rat 7", 1), ("Rat 2", 1), ("Rat 2", 1)], ["Rat 7", "Rat 2", "Rat 8"]),
        ([("R" * 80, 1)] * 3, ["R" * 80, "R" * 74 + " 2", "R" * 74 + " 3"]),
    ],
)
def test_no_two_enemies_of_an_encounter_get_one_name(t, additions, names):
    nave = t.encounter()
    for name, count in additions:
        t.horrors(nave, name, count=count, max_hp=5)
    assert [t[id]["name"] for id in t[nave]["creatures"]] == names


def test_a_visible_newcomers_number_does_not_count_the_hidden(t):
    nave = t.start()
    t.horrors(nave, "Spy", count=2, max_hp=5, hidden=True)
    before = t.gm
    added = t.send("add_horrors", encounter=nave, name="Spy", count=2, max_hp=5)
    assert [t[id]["name"] for id in t[nave]["creatures"]] == ["Spy 3", "Spy 4", "Spy 1", "Spy 2"]
    assert t.table_line["text"] == "Added Spy 1, Spy 2 to The nave"
    assert t.gm_line["text"].endswith("Renumbered the hidden Spy 3, Spy 4")
    t.undo(added)
    assert t.gm == before
