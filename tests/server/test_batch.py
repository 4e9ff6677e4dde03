"""Requests that share a commit see each other's changes, and the live state keeps none of them."""

import pytest
from msgspec.structs import replace

from hitpool_rules.change import Action, Change
from hitpool_rules.commands import Damage, Result
from hitpool_server.rooms import batch as batches
from hitpool_server.rooms.batch import TemporaryChanges, decide_batch
from hitpool_server.rooms.requests import Decided, Request, Write
from tests.support.table import Table


@pytest.fixture
def fight():
    table = Table()
    ghouls = table.horrors(table.start(), count=2, max_hp=30)
    return table.views.state, ghouls


def contents(state):
    return dict(state.entities), dict(state.creatures), list(state.gm_log)


def change(state, puts):
    return Change("action", puts, Action(replace(state.gm_log[-1], id="action"), None, None), Result())


def hits_in_a_batch(fight, efforts, is_small_room=True):
    """The HP that each leaves."""
    state, (ghoul, _) = fight

    def hit(request):
        creature = state.creatures[ghoul]
        return Decided(change(state, {ghoul: replace(creature, hp=creature.hp - 5)}), None, None)

    hit_command = Damage(id="1", targets=(ghoul,), amount=5)
    kinds = {"hit": {"command": hit_command}, "ordinary": {}, "long": {"is_long": True}}
    requests = [Request(Write(None, str(n), **kinds[each]), [str(n)], None) for n, each in enumerate(efforts)]
    return [outcome.change.puts[ghoul].hp for _, outcome in decide_batch(requests, state, is_small_room, hit)]


def test_each_request_is_decided_on_what_those_before_it_left(fight, monkeypatch):
    monkeypatch.setattr(batches, "MOST_SECONDS", 3600)
    before = contents(fight[0])
    assert hits_in_a_batch(fight, ["hit", "ordinary", "hit"]) == [25, 20, 15]
    assert contents(fight[0]) == before


def test_a_batch_ends_before_a_slow_request_and_when_its_time_is_up(fight, monkeypatch):
    monkeypatch.setattr(batches, "MOST_SECONDS", 3600)
    assert hits_in_a_batch(fight, ["hit", "long", "hit"]) == [25]
    assert hits_in_a_batch(fight, ["hit", "hit", "ordinary"], is_small_room=False) == [25, 20]
    monkeypatch.setattr(batches, "MOST_SECONDS", -1)
    assert hits_in_a_batch(fight, ["hit", "hit"]) == [25]


def test_temporary_changes_are_taken_back_after_an_error(fight):
    state, (changed, removed) = fight
    before, ghoul = contents(state), state.creatures[changed]
    with pytest.raises(ZeroDivisionError), TemporaryChanges(state) as temporary:
        temporary.apply(change(state, {changed: replace(ghoul, hp=2), "new": replace(ghoul, id="new")}))
        temporary.apply(change(state, {changed: replace(ghoul, hp=1), removed: None}))
        assert (set(state.creatures), state.gm_log[-1].id) == ({changed, "new"}, "action")
        raise ZeroDivisionError
    assert contents(state) == before
