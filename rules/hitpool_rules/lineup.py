"""Where each creature stands in the turn order, who shares a turn, and who can act.

A creature stands where its Pace puts it, unless the GM has given it a `Place`. Its Pace stays as it was
either way: were it to become its neighbour's, a player would learn an enemy's.
"""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple

from hitpool_rules.life import is_in_squad
from hitpool_rules.numbering import stem_of
from hitpool_rules.state import (
    GAME,
    Being,
    Creature,
    Encounter,
    Entity,
    Horror,
    Hunter,
    Place,
    Room,
    Squad,
    game_in,
    life_of,
    on_table,
)

Get = Callable[[str], Entity | None]

_LOSING_SIDE = 1_000_000_000
"""Added to the `tie` of the side that loses ties. No fight has had this many arrivals."""


def gets_turns(creature: Creature) -> bool:
    """One of the party does until they are dead. A fallen enemy doesn't, unless it is dying."""
    life = life_of(creature)
    return life != "dead" if isinstance(creature, Hunter) else life in ("up", "dying")


class KnownLineup(NamedTuple):
    """As much of a lineup as one audience may know."""

    holders: list[str]
    paces: dict[str, int]
    shared_turns: dict[str, list[str]]
    """By the holder of each group's turn, its members, with every member of any squad among them."""


