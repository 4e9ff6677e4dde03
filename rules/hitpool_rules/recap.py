"""How a fight went, worked out from the log.

The table's recap is made only of what the table saw: the party's HP, and the amounts in its own log lines.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from hitpool_rules.errors import Refusal
from hitpool_rules.log import Line
from hitpool_rules.state import Horror, Hunter, State, Value

_MOST_POINTS = 300
_HARM = {"damage", "approve_hit", "status_damage", "sync_hp"}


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


def recap(
    state: State, log: Sequence[Line], table_log: Sequence[Line] | None, encounter: str | None
) -> Recap:
    """`log` is the GM's, ending with the action that made `state`. Give `table_log` for the table's recap."""
    told = {line.id: line for line in (log if table_log is None else table_log)}
    undone = undone_in(list(told.values()))
    marks = [(place, line) for place, line in enumerate(log) if line.encounter and line.id not in undone]
    starts = [(place, _fight(line)) for place, line in marks if line.kind == "start_encounter"]
    chosen = [start for start in starts if encounter in (None, start[1].encounter)]
    if not chosen:
        raise Refusal("not_found", "The log has no such fight. Start an encounter, then come back.")
    first, fight = chosen[-1]
    last = next((place for place, _ in marks if place > first), len(log))
    lines = log[first:last]

    party = [hunter for id in state.room.party if isinstance(hunter := state.creatures[id], Hunter)]
    fought = state.encounters.get(fight.encounter) if table_log is None else None
    horrors = [
        h for id in (fought.creatures if fought else ()) if isinstance(h := state.creatures[id], Horror)
    ]
    # The log holds changes, so HP at the start is found by going back from now.
    hp = Counter({creature.id: creature.hp for creature in (*party, *horrors)})
    for line in log[first:]:
        hp.subtract({id: change for id, change in (line.applied or {}).items() if id in hp})
    points = [(fight.at, [hp[hunter.id] for hunter in party], sum(hp[horror.id] for horror in horrors))]
    enemy_ids = {horror.id for horror in horrors}
    for line in lines:
        if moved := {id: change for id, change in (line.applied or {}).items() if change and id in hp}:
            hp.update(moved)
            enemies = points[-1][2] + sum(change for id, change in moved.items() if id in enemy_ids)
            points.append((line.at, [hp[hunter.id] for hunter in party], enemies))
    points = points[: -1 : -(-len(points) // _MOST_POINTS)] + points[-1:]

    dealt, taken, healed = _tally(
        (line for line in lines if line.id not in undone), told, set(state.room.party)
    )
    return Recap(
        fight,
        [fight for _, fight in starts],
        [at for at, _, _ in points],
        [
            Tally(
                h.id,
                h.name,
                h.max_hp,
                dealt[h.id],
                taken[h.id],
                healed[h.id],
                [point[1][n] for point in points],
            )
            for n, h in enumerate(party)
        ],
        [enemies for _, _, enemies in points] if horrors else None,
    )


def undone_in(log: Sequence[Line]) -> set[str]:
    """The actions that no longer stand: those undone by an undo that itself still stands."""
    undone: set[str] = set()
    for line in reversed(log):
        if line.undoes and line.id not in undone:
            undone.add(line.undoes)
    return undone


def _fight(start: Line) -> Fight:
    return Fight(start.encounter or "", start.text.removesuffix(" begins"), start.at)


def _tally(
    lines: Iterable[Line], told: Mapping[str, Line], party: set[str]
) -> tuple[Counter[str], Counter[str], Counter[str]]:
    dealt, taken, healed = Counter[str](), Counter[str](), Counter[str]()
    for line in lines:
        applied = line.applied or {}
        for id in party & applied.keys():
            if line.kind in _HARM and applied[id] < 0:
                taken[id] -= applied[id]
            elif line.kind in ("heal", "sync_hp"):
                healed[id] += applied[id]
        if (said := told.get(line.id)) and said.source and said.amount:
            # Horrors each take the amount once it lands. Monsters take it once between them.
            landed = [id for id in said.targets or () if id in applied and id not in party]
            dealt[said.source] += said.amount * (len(landed) + (line.waiting_for == "payment"))
    return dealt, taken, healed
