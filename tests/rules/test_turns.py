import pytest

from hitpool_rules import limits
from tests.support.fights import Fight


@pytest.fixture
def fight(t):
    return Fight(t, Amy=15, Wraith=10, Ghoul=5, hidden="Wraith")


@pytest.fixture
def four(t):
    return Fight(t, Amy=20, B=15, C=10, D=5)


def test_pace_is_2d10_plus_the_bonus_and_is_rolled_for_those_who_lack_it(t):
    nave = t.start()
    mara, (ghoul,) = t.hunter(by="amy", pace_bonus=3), t.horrors(nave, max_hp=5)
    t.chance.loaded = [1, 2, 10, 9]
    t.send("roll_pace", by="amy")
    t.send("roll_pace")
    order = [ghoul, mara]
    assert t[nave]["turns"] == {"round": 0, "order": order, "coming": order, "paces": {mara: 6, ghoul: 19}}
    assert t.table["encounters"][nave]["turns"]["paces"] == {mara: 6}
    assert t.code("roll_pace") == "conflict"


def test_two_devices_pressing_next_together_move_the_turn_once(t, fight):
    pressed = fight.now
    t.send("next_turn", **pressed)
    assert t.code("next_turn", **pressed) == "conflict"
    assert fight.turn == "1 Amy"


def test_with_no_pace_there_is_no_turn_to_move(t):
    fight = Fight(t, Ghoul=None)
    for command in ("next_turn", "previous_turn", "delay_turn"):
        assert t.code(command, round=0) == "conflict"
    assert "has no Pace" in t.refusal("give_turn", round=0, to=fight["Ghoul"]).message


def test_the_view_says_who_has_acted_and_who_is_to_come(t, four):
    four.step(2)
    t.send("damage", targets=[four["C"]], amount=99)
    for turns in (four.turns, four.seen):
        assert (turns["acted"], turns["coming"]) == ([four["Amy"]], [four["D"], four["Amy"]])


# Once a round


def test_lowering_the_pace_of_whoever_has_the_turn_skips_nobody(four):
    four.step()
    four.set_pace("Amy", 7)
    assert four.play(7) == "1 B, 1 C, 1 D, 2 B, 2 C, 2 Amy, 2 D"


def test_a_player_who_sets_their_own_pace_to_1_does_not_end_the_round(four):
    four.step()
    four.set_pace("Amy", 1, by="amy")
    assert four.play(4) == "1 B, 1 C, 1 D, 2 B"


def test_one_who_has_yet_to_act_and_is_raised_goes_next(four):
    four.step(2)
    four.set_pace("D", 25)
    assert four.play(3) == "1 D, 1 C, 2 D"


def test_leaving_the_order_and_coming_back_gives_no_second_turn(four):
    four.step(2)
    four.set_pace("Amy", None)
    four.set_pace("Amy", 1)
    assert four.play(3) == "1 C, 1 D, 2 B"


def test_a_newcomer_above_the_current_place_waits_for_the_next_round(four):
    four.step(2)
    four.set_pace("B", 1)
    for name, pace in (("Above", 18), ("Bo", 15), ("Level", 15), ("Below", 12)):
        four.add(name, pace)
    assert four.play(7) == "1 Level, 1 Below, 1 C, 1 D, 2 Amy, 2 Above, 2 Bo"


def test_a_fallen_enemy_is_skipped_and_a_fallen_hunter_is_not(t, fight):
    t.send("damage", targets=[fight["Amy"], fight["Wraith"]], amount=99)
    assert fight.play(3) == "1 Amy, 1 Ghoul, 2 Amy"


def test_an_enemy_that_gets_up_has_its_turn_in_that_round(t, four):
    hit = t.send("damage", targets=[four["B"]], amount=99)
    four.step(2)
    t.undo(hit)
    assert four.play(3) == "1 B, 1 D, 2 Amy"


def test_removing_whoever_has_the_turn_passes_it_on(t, fight):
    fight.step(3)
    t.send("remove_creatures", creatures=[fight["Ghoul"]])
    assert (fight.turn, t.table_line["text"]) == ("2 Amy", "Removed Ghoul. Round 2: Amy's turn")


def test_the_round_outlasts_everybody_in_it(t):
    fight = Fight(t, B=9, C=5)
    fight.step(3)
    t.send("damage", targets=[fight["C"]], amount=99)
    t.send("remove_creatures", creatures=[fight["B"]])
    assert fight.turn == "2 None"
    fight.add("D", 1)
    assert fight.play(2) == "2 D, 3 D"


# Delaying and giving


def test_those_who_delay_act_at_the_end_of_the_round_in_the_order_that_they_delayed(t, four):
    four.step()
    four.delay()
    assert (t.table_line["text"], four.seen["delayed"]) == ("Amy delays. Round 1: B's turn", [four["Amy"]])
    four.delay()
    assert (four.turn, four.play(3)) == ("1 C", "1 D, 1 Amy, 1 B")
    assert "last to act" in t.refusal("delay_turn", **four.now).message
    assert four.play(2) == "2 Amy, 2 B"


