"""Counts and bytes which show that a small change costs a large room no more than a small one."""

import sys

import msgspec
import pytest

from hitpool_rules import collective
from hitpool_rules.commands import NextTurn
from hitpool_rules.decide import decide, seats
from hitpool_rules.views import gm
from hitpool_server.rooms import codec
from tests.support.combats import Followed, token
from tests.support.table import Table


class LargeFight:
    """Its turns skip `Table`'s check of the whole room, which would cost more than they do."""

    def __init__(self, count, together=False):
        self.t = t = Table(game="dnd5e")
        t.hunter(max_hp=20)
        self.id, self.enemies = t.encounter(), []
        while left := min(200, count - 1 - len(self.enemies)):
            self.enemies += t.horrors(self.id, count=left, max_hp=9, level=1)
        t.send("start_encounter", encounter=self.id)
        t.send("roll_pace", together=together)

    def step(self):
        """Returns the bytes that it stored."""
        t, turns = self.t, self.t.views.gm.encounters[self.id].turns
        command = NextTurn(id="1", round=turns.round, creature=turns.current)
        change = decide(t.state, seats.actor_of(t.state.members["gm"]), command, t.chance)
        t.views.put(change.puts)
        entry = codec.to_entry(change)
        return sum(map(len, [entry.gm_line, entry.table_line, entry.reversal, *entry.puts.values()]))

    def bytes_held(self):
        return len(msgspec.json.encode(self.t.state.turn_moves))


def lines_run(function):
    """How many lines of Python it runs, which is the same on any machine."""
    count = 0

    def trace(frame, event, argument):
        nonlocal count
        count += event == "line"
        return trace

    earlier = sys.gettrace()
    sys.settrace(trace)
    try:
        function()
    finally:
        sys.settrace(earlier)
    return count


def calls_of(monkeypatch, module, name):
    calls, function = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *arguments: calls.append(arguments) or function(*arguments))
    return calls


# Turns


def test_a_turn_among_1000_runs_and_stores_as_much_as_among_20():
    def cost(count):
        fight = LargeFight(count)
        fight.t.send("add_status", targets=fight.enemies[:200], name="Prone")
        fight.step()
        fight.step()
        stored = []
        return lines_run(lambda: stored.extend(fight.step() for _ in range(10))), sum(stored)

    (few_lines, few_bytes), (many_lines, many_bytes) = cost(20), cost(1000)
    assert many_lines < 1.2 * few_lines
    assert many_bytes < 1.2 * few_bytes


@pytest.mark.extended
def test_whole_rounds_among_1000_store_little_more_for_each_turn_and_old_moves_go():
    few, many = LargeFight(20), LargeFight(1000)
    assert sum(many.step() for _ in range(3100)) < 1.3 * sum(few.step() for _ in range(3100))
    assert 500 <= len(many.t.state.turn_moves) <= 1000
    assert many.bytes_held() < 500_000


@pytest.mark.extended
@pytest.mark.parametrize("crowd", ["fallen", "one group"])
def test_moves_that_each_name_a_whole_crowd_hold_little_in_all(crowd):
    fight = LargeFight(1000, together=crowd == "one group")
    for start in range(0, 999, 200) if crowd == "fallen" else ():
        fight.t.send("damage", targets=fight.enemies[start : start + 200], amount=99)
    most = 0
    for _ in range(25):
        fight.step()
        most = max(most, fight.bytes_held())
    turns = fight.t[fight.id]["turns"]
    assert turns["round"] > 12
    assert most < 1_000_000
    fight.t.send("previous_turn", round=turns["round"], creature=turns["current"])


def test_a_tabletops_jump_of_many_rounds_counts_few_turns_for_the_fallen():
    t = Followed()
    t.begin(token("Ash"), token("Birch"))
    t.send("damage", targets=[t.id("Birch")], amount=99)
    t.report(turn=(1000, "Ash"))
    assert t.turn() == (1000, "Ash")
    assert max(len(move.counts) for move in t.state.turn_moves.values()) < 10


def test_a_squads_damage_that_is_passed_over_is_logged(t):
    encounter = t.start()
    rats = t.horrors(encounter, "Rat", count=2, max_hp=5, squad=True)
    t.send("set_pace", creature=rats[0], pace=9)
    t.send("set_pace", creature=t.hunter(), pace=1)
    t.send("add_status", targets=rats[1:], name="Burning")
    t.send("next_turn", round=0)
    t.send("next_turn", round=1, creature=rats[0])
    assert t.gm_line["text"].endswith("Skipped Burning damage to Rat squad")


# Other views


def test_small_changes_to_a_creature_run_as_much_among_400_as_among_20():
    def cost(count):
        fight = LargeFight(count)
        fight.step()
        t, lines, put = fight.t, [], fight.t.views.put

        def apply(change):
            lines.append(lines_run(lambda: put(change.puts)))

        t.apply, enemy = apply, fight.enemies[-1]
        t.send("edit_creature", creature=enemy, name="Ash")
        t.send("add_status", targets=[enemy], name="Prone")
        t.send("edit_encounter", encounter=fight.id, name="The crypt")
        t.send("set_settings", player_damage="approve")
        t.send("damage", targets=[enemy], amount=99)
        return lines

    assert all(many < 1.2 * few for few, many in zip(cost(20), cost(400), strict=True))


def test_a_hits_choices_are_worked_out_again_only_when_they_may_have_changed(t, monkeypatch):
    hunter, encounter = t.hunter(), t.start(mode="collective", pool={"hp": 50}, leftover="pool")
    first, second, third, fourth = t.monsters(encounter, count=4)
    for target in (first, second, second):
        t.send("damage", targets=[target], amount=3)
    calls = calls_of(monkeypatch, collective, "choices")

    t.send("set_temp_hp", creature=hunter, temp_hp=5)
    t.send("add_status", targets=[first, hunter], name="Prone")
    t.send("edit_creature", creature=first, name="Ash")
    t.send("damage", targets=[hunter], amount=99)
    t.send("edit_creature", creature=third, hidden=True)
    assert len(calls) == 0
    t.send("edit_creature", creature=first, worth=2)
    assert len(calls) == 1
    t.send("damage", targets=[fourth], amount=3)
    assert len(calls) == 2
    t.send("adjust_pool", encounter=encounter, hp=1)
    assert len(calls) == 2 + 4


def test_a_discovery_redraws_only_the_enemies_of_that_name(monkeypatch):
    t = Table(game="dnd5e")
    t.send("set_settings", reveal_defenses=True)
    encounter = t.start()
    ghouls = t.horrors(encounter, count=2, max_hp=30, defenses=[{"kind": "resistance", "to": "fire"}])
    t.horrors(encounter, "Rat", count=5, max_hp=30)
    calls = calls_of(monkeypatch, gm, "creature")
    t.send("damage", targets=ghouls[:1], amount="8 fire")
    assert {creature.id for creature, *_ in calls} == set(t.table_changes["creatures"]) == set(ghouls)


def test_the_views_tell_a_plain_hit_from_one_that_fells(t):
    (ghoul,) = t.horrors(t.start(), max_hp=9)
    standing = t.state.creatures[ghoul]
    assert t.views.changes_only_health({ghoul: msgspec.structs.replace(standing, hp=1, temp_hp=2)})
    assert not t.views.changes_only_health({ghoul: msgspec.structs.replace(standing, hp=0)})
    assert not t.views.changes_only_health({ghoul: None})
