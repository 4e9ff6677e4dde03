"""Enemies that share one roll and one turn, each with its own HP."""

import pytest

from tests.support.fights import Fight
from tests.support.table import Table


@pytest.fixture
def fight():
    fight = Fight(Table(game="dnd5e"), Amy=18, B=12, C=9, D=6, Bo=3)
    fight.share("B", "C", "D")
    return fight


def goblins(fight, count, **fields):
    ids = fight.t.horrors(fight.id, "Goblin", count=count, max_hp=7, **fields)
    fight.ids |= {fight.t[id]["name"].replace("oblin ", ""): id for id in ids}


def roll_together(fight, *faces, **fields):
    fight.t.chance.loaded = list(faces)
    done = fight.t.send("roll_pace", together=True, **fields)
    assert not fight.t.chance.loaded
    return done


def test_each_kind_gets_one_roll_and_one_turn():
    fight = Fight(Table(game="dnd5e"), Amy=10)
    goblins(fight, 3, pace_bonus=2)
    (fight.ids["Ogre"],) = fight.t.horrors(fight.id, "Ogre", max_hp=59)
    roll_together(fight, 15, 4)
    assert fight.t.table_line["text"] == "Rolled initiative for Goblin group, Ogre"
    assert fight.order() == fight.order(fight.seen) == "G1+G2+G3 Amy Ogre"
    assert fight.turns["paces"][fight["G3"]] == 17
    fight.step()
    assert fight.t.table_line["text"] == "Round 1: Goblin group's turn"
    assert fight.play(3) == "1 Amy, 1 Ogre, 2 G1"
    fight.t.send("damage", targets=[fight["G2"]], amount=3)
    assert [fight.t.hp(fight[name])[0] for name in ("G1", "G2", "G3")] == [7, 4, 7]


def test_one_roll_can_name_more_creatures_than_one_hit_can():
    fight = Fight(Table(game="dnd5e"), Amy=10)
    horde = [id for _ in range(2) for id in fight.t.horrors(fight.id, "Goblin", count=150, max_hp=7)]
    fight.t.send("roll_pace", targets=horde, together=True)
    assert list(fight.turns["groups"].values()) == [horde]


@pytest.mark.parametrize(("steps", "rest"), [(1, "1 G1, 1 Bo, 2 Amy"), (3, "2 Amy, 2 G1, 2 Bo")])
def test_a_reinforcement_joins_its_kind_with_no_roll_and_no_extra_turn(steps, rest):
    fight = Fight(Table(game="dnd5e"), Amy=18, Bo=3)
    goblins(fight, 2)
    roll_together(fight, 10)
    fight.step(steps)
    goblins(fight, 1)
    roll_together(fight)
    assert fight.order() == "Amy G1+G2+G3 Bo"
    assert fight.play(3) == rest


def test_a_reinforcement_takes_the_turn_that_its_kind_is_having():
    fight = Fight(Table(game="dnd5e"), Amy=3)
    goblins(fight, 2)
    roll_together(fight, 10)
    fight.step()
    goblins(fight, 1)
    fight.status("G3", "Prone", 1)
    roll_together(fight)
    assert (fight.turn, fight.play(1), fight.statuses("G3")) == ("1 G1", "1 Amy", {})


def test_those_that_rolled_apart_are_not_joined_and_rolling_again_keeps_a_group():
    fight = Fight(Table(game="dnd5e"))
    goblins(fight, 2)
    fight.t.chance.loaded = [20, 1]
    fight.t.send("roll_pace")
    goblins(fight, 2)
    roll_together(fight, 10)
    assert fight.order() == "G1 G3+G4 G2"
    fight.t.chance.loaded = [1]
    fight.t.send("roll_pace", targets=[fight["G3"], fight["G4"]])
    assert fight.order() == "G1 G2 G3+G4"


def test_the_hidden_share_the_roll_act_unseen_and_join_in_when_revealed():
    fight = Fight(Table(game="dnd5e"), Amy=3)
    goblins(fight, 2)
    goblins(fight, 2, hidden=True)
    roll_together(fight, 10)
    assert (fight.order(), fight.order(fight.seen)) == ("G1+G2 G3+G4 Amy", "G1+G2 Amy")
    fight.set_pace("G2", 1)
    assert fight.play(3) == "1 Amy, 1 G1, 1 G3"
    fight.t.send("edit_creature", creature=fight["G4"], hidden=False)
    assert fight.order(fight.seen) == "Amy G1+G2+G4"
    assert fight.play(2) == "2 Amy, 2 G1"


def test_the_visible_roll_for_themselves_though_hidden_ones_have_a_turn():
    fight = Fight(Table(game="dnd5e"), Amy=10)
    goblins(fight, 2, hidden=True)
    roll_together(fight, 20)
    fight.ids["Late"] = fight.t.horrors(fight.id, "Goblin", max_hp=7, hidden=True)[0]
    roll_together(fight)
    fight.ids["Seen"] = fight.t.horrors(fight.id, "Goblin", max_hp=7)[0]
    roll_together(fight, 1)
    assert fight.order() == "G1+G2+Late Amy Seen"