def test_a_delayed_turn_counts_once_for_statuses_and_keeps_its_damage_due(t, four):
    four.status("Amy", "Burning", rounds=1)
    four.step()
    four.delay()
    assert "skipped" not in t.gm_line
    four.give("Amy")
    assert (four.turns["due"][0]["status"], four.statuses("Amy")) == ("Burning", {"Burning": 1})
    assert (four.play(1), four.statuses("Amy")) == ("1 C", {})


def test_the_turn_can_be_given_to_anybody_who_has_yet_to_act(t, four):
    four.give("C")
    assert (four.turn, t.table_line["kind"]) == ("1 C", "give_turn")
    four.step()
    assert "B has not" in t.refusal("give_turn", to=four["C"], **four.now).message
    four.add("Late", 30)
    four.give("Late")
    assert four.play(2) == "1 B, 1 D"
    four.give("D")
    assert (four.turn, four.play(1)) == ("2 D", "2 Late")
    t.send("damage", targets=[four["B"]], amount=99)
    assert "is down" in t.refusal("give_turn", to=four["B"], **four.now).message


# Going back


def test_back_retraces_the_turns_really_taken_and_stops_before_the_first(t, four):
    four.step()
    four.delay()
    four.give("D")
    four.step(3)
    four.set_pace("C", 99)
    t.send("damage", targets=[four["D"]], amount=99)
    t.send("remove_creatures", creatures=[four["B"]])
    assert (four.turn, four.play(-5)) == ("2 Amy", "1 Amy, 1 C, 1 D, 1 Amy, 0 None")
    assert t.code("previous_turn", round=0) == "conflict"


def test_a_newcomer_waits_no_longer_for_going_back(four):
    four.step(6)
    four.add("Late", 30)
    four.step(-3)
    assert four.play(2) == "1 D, 2 Late"


def test_only_so_many_turns_are_kept(t, monkeypatch):
    monkeypatch.setattr(limits, "TURN_MOVES", 8)
    fight = Fight(t, Amy=9, B=5)
    fight.step(20)
    fight.step(-11)  # to the older of the two moves that store a tally
    assert "as far back" in t.refusal("previous_turn", **fight.now).message
    assert fight.play(2) == "5 B, 6 Amy"


# Hidden creatures


def test_a_hidden_creatures_turn_shows_no_name_and_no_gap(t, fight):
    fight.status("Amy", "Prone", rounds=1)
    fight.step(2)
    assert (fight.turn, fight.turns["shown"], t.table_heard) == ("1 Wraith", fight["Amy"], False)
    assert (fight.seen["order"], fight.seen["current"]) == ([fight["Amy"], fight["Ghoul"]], fight["Amy"])
    fight.step()
    assert fight.seen["current"] == fight["Ghoul"]


def test_a_round_that_begins_with_a_hidden_turn_has_not_begun_for_the_table(fight):
    fight.set_pace("Wraith", 99)
    fight.step(4)
    assert (fight.turn, fight.seen["round"], fight.seen["current"]) == ("2 Wraith", 1, fight["Ghoul"])


def test_passing_the_turn_on_to_a_hidden_creature_leaves_no_gap(t, fight):
    fight.step()
    t.send("remove_creatures", creatures=[fight["Amy"]])
    assert (fight.turn, fight.seen["current"]) == ("1 Wraith", fight["Ghoul"])
    assert (fight.play(1), t.table_heard) == ("1 Ghoul", False)


def test_removing_a_hidden_creature_on_its_turn_looks_like_any_next_turn(t, fight):
    fight.step(2)
    t.send("remove_creatures", creatures=[fight["Wraith"]])
    assert (t.table_line["kind"], t.table_line["text"]) == ("next_turn", "Round 1: Ghoul's turn")


def test_revealing_a_creature_on_its_turn_shows_that_it_is_its_turn(t, fight):
    fight.step(2)
    t.send("edit_creature", creature=fight["Wraith"], hidden=False)
    assert fight.seen["current"] == fight["Wraith"]
    assert fight.play(-1) == "1 Amy"


def test_going_back_to_a_creature_hidden_since_does_not_name_it(t, four):
    four.step(3)
    t.send("edit_creature", creature=four["B"], hidden=True)
    four.step(-1)
    assert (t.table_line["text"], "current" in four.seen) == ("Back a turn, in round 1", False)


def test_going_back_to_a_hidden_turn_shows_the_table_no_turn_of_one_who_has_left(t):
    fight = Fight(t, Amy=20, B=15, Wraith=10, D=5, hidden="Wraith")
    fight.status("Amy", "Prone", rounds=1)
    fight.step(4)
    t.send("remove_creatures", creatures=[fight["B"]])
    assert (fight.play(-1), t.table_line["text"]) == ("1 Wraith", "Back to Amy's turn in round 1")
    assert (fight.statuses("Amy"), fight.play(-1), t.table_heard) == ({"Prone": 1}, "1 Amy", False)


def test_rounds_that_hidden_creatures_played_alone_are_not_made_up(t):
    fight = Fight(t, Wraith=10, hidden="Wraith")
    fight.step(4)
    fight.add("Amy", 5)
    assert fight.play(2) == "4 Amy, 5 Wraith"
