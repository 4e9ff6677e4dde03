"""How a fight went, worked out from the log alone, so that nothing done to the room later can change it.

The table's recap is made only of what the table saw: the party's HP, and the amounts in its own log lines.
"""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Sequence
from itertools import islice
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from hitpool_rules import limits
from hitpool_rules.batches import unbatched
from hitpool_rules.errors import Refusal
from hitpool_rules.log import Line, PartyMember
from hitpool_rules.standing import HpChanges, undone_in
from hitpool_rules.state import Value

_MOST_POINTS = 300
# HP that is set, rested or moved by a new maximum is charted, but is neither taken nor healed.
_DAMAGE_AND_HEALING = {
    *("damage", "approve_hit", "status_damage", "answer_prompt"),
    *("heal", "spend_counter", "sync_hp", "settle_link"),
}


class Fight(Value, frozen=True):
    encounter: str
    name: str
    at: int


class Tally(Value, frozen=True):
    creature: str
    name: str
    max_hp: int
    dealt: int
    """As announced, in hits that name this Hunter as their `source`."""
    taken: int
    healed: int
    hp: list[int]
    """At each of the recap's `times`."""
    joined: int = 0
    """For a Hunter who came late, the index of the first of `times` at which they were there."""


class Recap(Value, frozen=True):
    """From `GET /rooms/{room}/recap?encounter=ID`; by default, of the latest fight."""

    fight: Fight
    fights: list[Fight]
    """All that the log still has, oldest first."""
    times: list[int]
    """The start, then each moment at which HP changed, in Unix milliseconds."""
    hunters: list[Tally]
    enemy_hp: list[int] | None = None
    """GM only: the Horrors' HP together, at each of `times`."""


class _Moment(Struct, frozen=True):
    at: int
    party_hp: dict[str, int]
    enemy_hp: int


class Abridger:
    """Cuts lines down to what a recap reads of them, so that a long log takes little memory."""

    def __init__(self) -> None:
        self._texts: dict[str, str] = {}

    def line(self, line: Line) -> Line:
        return self._abridged(line, with_targets=bool(line.source) or line.kind == "remove_creatures")

    def _abridged(self, line: Line, with_targets: bool) -> Line:
        return replace(
            line,
            kind=self._shared(line.kind),
            by="",
            by_name="",
            text=line.text if line.encounter else "",
            names=line.names if line.encounter else None,
            targets=tuple(map(self._shared, line.targets)) if with_targets and line.targets else None,
            applied=line.applied and {self._shared(id): change for id, change in line.applied.items()},
            parts=line.parts and tuple(self._abridged(part, with_targets=True) for part in line.parts),
            scaled=None,
            rolled=None,
            waiting=None,
        )

    def _shared(self, text: str) -> str:
        """One copy of a creature's id serves all the lines that name it."""
        return self._texts.setdefault(text, text)


def recap(log: Sequence[Line], table_log: Sequence[Line] | None, encounter: str | None) -> Recap:
    """`log` is the GM's. Give `table_log` too for the table's recap."""
    log = unbatched(log)
    undone = undone_in(log)
    starts_and_ends = [
        (index, line) for index, line in enumerate(log) if line.encounter and line.id not in undone
    ]
    starts = [(index, line) for index, line in starts_and_ends if line.kind == "start_encounter"]
    wanted = [(index, line) for index, line in starts if encounter in (None, line.encounter)]
    if not wanted:
        raise Refusal("not_found", "The log has no such fight. Start an encounter, then come back.")
    first, start = wanted[-1]
    end = next((index for index, _ in starts_and_ends if index > first), len(log))
    lines = [line for line in log[first:end] if line.id not in undone]

    changes = HpChanges(log)
    party: dict[str, PartyMember] = {}
    for line in lines:
        party |= line.party or {}
    for_gm = table_log is None
    # Hunters can come and go without end, and each has a number for every moment.
    charted = dict(islice(party.items(), limits.CREATURES))
    on_arrival = _hp_on_arrival(log, lines)
    moments = _moments(lines, lambda: _Chart(charted.keys(), on_arrival, changes, with_enemies=for_gm))
    dealt = _dealt(lines if table_log is None else _as_told(table_log, log[first:end]), party)
    taken, healed = _taken_and_healed(lines, changes)

    removed = {id for line in lines if line.kind == "remove_creatures" for id in line.targets or ()}
    hunters = []
    for id, hunter in charted.items():
        if id in removed and not (dealt[id] or taken[id] or healed[id]):
            continue
        hp = [moment.party_hp[id] for moment in moments if id in moment.party_hp]
        joined = len(moments) - len(hp)
        hp = hp[:1] * joined + hp
        hunters.append(Tally(id, hunter.name, hunter.max_hp, dealt[id], taken[id], healed[id], hp, joined))
    has_horrors = for_gm and any(line.horrors for line in lines)
    return Recap(
        _fight(start),
        [_fight(line) for _, line in starts],
        [moment.at for moment in moments],
        hunters,
        [moment.enemy_hp for moment in moments] if has_horrors else None,
    )