class Lineup:
    """Only `encounter` and `fighters` hold entities. The rest holds ids, and so outlasts most changes.

    The views send some of these lists as they are, so nothing may change them.
    """

    def __init__(self, room: Room, encounter: Encounter, get: Get) -> None:
        self.encounter = encounter
        self._room = room
        self._game = game_in(get(GAME))
        everybody = room.party + encounter.creatures
        self._in_fight = set(everybody)
        later = max(encounter.arrivals.values(), default=-1) + 1
        self.arrivals = {id: number for number, id in enumerate(everybody, later)} | encounter.arrivals
        """A number for everybody, which is higher the later they were added to their side."""
        self.fighters = {id: creature for id in self.arrivals if isinstance(creature := get(id), Being)}
        self._losing_ties = set(encounter.creatures if self._game.turns.ties == "party" else room.party)
        squads = map(get, {e.squad for e in self.fighters.values() if isinstance(e, Horror) and e.squad})
        self._squads = {squad.id: squad.members for squad in squads if isinstance(squad, Squad)}

        self.places = {
            id: encounter.places.get(id) or self.usual_place(id, pace) for id, pace in encounter.paces.items()
        }
        self.placed = [id for id in sorted(self.places, key=self._sort_key) if id in self.fighters]
        """Everybody who has a Pace, in order. Of a squad, only the first member has one."""

        groups: dict[object, list[str]] = {}
        for id in self.placed:
            groups.setdefault(self._group_key(id), []).append(id)
        self.groups = {members[0]: members for members in groups.values()}
        """Those who share each turn, by the first of them, which holds it. Most are alone."""
        self.holders = {member: members[0] for members in groups.values() for member in members}
        """For each of `placed`, the one that holds its turn."""
        self.ranks = {holder: rank for rank, holder in enumerate(self.groups)}

        self._able = set(filter(self._is_able, self.placed))
        self._able_holders = {self.holders[id] for id in self._able}
        self.awaiting_turn_of = self._who_awaits_whom()
        """By a creature, those that have a status which lasts until its turn."""

    def _is_able(self, id: str) -> bool:
        return any(map(gets_turns, self.with_squad(self.fighters[id])))

    # Following changes

    def still_holds(self, room: Room, encounter: Encounter, get: Get, changed: Iterable[str]) -> bool:
        """Whether everybody stands where they did, and with whom, now that these may have changed."""
        return (
            _facts_of_fight(room, encounter) == _facts_of_fight(self._room, self.encounter)
            and game_in(get(GAME)) is self._game
            and all(self._holds_for(id, get(id)) for id in changed)
        )

    def _replace_fighters(self, creatures: dict[str, Creature]) -> set[str]:
        """Call it on a copy. Returns the holders of those that fell or got up."""
        changes = [(self.fighters[id], new) for id, new in creatures.items()]
        self.fighters = self.fighters | creatures
        if any(_turns_awaited(old) != _turns_awaited(new) for old, new in changes):
            self.awaiting_turn_of = self._who_awaits_whom()
        fell_or_rose = [new for old, new in changes if gets_turns(old) != gets_turns(new)]
        if not fell_or_rose:
            return set()
        ids = {member.id for each in fell_or_rose for member in self.with_squad(each)}
        ids = {id for id in ids if id in self.holders}
        holders = {self.holders[id] for id in ids}
        self._able = (self._able - ids).union(filter(self._is_able, ids))
        able = [holder for holder in holders if not self._able.isdisjoint(self.groups[holder])]
        self._able_holders = (self._able_holders - holders).union(able)
        return holders

    def _holds_for(self, id: str, entity: Entity | None) -> bool:
        if isinstance(entity, Squad):
            return self._squads.get(id) == entity.members
        if id not in self.arrivals:
            return id not in self._squads
        known = self.fighters.get(id)
        return entity is known or _facts_of_creature(entity) == _facts_of_creature(known)

    # One creature

    def usual_place(self, id: str, pace: int) -> Place:
        """On a tie the side that the game names goes first, then the order added."""
        return Place(pace, self.arrivals[id] + (_LOSING_SIDE if id in self._losing_ties else 0))

    def is_visible(self, creature: Creature) -> bool:
        return on_table(creature, self._room)

    def holder_of(self, id: str) -> Creature:
        return self.fighters[self.holders[id]]

    def can_act(self, holder: Creature) -> bool:
        return holder.id in self._able_holders

    def able_members(self, holder: Creature) -> list[str]:
        """The members whose turns decide when the group's is: those that can act, while any can."""
        members = self.groups[self.holders[holder.id]]
        if len(members) == 1:
            return members
        return [id for id in members if id in self._able] or members

    def group_of(self, creature: Creature) -> list[Creature]:
        """Those of `placed` that it shares a turn with, itself included."""
        holder = self.holders.get(creature.id)
        return [self.fighters[id] for id in self.groups[holder]] if holder else [creature]

    def with_squad(self, creature: Creature) -> list[Creature]:
        members = self._squads.get(creature.squad or "") if isinstance(creature, Horror) else None
        return [self.fighters[id] for id in members if id in self.fighters] if members else [creature]

    def whole_group(self, creature: Creature) -> list[Creature]:
        """All who would share its turn if none were hidden."""
        place = self.places[creature.id]
        if place.group is None:
            return [creature]
        return [self.fighters[id] for id in self._whole_groups[_together(place)]]

    def with_hidden_members(self, holder: Creature) -> list[Creature]:
        """Those who move with it. The hidden follow their group's visible members, and never the reverse."""
        return self.whole_group(holder) if self.is_visible(holder) else self.group_of(holder)

    def name_of(self, creature: Creature) -> str:
        """What its turn is called."""
        holder = self.holder_of(creature.id) if creature.id in self.holders else creature
        is_group = len(self.groups.get(holder.id, ())) > 1
        if is_group or is_in_squad(holder):
            return f"{stem_of(holder.name)} {'group' if is_group else 'squad'}"
        return holder.name

    def _sort_key(self, id: str) -> tuple[int, ...]:
        place = self.places[id]
        return -place.pace, place.tie, place.offset, self.arrivals[id]

    def _group_key(self, id: str) -> object:
        """A group's hidden members have their own turn, so nothing that the table sees depends on them."""
        place = self.places[id]
        return (_together(place), self.is_visible(self.fighters[id])) if place.group else id

    # Everybody

    def all_holders(self) -> list[Creature]:
        return [self.fighters[id] for id in self.groups]

    def _who_awaits_whom(self) -> dict[str, list[str]]:
        waiting: dict[str, list[str]] = {}
        for bearer in self.fighters.values():
            for id in _turns_awaited(bearer) if bearer.statuses else ():
                waiting.setdefault(id, []).append(bearer.id)
        return waiting

    @cached_property
    def _whole_groups(self) -> dict[object, list[str]]:
        groups: dict[object, list[str]] = {}
        for id in self.placed:
            groups.setdefault(_together(self.places[id]), []).append(id)
        return groups

    @cached_property
    def for_gm(self) -> KnownLineup:
        return self._known(list(self.groups), self.encounter.paces)

    @cached_property
    def for_table(self) -> KnownLineup:
        paces = self.encounter.paces
        visible = [id for id in self.groups if self.is_visible(self.fighters[id])]
        return self._known(visible, {id: paces[id] for id in self._room.party if id in paces})

    def _known(self, holders: list[str], paces: dict[str, int]) -> KnownLineup:
        shared = {
            id: [each.id for member in self.groups[id] for each in self.with_squad(self.fighters[member])]
            for id in holders
            if len(self.groups[id]) > 1
        }
        return KnownLineup(holders, paces, shared)


def _together(place: Place) -> tuple[str | None, int, int]:
    return place.group, place.pace, place.tie


def _turns_awaited(bearer: Creature) -> set[str]:
    return {status.until.creature for status in bearer.statuses if status.until}


def _facts_of_fight(room: Room, encounter: Encounter) -> tuple[object, ...]:
    """All that a `Lineup` or a `TurnOrder` reads of these two."""
    return (
        room.party,
        room.encounter,
        encounter.creatures,
        encounter.paces,
        encounter.places,
        encounter.arrivals,
        encounter.first_rounds,
    )


def _facts_of_creature(creature: Entity | None) -> tuple[object, ...] | None:
    """All that decides where it stands, and with whom."""
    if not isinstance(creature, Being):
        return None
    if isinstance(creature, Hunter):
        return ()
    squad = creature.squad if isinstance(creature, Horror) else None
    return creature.encounter, creature.hidden, squad
