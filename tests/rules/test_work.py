"""The work of deciding follows what changed. It is counted in calls, and never timed."""

import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hitpool_rules import commands, damage_text
from hitpool_rules.decide import decide, rolls, seats
from hitpool_rules.decide.light_hits import is_light
from hitpool_rules.state import State
from hitpool_server import games
from tests.support.scenes import Scene


def calls(s, command):
    """How many Python functions are called to decide the GM's command."""
    actor, past = seats.actor_of(s.state.members["gm"]), list(s.history.values())
    decide(s.state, actor, command, s.chance, past)  # fills any caches
    events = []
    sys.setprofile(lambda frame, event, argument: events.append(event))
    try:
        decide(s.state, actor, command, s.chance, past)
    finally:
        sys.setprofile(None)
    return events.count("call")


def test_a_hit_its_undo_and_a_batch_cost_the_same_beside_many_creatures_and_prompts():
    def costs(others):
        s = Scene("dnd5e")
        ogre = s.enemy()
        s.hit(s.horrors(s.fight, count=others, max_hp=9), "1 dex")
        hit = s.hit(ogre, 1)
        rename = {"type": "edit_creature", "creature": ogre, "name": "Troll"}
        return [
            calls(s, commands.Damage(id="1", targets=(ogre,), amount=3)),
            calls(s, commands.Undo(id="1", action=hit["action"])),
            calls(s, commands.Batch(id="1", commands=(rename,))),
        ]

    assert costs(60) == costs(2)


def test_twice_the_rows_take_twice_the_work_to_number():
    s = Scene("dnd5e", fighting=False)
    row = commands.Row(name="Rat", kind="horror", count=1, max_hp=3)
    few, many = (calls(s, commands.Import(id="1", rows=(row,) * count)) for count in (40, 80))
    assert many < 2.1 * few


def test_deciding_a_batch_leaves_every_index_of_the_room_as_it_was():
    s = Scene("dnd5e")
    ogre = s.enemy()
    s.hit(ogre, "1 dex")
    calls(s, commands.Batch(id="1", commands=({"type": "remove_creatures", "creatures": [ogre]},)))
    fresh = State(s.state.entities)
    indexes = [name for name in State.__slots__ if isinstance(getattr(fresh, name), dict)]
    assert ogre in fresh.creatures
    assert [getattr(s.state, name) for name in indexes] == [getattr(fresh, name) for name in indexes]


def test_a_hit_is_light_by_what_its_targets_have_and_not_by_the_rest_of_the_room():
    s = Scene("dnd5e")
    ogre, ghouls, horde = s.enemy("resistance fire"), s.horrors(s.fight, count=9, max_hp=9), s.squad(count=60)
    assert is_light(s.state, ghouls[:8]) and not is_light(s.state, ghouls)
    assert not is_light(s.state, horde[:1])
    for _ in range(7):
        s.hit(ghouls, "1 dex")
    assert not is_light(s.state, ghouls[:8])
    assert is_light(s.state, [ogre, ghouls[0], "nobody"])


numbers = st.sampled_from(["0", "9", "007", "9999", "10000", "²", "1d6", ""])
types = st.sampled_from([" fire", " cold", " force", " fi", " Fire", " dex", " crit", ""])


@pytest.mark.parametrize("game", ["dnd5e", "obscured"])
@given(terms=st.lists(st.tuples(numbers, types).map("".join), min_size=1, max_size=3))
def test_the_quick_reading_of_damage_agrees_with_the_full_one(game, terms):
    text, game = " + ".join(terms), games.shipped()[game]
    if quick := damage_text.plain_parts(text, game):
        full = damage_text.read(text, game)
        blow, rolled = rolls.blow_of(full.parts, lambda sides: 1)
        assert (blow.parts, rolled, full) == (quick, None, damage_text.DamageText(full.parts))


def test_only_the_usual_damage_is_read_quickly():
    game = games.shipped()["dnd5e"]
    assert len(damage_text.plain_parts("9 slashing + 4 fire", game)) == 2
    for text in ("9 + 4 fire", "9 fire dex 15", " + ".join(["1 fire"] * 7)):
        assert damage_text.plain_parts(text, game) is None