def test_statuses_damage_prompts_and_counters_count_for_every_member(fight):
    t = fight.t
    counters = {
        "Breath": {"value": 0, "max": 1, "recharge": 5},
        "Tricks": {"value": 0, "max": 3, "reset": "turn"},
    }
    t.send("edit_creature", creature=fight["D"], counters=counters)
    t.send("add_status", targets=[fight["B"], fight["C"]], name="Singed", damage="2", rounds=1)
    t.send("add_status", targets=[fight["Amy"]], name="Prone", until={"creature": fight["C"]})
    fight.step(2)
    assert [due["creature"] for due in fight.turns["due"]] == [fight["B"], fight["C"]]
    assert [prompt["creature"] for prompt in t.gm["prompts"].values()] == [fight["D"]]
    assert t[fight["D"]]["counters"]["Tricks"]["value"] == 3
    t.send("status_damage", creature=fight["C"], status="Singed", round=1)
    assert t.hp(fight["C"]) == (18, 20)
    fight.step()
    assert [fight.statuses(name) for name in ("Amy", "B", "C")] == [{}, {}, {}]
    fight.step(-1)
    assert (fight.statuses("Amy"), fight.statuses("C")) == ({"Prone": None}, {"Singed": 1})


@pytest.mark.parametrize("steps", [2, 3])
@pytest.mark.parametrize("fate", ["falls", "is removed", "is hidden"])
def test_the_group_neither_gains_nor_loses_a_turn_with_its_holder(fight, fate, steps):
    fight.step(steps)
    type, fields = {
        "falls": ("damage", {"targets": [fight["B"]], "amount": 99}),
        "is removed": ("remove_creatures", {"creatures": [fight["B"]]}),
        "is hidden": ("edit_creature", {"creature": fight["B"], "hidden": True}),
    }[fate]
    fight.t.send(type, **fields)
    holder = "B" if fate == "falls" else "C"
    if steps == 2:
        assert fight.seen["current"] == fight.turns["current"] == fight[holder]
        fight.step()
    assert fight[holder] in fight.seen["acted"]
    assert (fight.turn, fight.play(-1), fight.play(2)) == ("1 Bo", f"1 {holder}", "1 Bo, 2 Amy")


def test_a_group_with_nobody_standing_is_passed_over_and_one_that_leaves_hands_the_turn_on(fight):
    fight.step(2)
    left = fight.set_pace("C", None)
    assert (fight.turn, fight.order()) == ("1 Bo", "Amy Bo")
    fight.t.undo(left)
    fight.t.send("damage", targets=[fight[name] for name in "BCD"], amount=99)
    assert fight.play(3) == "1 Bo, 2 Amy, 2 Bo"


def test_one_that_splits_off_stands_beside_the_group_and_keeps_what_it_has_done(fight):
    fight.step(3)
    fight.split("C")
    assert fight.t.table_line["text"] == "C has a turn of its own"
    assert fight.order() == "Amy B+D C Bo"
    assert fight.play(4) == "2 Amy, 2 B, 2 C, 2 Bo"


def test_a_group_delays_and_is_given_the_turn_as_one(fight):
    fight.step(2)
    fight.delay()
    assert (fight.turn, fight.turns["delayed"]) == ("1 Bo", [fight["B"]])
    fight.give("D")
    assert (fight.turn, fight.play(1)) == ("1 B", "2 Amy")


def test_a_squad_shares_its_captains_turn_in_a_free_order():
    t = Table(game="drawsteel")
    fight = t.start()
    rats = t.horrors(fight, "Rat", count=3, max_hp=4, squad=True)
    (captain,) = t.horrors(fight, "Captain", max_hp=30)
    assert "shares a turn already" in t.refusal("share_turn", creatures=rats).message
    assert "squad's turn" in t.refusal("split_turn", creature=rats[1]).message
    t.send("share_turn", creatures=[captain, rats[2]])
    assert t[fight]["turns"]["groups"] == {rats[0]: [*rats, captain]}
    t.send("remove_creatures", creatures=rats[:1])
    assert t[fight]["turns"]["groups"] == {rats[1]: [*rats[1:], captain]}


def test_what_cannot_share_or_split_is_refused_with_the_reason(fight):
    t = fight.t
    new = t.horrors(fight.id, "Imp", count=2, max_hp=5)
    assert "of the party" in t.refusal("share_turn", creatures=[fight["B"], fight["Amy"]]).message
    assert "Imp 1 has no initiative" in t.refusal("share_turn", creatures=new).message
    assert "of its own already" in t.refusal("split_turn", creature=new[0]).message
    assert t.refusal("share_turn", creatures=[new[0]] * 2).field == "creatures"


def test_a_real_die_gets_the_bonus_and_must_be_possible():
    t = Table(game="dnd5e")
    fight, amy = t.start(), t.hunter(max_hp=9, owner="amy", pace_bonus=3)
    t.horrors(fight, max_hp=5)
    assert "1 to 20" in t.refusal("roll_pace", by="amy", roll=21).message
    assert t.refusal("roll_pace", roll=7).field == "roll"
    t.send("roll_pace", by="amy", roll=14)
    assert t[fight]["turns"]["paces"] == {amy: 17}
