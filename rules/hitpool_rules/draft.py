"""The scratch pad on which one action is decided.

Reads see earlier writes, and the state underneath is never touched, so a refusal changes nothing.
Looking something up applies the actor's view: to a player, a secret is `not_found`, like what never was.
"""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar, cast

from msgspec.structs import replace

from hitpool_rules.bestiary.draft import BestiaryDraft
from hitpool_rules.change import Action, Chance
from hitpool_rules.edits import as_json
from hitpool_rules.errors import Refusal
from hitpool_rules.game.definition import Game
from hitpool_rules.game.words import with_article
from hitpool_rules.state import (
    GAME,
    ROOM,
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
    Prompt,
    Room,
    RoomGame,
    Squad,
    State,
    TurnMove,
    on_table,
)
from hitpool_rules.steps import AnyStep, Overwrite, Require
from hitpool_rules.summary import Summary, listing, shortened

E = TypeVar("E", bound=Entity)


def names(creatures: Sequence[Being]) -> str:
    if len(creatures) == 1:
        return creatures[0].name
    return listing([creature.name for creature in creatures])


class Draft:
    def __init__(
        self,
        state: State,
        actor: Actor,
        kind: str,
        chance: Chance,
        past: Sequence[Action] = (),
        action: str | None = None,
        shipped_games: Mapping[str, Game] = {},
        bestiary: BestiaryDraft | None = None,
    ) -> None:
        self.state = state
        self.past = past
        """For an undo, the newest actions, oldest first. Nothing else reads the history."""
        self.shipped_games = shipped_games
        self._bestiary = bestiary
        self.actor = actor
        self.by_gm = actor.role == "gm"
        self.room: Room = state.entities.get(ROOM)  # type: ignore[assignment]
        """As edited so far. A room that is being founded has none until it is put."""
        self.game: Game = getattr(state.entities.get(GAME), "definition", None)  # type: ignore[assignment]
        """The same goes for its game."""
        self.kind = kind
        self.chance = chance
        self.action = action or chance.new_id()
        self.at = chance.now()
        self.puts: dict[str, Entity | None] = {}
        self.versions: dict[str, list[tuple[Entity | None, AnyStep | None]]] = {}
        """What each entity has been during this action, each time with the step that made it so, if any."""
        self.undoable = True
        self.cause: str | None = None
        """The earlier action that called for this one, and whose undo takes this one back too."""
        self.gm_line: dict[str, Any] = {}
        self.table_line: dict[str, Any] | None = None
        self.summaries: tuple[Summary, Summary] | None = None
        """The GM's and the table's, for an action that often comes many at a time."""

    # Reading

    @property
    def bestiary(self) -> BestiaryDraft:
        assert self._bestiary, "only a command whose handling says `uses_bestiary` is given it"
        return self._bestiary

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
            character = with_article(self.game.words.character)
            raise Refusal("invalid", f"{found.name} is not {character}. Pick one of the party.")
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

    def prompt(self, id: str) -> Prompt:
        found = self.get(id)
        if isinstance(found, Prompt) and (self.by_gm or not found.secret):
            return found
        raise Refusal("not_found", "That is no longer being asked. Somebody may have just answered it.")

    def member(self, id: str) -> Member:
        if not isinstance(found := self.get(id), Member):
            raise _missing("member")
        return found

    def squad_of(self, creature: Creature) -> Squad | None:
        squad = self.get(creature.squad) if isinstance(creature, Horror) and creature.squad else None
        return squad if isinstance(squad, Squad) else None

    def members_of(self, squad: Squad) -> list[Horror]:
        return [member for member in map(self.get, squad.members) if isinstance(member, Horror)]

    def with_squad(self, creature: Creature) -> Sequence[Creature]:
        """Its whole squad, or else itself alone."""
        return self.members_of(squad) if (squad := self.squad_of(creature)) else [creature]

    def prompts(self) -> list[Prompt]:
        """All of them, whoever is acting, in no set order."""
        return self._as_edited(self.state.prompts.values())

    def prompts_of(self, creatures: Container[str]) -> list[Prompt]:
        earlier = [prompt for prompt in self.state.prompts.values() if prompt.creature in creatures]
        return [prompt for prompt in self._as_edited(earlier) if prompt.creature in creatures]

    def _as_edited(self, earlier: Iterable[Prompt]) -> list[Prompt]:
        puts = self.puts
        untouched = [prompt for prompt in earlier if prompt.id not in puts]
        return untouched + [each for each in puts.values() if isinstance(each, Prompt)]

    def links(self, tabletop: str) -> list[Link]:
        entities = (self.state.links | self.puts).values()
        return [each for each in entities if isinstance(each, Link) and each.tabletop == tabletop]

    def turn_moves(self) -> list[TurnMove]:
        ids = self.state.turn_moves.keys() | self.puts.keys()
        return [move for move in map(self.get, ids) if isinstance(move, TurnMove)]

    # Writing

    def put(self, entity: Entity) -> None:
        self._write(entity.id, entity)

    def edit(self, entity: E, **fields: Any) -> E:
        """Only what really differs is recorded, so use a step where the new value depends on the old."""
        self.put(edited := replace(entity, **fields))
        return edited

    def remove(self, id: str) -> None:
        self._write(id, None)

    def apply(self, entity: E, step: AnyStep) -> E:
        """Apply a step to the entity as edited so far, and return the result."""
        result = step.apply(cast(Any, self.get(entity.id)), self.game)
        self._write(entity.id, result, step)
        return cast(E, result)

    def overwrite(self, entity: E, **fields: Any) -> E:
        return self.apply(entity, Overwrite(as_json(fields)))

    def require(self, entity: Entity, *path: str, value: object = None) -> None:
        """Record that this action relies on the entity existing, or on what it has at this path."""
        self.apply(entity, Require(path or ("id",), as_json(value)))

    def _write(self, id: str, entity: Entity | None, step: AnyStep | None = None) -> None:
        # A step that changed nothing is still recorded, since it may change something after an undo.
        if step is None or entity != self.get(id):
            self.puts[id] = entity
        versions = self.versions.setdefault(id, [])
        if step is None and versions and versions[-1][1] is None:
            versions.pop()  # edits in a row are recorded as one
        versions.append((entity, step))
        if type(entity) is Room:
            self.room = entity
        elif type(entity) is RoomGame:
            self.game = entity.definition

    # Telling

    def tell_gm(self, text: str, about: Sequence[Creature] = (), **details: Any) -> None:
        """`details` are further fields of the line, with `source`, `encounter` and `waiting` as entities."""
        self.gm_line = _line_fields(text, about, details)

    def tell_table(self, text: str, about: Sequence[Creature] = (), **details: Any) -> None:
        self.table_line = _line_fields(text, about, details)

    def tell_all(self, text: str, about: Sequence[Creature] = (), **details: Any) -> None:
        self.tell_gm(text, about, **details)
        self.table_line = dict(self.gm_line)

    def add_for_gm(self, text: str, about: Sequence[Creature] = (), **details: Any) -> None:
        """Add a sentence to the GM's line, or begin the line with it."""
        self.gm_line = _continued(self.gm_line, _line_fields(text, about, details))

    def add_for_table(self, text: str, about: Sequence[Creature] = (), **details: Any) -> None:
        self.table_line = _continued(self.table_line, _line_fields(text, about, details))

    @contextmanager
    def continuing(self) -> Iterator[None]:
        """What the block tells is added to the lines so far, so one action can use several deciders."""
        gm_line, table_line = self.gm_line, self.table_line
        self.gm_line, self.table_line = {}, None
        yield
        self.gm_line = _continued(gm_line, self.gm_line) if self.gm_line else gm_line
        self.table_line = _continued(table_line, self.table_line) if self.table_line else table_line

    def add_news(self, for_gm: bool, heading: str, about: Sequence[Creature] = ()) -> None:
        """Add a sentence such as "Dead: Ghoul", or the heading alone, to a line and to its summary."""
        text = f"{heading}: {names(about)}" if about else heading
        (self.add_for_gm if for_gm else self.add_for_table)(text, about)
        if self.summaries:
            self.summaries[0 if for_gm else 1].setdefault(heading, []).extend(each.name for each in about)

    def tell_about(
        self, about: Sequence[Creature], text: Callable[[Sequence[Creature]], str], **details: Any
    ) -> None:
        """Tell the GM about all of these creatures, and the table about those that it sees, if any."""
        self.tell_gm(text(about), about, **details)
        if seen := self.seen(about):
            self.tell_table(text(seen), seen, **details)

    def seen(self, creatures: Sequence[Creature]) -> list[Creature]:
        return [creature for creature in creatures if on_table(creature, self.room)]


def _line_fields(text: str, about: Sequence[Creature], details: dict[str, Any]) -> dict[str, Any]:
    """It fills in `details`, and returns that."""
    names = {creature.id: creature.name for creature in about}
    details["text"], details["targets"] = shortened(text), tuple(names) or None
    for field in ("source", "encounter"):
        if entity := details.get(field):
            details[field] = entity.id
            names[entity.id] = entity.name
    if waiting := details.get("waiting"):
        details["waiting"] = tuple(creature.id for creature in waiting)
        names |= {creature.id: creature.name for creature in waiting}
    details["names"] = names or None
    return details


def _continued(line: dict[str, Any] | None, more: dict[str, Any]) -> dict[str, Any]:
    """The line stays about its first creatures."""
    if not line:
        return more
    return more | line | {"text": shortened(". ".join(filter(None, (line["text"], more["text"]))))}


def _missing(thing: str) -> Refusal:
    return Refusal("not_found", f"There is no such {thing} in this room. It may have just been removed.")
