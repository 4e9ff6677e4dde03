"""Seeded play in which whatever is kept between commands must equal what is worked out afresh."""

import copy
import json
import random
from collections import Counter

import pytest

from hitpool_rules import limits
from hitpool_rules.decide import decide, seats
from hitpool_rules.errors import Refusal
from hitpool_rules.state import State
from hitpool_rules.views import Views
from hitpool_server.protocol import decode
from hitpool_server.rooms.batch import TemporaryChanges
from tests.support.moves import GAMES
from tests.support.table import Table


def seeds(quick, more=40):
    return [*range(quick), *(pytest.param(seed, marks=pytest.mark.extended) for seed in range(quick, more))]


def mixed_fight(seed):
    t = Table(seed, GAMES[seed % len(GAMES)])
    for name in ("Amy", "Bo"):
        t.hunter(name, max_hp=20, owner="amy")
    t.send("set_settings", players_end_turns=True)
    encounter = t.start()
    t.horrors(encounter, count=5, max_hp=9, level=2)
    t.horrors(encounter, "Wraith", count=3, max_hp=9, hidden=True)
    t.horrors(encounter, "Rat", count=3, max_hp=5, squad=True)
    for number, id in enumerate(t.gm["creatures"]):
        t.send("set_pace", creature=id, pace=number * 7 % 5)
    return t, encounter


def turn_move(rng, t, encounter, back=True):
    """Who sends it, its type and its fields."""
    ids = list(t.views.gm.creatures)
    one, other, some = rng.choice(ids), rng.choice(ids), rng.sample(ids, min(len(ids), rng.randint(2, 3)))
    turns, seen = t.views.gm.encounters[encounter].turns, t.views.table.encounters[encounter].turns
    now = {"round": turns.round, "creature": turns.current} if turns else {"round": 0}
    if seen and seen.current in t.state.room.party and rng.random() < 0.4:
        return "amy", "next_turn", {"round": seen.round, "creature": seen.current}
    until = {"creature": other, "at": rng.choice(["turn_start", "turn_end"])}
    moves = [
        *[("next_turn", now)] * 20,
        *[("delay_turn", now)] * 4,
        *[("give_turn", now | {"to": one})] * 2,
        *[("previous_turn", now), ("undo", {"action": rng.choice(list(t.history)[-3:])})] * 2 * back,
        *[("damage", {"targets": [one], "amount": rng.choice([1, 5, 9])})] * 3,
        ("heal", {"targets": [one], "amount": 5}),
        ("add_status", {"targets": some, "name": "Singed", "damage": "1", "rounds": 3}),
        ("add_status", {"targets": [one], "name": "Marked", "until": until}),
        ("edit_creature", {"creature": one, "hidden": rng.random() < 0.4}),
        ("edit_creature", {"creature": one, **rng.choice([{"name": "Ash"}, {"level": rng.randint(1, 5)}])}),
        ("share_turn", {"creatures": some}),
        ("split_turn", {"creature": one}),
        ("move_in_order", {"creature": one, "before": other}),
        rng.choice(
            [
                ("set_pace", {"creature": one, "pace": rng.choice([None, 1, 3])}),
                ("roll_pace", {"together": True}),
                ("add_horrors", {"encounter": encounter, "name": "Ghoul", "max_hp": 9}),
                ("remove_creatures", {"creatures": [one]}),
            ]
        ),
    ]
    return "gm", *rng.choice(moves)


def decided(t, state, by, type, fields):
    """The change or the refusal's words, with none of the table's dice or ids used up."""
    command = decode.command(json.dumps({"type": type, "id": "1", **fields}).encode(), state.game.words)
    chance = copy.copy(t.chance)
    chance.reseed(len(t.history))
    past = list(t.history.values()) if type == "undo" else ()
    try:
        return decide(state, seats.actor_of(state.members[by]), command, chance, past)
    except Refusal as refusal:
        return refusal.message


def assert_views_are_fresh(t):
    fresh = Views(State(t.state.entities))
    assert (t.views.gm, t.views.table) == (fresh.gm, fresh.table)


