"""What an action stores follows what it changed, and not the size of what it touched."""

from msgspec.structs import replace

from hitpool_rules import limits
from hitpool_rules.state import ROOM
from hitpool_server.rooms import codec
from tests.support.scenes import Scene, defenses

TYPES = ["acid", "cold", "force", "necrotic", "poison", "psychic", "radiant", "thunder"]


def long_name(number):
    return f"Label {number} ".ljust(limits.NAME_CHARACTERS, "x")


def stored(s, done):
    """The bytes of its undo record, and of its two lines."""
    action = s.history[done["action"]]
    return len(codec.text(action.effects)), len(codec.text(action.gm_line) + codec.text(action.table_line))


def scene(is_laden):
    """Mara and an Ogre, with either little else, or all that has no bearing on the commands below."""
    s = Scene("dnd5e")
    others = range(15 if is_laden else 0)
    block = {
        "notes": "n" * limits.NOTES_CHARACTERS * is_laden,
        "counters": {"luck": {"value": 1}} | {long_name(n): {"value": 1} for n in others},
        "defenses": defenses("resistance fire", *(f"resistance {type}" for type in TYPES * is_laden)),
    }
    s.mara, (s.ogre,) = s.hero(**block), s.horrors(s.fight, "Ogre", max_hp=50, **block)
    both = [s.mara, s.ogre]
    s.give(both, "Prone")
    s.give(s.mara, "Marked", hidden=True)
    s.give(s.mara, "Marked", by="amy")  # two of one name
    for number in others:
        s.give(both, long_name(number), rounds=100)
    s.kobolds = s.squad(count=60 if is_laden else 6)
    s.send("set_settings", reveal_defenses=True)
    known = {long_name(n): ("resistance fire",) for n in range(limits.DISCOVERED_ENEMIES - 1) if is_laden}
    s.state.put({ROOM: replace(s.state.room, discovered=known)})
    return s


PLAYS = {
    "a status given again": lambda s: s.give([s.mara, s.ogre], "Prone", rounds=2),
    "a status removed": lambda s: s.send("remove_status", targets=[s.mara, s.ogre], name="Prone"),
    "a discovery": lambda s: s.hit(s.ogre, "4 fire"),
    "a hit in a squad": lambda s: s.hit(s.kobolds[2], 1),
    "a counter": lambda s: s.adjust(s.mara, "luck", 1),
    "a new name": lambda s: s.send("edit_creature", creature=s.mara, name="Wren"),
    "a reinforcement": lambda s: s.send("add_horrors", encounter=s.fight, name="Imp", max_hp=3),
    "a fall": lambda s: s.hit(s.mara, 20),
    "a rest": lambda s: s.send("rest"),
}


def test_no_action_or_its_undo_stores_what_it_left_alone():
    bare, laden = scene(False), scene(True)
    for name, play in PLAYS.items():
        done = play(bare), play(laden)
        undone = bare.undo(done[0]), laden.undo(done[1])
        for small, large in (done, undone):
            for usual, now in zip(stored(bare, small), stored(laden, large), strict=True):
                assert now <= usual + 20, name


def test_a_rest_does_not_store_a_long_list_of_statuses_for_each_creature():
    s = Scene("dnd5e")
    heroes = [s.hero() for _ in range(10)]
    s.give(heroes[0], long_name(7))
    done = s.send("rest", clear=[long_name(n) for n in range(200)])
    assert "statuses" not in s[heroes[0]]
    assert stored(s, done)[0] < 1_000


def test_a_long_line_keeps_its_beginning_and_what_was_passed_over():
    s = Scene("dnd5e")
    heroes = [s.hero(long_name(n)) for n in range(30)]
    for number, hero in enumerate(heroes):
        s.give(hero, long_name(number))
    s.hit(heroes[0], "1 dex")
    done = s.send("rest", clear=[long_name(n) for n in range(30)])
    assert s.said.startswith("Long rest for") and "Passed over: Dexterity save" in s.said
    assert max(len(s.said), len(s.told)) <= limits.LINE_CHARACTERS
    s.undo(done)
    assert len(s.said) <= limits.LINE_CHARACTERS


def test_a_batch_of_short_commands_that_reach_the_whole_room_is_bounded_in_bytes(monkeypatch):
    s = Scene("dnd5e")
    for number in range(10):
        s.hero(long_name(number))
    monkeypatch.setattr(limits, "BATCH_BYTES", 2_000)
    assert s.code("batch", commands=[{"type": "rest"}] * 2) == "limit"
    assert sum(stored(s, s.send("batch", commands=[{"type": "rest"}]))) > limits.BATCH_BYTES
