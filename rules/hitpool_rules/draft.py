"""The scratch pad on which one action is decided.

Reads see earlier writes, and the state underneath is never touched, so a refusal changes nothing.
Looking something up applies the actor's view: to a player, a secret is `not_found`, like what never was.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Any, TypeVar

from msgspec.structs import replace

from hitpool_rules.change import Action, Chance, Change, Reversal, Shift
from hitpool_rules.commands import Result
from hitpool_rules.errors import Refusal
from hitpool_rules.log import Line
from hitpool_rules.state import (
    ROOM,
    Access,
    Actor,
    Being,
    Creature,
    Encounter,
    Enemy,
    Entity,
    Hit,
    Horror,
    Hunter,
    Link,
    Member,
    Monster,
    Room,
    State,
    Vital,
    Writer,
    on_table,
)

MOST_NAMES = 6  # in one log line
_REPEAT_MILLISECONDS = 10_000
_REPEAT_LINES = 8

E = TypeVar("E", bound=Entity)


def names(creatures: Sequence[Being]) -> str:
    if len(creatures) == 1:
        return creatures[0].name
    listed = ", ".join([creature.name for creature in creatures[:MOST_NAMES]])
    return f"{listed} and {len(creatures) - MOST_NAMES} more" if len(creatures) > MOST_NAMES else listed


class Draft:
    def __init__(self, state: State, actor: Actor, kind: str, chance: Chance) -> None:
        self.state = state
        self.actor = actor
        self.by_gm = actor.role == "gm"
        self.room: Room = state.entities.get(ROOM)  # type: ignore[assignment]
        """As edited so far. A room that is being founded has none until it is put."""
        self.kind = kind
        self.chance = chance
        self.action = chance.new_id()
        self.at = chance.now()
        self.puts: dict[str, Entity | None] = {}
        self.shifts: dict[str, Shift] = {}
        self.gm_line: dict[str, Any] = {}
        self.table_line: dict[str, Any] | None = None

    # Reading

    def get(self, id: str) -> Entity | None:
        return self.puts[id] if id in self.puts else self.state.entities.get(id)

    def creature(self, id: str) -> Creature:
        found = self.get(id)
        if isinstance(found, Being) and (self.by_gm or on_table(found, self.room)):
            return found
        raise _missing("creature")

    def creatures(self, ids: Iterable[str]) -> list[Creature]:
        return list(map(self.creature, ids))

    def fighter(self, id: str) -> Creature:
        """A Hunter, or an enemy in the running encounter."""
        found = self.creature(id)
        if not isinstance(found, Hunter) and found.encounter != self.room.encounter:
            raise Refusal(
                "conflict", f"{found.name} is not in the running encounter. Start its encounter first."
            )
        return found

    def hunter(self, id: str) -> Hunter:
        found = self.creature(id)
        if not isinstance(found, Hunter):
            raise Refusal("invalid", f"{found.name} is not a Hunter. Pick one of the party.")
        return found

    def enemies(self, encounter: Encounter) -> list[Enemy]:
        """All of them, whoever is acting."""
        return [e for id in encounter.creatures if isinstance(e := self.get(id), Horror | Monster)]

    def encounter(self, id: str) -> Encounter:
        found = self.get(id)
        if isinstance(found, Encounter) and (self.by_gm or found.status == "running"):
            return found
        raise _missing("encounter")

    def running(self) -> Encounter:
        if self.room.encounter is None:
            raise Refusal("conflict", "No encounter is running. Start one first.")
        return self.encounter(self.room.encounter)

    def hit(self, id: str) -> Hit:
        if not isinstance(found := self.get(id), Hit):
            raise Refusal("not_found", "That hit is no longer waiting. Somebody may have just settled it.")
        return found

    def member(self, id: str) -> Member:
        if not isinstance(found := self.get(id), Member):
            raise _missing("member")
        return found

    # Writing

    def put(self, entity: Entity) -> None:
        self.puts[entity.id] = entity
        if type(entity) is Room:
            self.room = entity

    def edit(self, entity: E, **fields: Any) -> E:
        self.put(edited := replace(entity, **fields))
        return edited

    def remove(self, id: str) -> None:
        self.puts[id] = None

    def shift(self, creature: Hunter | Horror, hp: int, temp_hp: int) -> None:
        """Move HP in the way that undo takes back by difference, keeping what came later."""
        old = self.state.creatures[creature.id]
        assert isinstance(old, Vital)
        self.shifts[creature.id] = Shift(hp - old.hp, temp_hp - old.temp_hp, old.last_set)
        self.puts[creature.id] = replace(creature, hp=hp, temp_hp=temp_hp)

    # Telling

    def tell_gm(self, text: str, about: Sequence[Creature] = (), **details: Any) -> None:
        self.gm_line = {"text": text, "targets": tuple([c.id for c in about]) or None, **details}

    def tell_table(self, text: str, about: Sequence[Creature] = (), **details: Any) -> None:
        self.table_line = {"text": text, "targets": tuple([c.id for c in about]) or None, **details}

    def tell_all(self, text: str, about: Sequence[Creature] = (), **details: Any) -> None:
        self.tell_gm(text, about, **details)
        self.table_line = self.gm_line

    def tell_about(
        self, about: Sequence[Creature], text: Callable[[Sequence[Creature]], str], **details: Any
    ) -> None:
        """Tell the GM about all of these creatures, and the table about those that it sees, if any."""
        self.tell_gm(text(about), about, **details)
        if seen := self.seen(about):
            self.tell_table(text(seen), seen, **details)

    def seen(self, creatures: Sequence[Creature]) -> list[Creature]:
        return [creature for creature in creatures if on_table(creature, self.room)]

    # Finishing

    def finish(self, result: Result | None = None) -> Change:
        if not self.gm_line:
            return Change(self.action, self.puts, Action(None, None, None), result or Result())
        reversal = self._reversal()
        head = (self.action, self.kind, self.at, self.actor.id, self.actor.name)
        gm_line = Line(
            *head,
            **self.gm_line,
            undoable=reversal is not None,
            applied={id: shift.hp for id, shift in self.shifts.items()} or self._set_hp() or None,
            repeats=self._repeated() if self.kind in ("damage", "heal") else None,
        )
        table_line = None
        if self.table_line is not None:
            table_line = Line(*head, **self.table_line, undoable=self._author_may_undo(reversal))
        return Change(self.action, self.puts, Action(gm_line, table_line, reversal), result or Result())

    def _reversal(self) -> Reversal | None:
        swaps = {}
        for id, after in self.puts.items():
            if id not in self.shifts:
                before = self.state.entities.get(id)
                if isinstance(after or before, Member | Access):
                    return None
                if not isinstance(after or before, Link | Writer):  # they follow the tabletop, not the past
                    swaps[id] = before, after
        return Reversal(self.shifts, swaps) if self.shifts or swaps or not self.puts else None

    def _set_hp(self) -> dict[str, int]:
        """HP that moved for another reason than damage or healing."""
        return {
            id: after.hp - before.hp
            for id, after in self.puts.items()
            if isinstance(after, Hunter | Horror)
            and isinstance(before := self.state.entities.get(id), Hunter | Horror)
            and after.hp != before.hp
        }

    def _author_may_undo(self, reversal: Reversal | None) -> bool:
        """A player may take back damage and healing of Hunters. On enemies, that would show their HP."""
        if self.by_gm or not reversal or reversal.swaps or not reversal.shifts:
            return False
        return reversal.shifts.keys() <= set(self.room.party)

    def _repeated(self) -> str | None:
        amount, targets = self.gm_line["amount"], self.gm_line["targets"]
        undone = []
        for line in islice(reversed(self.state.gm_log), _REPEAT_LINES):
            if self.at - line.at > _REPEAT_MILLISECONDS:
                break
            if line.undoes:
                undone.append(line.undoes)
            elif (
                line.amount == amount
                and line.by != self.actor.id
                and line.kind == self.kind
                and set(line.targets or ()) == set(targets)
                and line.id not in undone
            ):
                return line.id
        return None


def _missing(thing: str) -> Refusal:
    return Refusal("not_found", f"There is no such {thing} in this room. It may have just been removed.")