@pytest.mark.parametrize("seed", seeds(2))
def test_a_kept_turn_order_decides_and_shows_what_a_new_one_would(seed, monkeypatch):
    monkeypatch.setattr(limits, "TURN_MOVES", 12)
    rng, (t, encounter), accepted = random.Random(seed), mixed_fight(seed), Counter()
    for _ in range(120):
        if rng.random() < 0.1:  # as when the store refuses a commit of two commands
            with TemporaryChanges(t.state) as temporary:
                if not isinstance(change := decided(t, t.state, *turn_move(rng, t, encounter)), str):
                    temporary.apply(change)
                    decided(t, t.state, *turn_move(rng, t, encounter, back=False))
        if rng.random() < 0.1:  # as when a batch is refused after its first part
            scratch = t.state.copy()
            if not isinstance(change := decided(t, scratch, *turn_move(rng, t, encounter)), str):
                scratch.put(change.puts)
                following = turn_move(rng, t, encounter, back=False)
                assert decided(t, scratch, *following) == decided(t, State(scratch.entities), *following)
        move = turn_move(rng, t, encounter)
        change = decided(t, t.state, *move)
        assert change == decided(t, State(t.state.entities), *move)
        if not isinstance(change, str):
            t.apply(change)
            assert_views_are_fresh(t)
            accepted[move[1]] += 1
    assert accepted["next_turn"] > 25
    assert len(accepted) > 6


@pytest.mark.parametrize("seed", seeds(1))
def test_dropping_old_moves_changes_nobodys_turn(seed, monkeypatch):
    def play(moves_kept):
        monkeypatch.setattr(limits, "TURN_MOVES", moves_kept)
        rng, (t, encounter), updates = random.Random(seed), mixed_fight(seed), []
        for _ in range(100):
            if not isinstance(change := decided(t, t.state, *turn_move(rng, t, encounter, back=False)), str):
                t.apply(change)
                updates.append((t.gm_changes, t.table_changes, t.gm_line))
        return updates, len(t.state.turn_moves)

    (short, few), (whole, many) = play(2), play(500)
    assert short == whole
    assert few <= 4 < 30 < many


@pytest.mark.parametrize("seed", seeds(2))
def test_waiting_hits_follow_their_monsters(seed):
    rng, t, accepted = random.Random(seed), Table(seed), Counter()
    encounter = t.start(mode="collective", pool={"hp": 12, "boss": 3}, leftover="pool")
    t.monsters(encounter, count=3)
    setting_up = len(t.history)
    for _ in range(150):
        monsters = [id for id, each in t.state.creatures.items() if not each.sacrificed] or ["nobody"]
        one, some = rng.choice(monsters), rng.sample(monsters, rng.randint(1, len(monsters)))
        hit = rng.choice([*t.state.hits, "nothing"])
        edits = [
            {"hidden": True},
            {"hidden": False},
            {"worth": rng.randint(1, 4)},
            {"boss": rng.random() < 0.5},
        ]
        type, fields = rng.choice(
            [
                *[("add_monsters", {"encounter": encounter, "name": "Imp", "worth": 1})]
                * (4 - len(monsters)),
                *[("damage", {"targets": some, "amount": rng.randint(1, 9), "source": one})] * 3,
                *[("edit_creature", {"creature": one, **edit}) for edit in edits],
                ("resolve_hit", {"hit": hit, "sacrifice": rng.choice([[], [one]])}),
                ("remove_creatures", {"creatures": [one]}),
                ("adjust_pool", {"encounter": encounter, "hp": 3, "boss": rng.choice([-1, 0, 1])}),
                (
                    "edit_encounter",
                    {"encounter": encounter, "leftover": rng.choice(["pool", "pool", "forgiven"])},
                ),
                ("undo", {"action": rng.choice(list(t.history)[setting_up - 1 :][-3:])}),
            ]
        )
        if not isinstance(change := decided(t, t.state, "gm", type, fields), str):
            t.apply(change)
            assert_views_are_fresh(t)
            accepted[type] += 1
    assert len(accepted) > 6