def _fight(start: Line) -> Fight:
    encounter = start.encounter or ""
    return Fight(encounter, (start.names or {}).get(encounter, start.text), start.at)


def _arrivals(line: Line) -> dict[str, int]:
    """The HP of the creatures that this line brings into a fight, unless they are in it already."""
    return {id: hunter.hp for id, hunter in (line.party or {}).items()} | (line.horrors or {})


def _hp_on_arrival(log: Sequence[Line], fight: Iterable[Line]) -> dict[str, int]:
    """Each creature's HP as it entered the fight, allowing for later undos of what came before that."""
    position = {line.id: index for index, line in enumerate(log)}
    hp: dict[str, int] = {}
    arrived: dict[str, int] = {}
    for line in fight:
        for id, points in _arrivals(line).items():
            hp.setdefault(id, points)
            arrived.setdefault(id, position[line.id])

    changes = HpChanges()
    for now, line in enumerate(log):
        affected = {*(line.undone or ()), *(line.redone or ()), *(line.revised or ())}
        before = {action: changes.of(action) for action in affected}
        changes.add(line)
        for action, old in before.items():
            new = changes.of(action)
            for id in old.keys() | new.keys():
                if id in hp and position.get(action, -1) <= arrived[id] < now:
                    hp[id] += new.get(id, 0) - old.get(id, 0)
    return hp


class _Chart:
    """Everybody's HP, as a fight's lines are played. A line costs only as much as it changed."""

    def __init__(
        self, hunters: Container[str], hp_on_arrival: dict[str, int], changes: HpChanges, with_enemies: bool
    ) -> None:
        self._hunters = hunters
        self._hp_on_arrival = hp_on_arrival
        self._changes = changes
        self._with_enemies = with_enemies
        # Where a game counts below 0 these do too, but the chart stops there.
        self._party: dict[str, int] = {}
        self._enemies: dict[str, int] = {}
        self._enemy_hp = 0

    def play(self, line: Line) -> bool:
        """Returns whether the chart is different after it."""
        enemy_hp, party_differs = self._enemy_hp, False
        for id, change in self._changes.of(line.id).items():
            if (hp := self._party.get(id)) is not None:
                self._party[id] = hp + change
                party_differs |= max(0, hp) != max(0, hp + change)
            if (hp := self._enemies.get(id)) is not None:
                self._enemies[id] = hp + change
                self._enemy_hp += max(0, hp + change) - max(0, hp)
        for id in line.party or ():
            if id in self._hunters and id not in self._party:
                self._party[id] = self._hp_on_arrival[id]
                party_differs = True
        for id in (line.horrors or ()) if self._with_enemies else ():
            if id not in self._enemies:
                self._enemies[id] = self._hp_on_arrival[id]
                self._enemy_hp += max(0, self._enemies[id])
        for id in (line.targets or ()) if line.kind == "remove_creatures" else ():
            self._enemy_hp -= max(0, self._enemies.pop(id, 0))
        return party_differs or enemy_hp != self._enemy_hp

    def moment(self, at: int) -> _Moment:
        return _Moment(at, {id: max(0, hp) for id, hp in self._party.items()}, self._enemy_hp)


def _moments(lines: Sequence[Line], new_chart: Callable[[], _Chart]) -> list[_Moment]:
    """The start, and then each line after which somebody's HP was different.

    Where there are too many to chart it gives evenly fewer, always with the first and the last. The fight
    is played once to choose them and again to note them, so that the others never take memory.
    """
    chart = new_chart()
    indexes = [index for index, line in enumerate(lines) if chart.play(line) or index == 0]
    chosen = {*indexes[:: ceil(len(indexes) / _MOST_POINTS)], indexes[-1]}
    chart, moments = new_chart(), []
    for index, line in enumerate(lines):
        chart.play(line)
        if index in chosen:
            moments.append(chart.moment(line.at))
    return moments


def _as_told(table_log: Sequence[Line], fight: Iterable[Line]) -> list[Line]:
    """The table's lines of this fight that stand, as far as the table knows."""
    actions = {line.id for line in fight} - undone_in(table_log)
    return [part for line in table_log if line.id in actions for part in line.parts or [line]]


def _dealt(lines: Iterable[Line], party: dict[str, PartyMember]) -> Counter[str]:
    """A hit that had to wait counts on the line that approved or paid it, and not at all before."""
    dealt = Counter[str]()
    for line in lines:
        if not (line.source and line.amount):
            continue
        if line.kind == "resolve_hit":  # monsters take a hit once between them
            dealt[line.source] += line.amount
        elif not line.waiting_for:
            dealt[line.source] += line.amount * sum(id not in party for id in line.targets or ())
    return dealt


def _taken_and_healed(lines: Iterable[Line], changes: HpChanges) -> tuple[Counter[str], Counter[str]]:
    taken, healed = Counter[str](), Counter[str]()
    for line in lines:
        if line.kind in _DAMAGE_AND_HEALING:
            for id, change in changes.of(line.id).items():
                (taken if change < 0 else healed)[id] += abs(change)
    return taken, healed
