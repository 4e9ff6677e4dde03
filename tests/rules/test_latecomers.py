"""Joining the group that the table still sees acting, during a hidden creature's turn."""

import pytest

from tests.support.fights import Fight
from tests.support.table import Table


def due(fight):
    return [fight.name(each.get("creature", fight.turns["current"])) for each in fight.turns.get("due", ())]


def deal(fight):
    fight.t.send("status_damage", creature=fight["Late"], status="Singed", round=fight.turns["round"])


@pytest.fixture
def fight(t):
    fight = Fight(t, Orc=12, Wraith=7, Shade=6, Bo=5, Amy=3, Late=1, hidden="Wraith")
    t.send("edit_creature", creature=fight["Shade"], hidden=True)
    t.send("add_status", targets=[fight["Late"]], name="Singed", damage="1")
    fight.step(2)
    fight.share("Orc", "Late")
    return fight


def test_its_status_damage_is_due_once_while_the_table_sees_that_turn(fight):
    assert (fight.turn, due(fight), "due" in fight.seen) == ("1 Wraith", ["Late"], False)
    assert (fight.play(1), due(fight)) == ("1 Shade", ["Late"])
    deal(fight)
    assert (fight.t[fight["Late"]]["hp"], due(fight)) == (19, [])
    assert (fight.play(3), due(fight)) == ("1 Bo, 1 Amy, 2 Orc", ["Late"])


def test_the_gm_is_told_if_it_is_skipped_and_back_offers_it_again(fight):
    fight.step(2)
    assert fight.t.gm_line["text"] == "Round 1: Bo's turn. Skipped Singed damage to Late"
    assert (fight.t.table_line["text"], due(fight)) == ("Round 1: Bo's turn", [])
    assert (fight.play(-1), due(fight)) == ("1 Shade", ["Late"])


def test_when_the_hidden_one_has_opened_a_round_it_is_the_damage_of_the_round_before(t):
    fight = Fight(t, Wraith=12, Orc=9, hidden="Wraith")
    fight.step(3)
    fight.add("Late", 1)
    t.send("add_status", targets=[fight["Late"]], name="Singed", damage="1")
    fight.share("Orc", "Late")
    assert (fight.turn, due(fight)) == ("2 Wraith", ["Late"])
    deal(fight)
    assert (fight.play(1), due(fight)) == ("2 Orc", ["Late"])


def test_the_table_is_told_the_same_with_nobody_hidden():
    def told(**hidden_paces):
        fight = Fight(Table(), Orc=12, Bo=5, Late=1, **hidden_paces, hidden="Wraith")
        fight.t.send("add_status", targets=[fight["Late"]], name="Singed", damage="1")
        fight.step(1 + len(hidden_paces))
        fight.share("Orc", "Late")
        deal(fight)
        return fight.t.table_line["text"], fight.name(fight.seen["current"]), fight.order(fight.seen)

    assert told(Wraith=7) == told()
