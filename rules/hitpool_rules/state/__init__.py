"""What a room is made of. These structs are also the stored format, so a change may need an upgrade step.

Entities are frozen and know their own id. A `State` is the one mutable thing. Its entities change only by
`put`, and the turn order that it keeps is worked out from them.
"""

from collections import deque
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from hitpool_rules.game.definition import Game, Mode
from hitpool_rules.log import RECENT_LINES, Line
from hitpool_rules.state.base import Points, Record, Value
from hitpool_rules.state.creatures import (
    Being,
    Counter,
    Creature,
    Enemy,
    Horror,
    Hunter,
    Monster,
    Squad,
    Vital,
    is_down,
    is_turn_row,
    life_for_table,
    life_of,
    on_table,
)
from hitpool_rules.state.fights import (
    TURN_MOVE_PREFIX,
    Blow,
    Budget,
    Count,
    DamagePart,
    Delay,
    Encounter,
    Gain,
    Hit,
    Needs,
    Place,
    Prompt,
    Stage,
    Tally,
    Turn,
    TurnMove,
    WaitingFor,
    turn_move_id,
)
from hitpool_rules.state.room import (
    ACCESS,
    GAME,
    ROOM,
    SPECTATOR,
    Access,
    Actor,
    EnemyHp,
    Member,
    MemberRole,
    PlayerDamage,
    Role,
    Room,
    RoomGame,
    Settings,
    Token,
)
from hitpool_rules.state.tabletops import (
    Combatant,
    Conditions,
    FollowedCombat,
    Identity,
    Link,
    Reading,
    Ref,
    TabletopTurn,
    TokenStats,
    Writer,
    writer_id,
)

if TYPE_CHECKING:
    from hitpool_rules.turns import TurnOrder

__all__ = [
    "ACCESS",
    "GAME",
    "ROOM",
    "SPECTATOR",
    "TURN_MOVE_PREFIX",
    "Access",
    "Actor",
    "Being",
    "Blow",
    "Budget",
    "Combatant",
    "Conditions",
    "Count",
    "Counter",
    "Creature",
    "DamagePart",
    "Delay",
    "Encounter",
    "Enemy",
    "EnemyHp",
    "Entity",
    "FollowedCombat",
    "Gain",
    "Hit",
    "Horror",
    "Hunter",
    "Identity",
    "Link",
    "Member",
    "MemberRole",
    "Mode",
    "Monster",
    "Needs",
    "Place",
    "PlayerDamage",
    "Points",
    "Prompt",
    "Puts",
    "Reading",
    "Record",
    "Ref",
    "Role",
    "Room",
    "RoomGame",
    "Settings",
    "Squad",
    "Stage",
    "State",
    "TabletopTurn",
    "Tally",
    "Token",
    "TokenStats",
    "Turn",
    "TurnMove",
    "Value",
    "Vital",
    "WaitingFor",
    "Writer",
    "game_in",
    "is_down",
    "is_turn_row",
    "life_for_table",
    "life_of",
    "on_table",
    "turn_move_id",
    "writer_id",
]

Entity = (
    Room | RoomGame | Access | Member | Hunter | Horror | Monster | Squad
    | Encounter | TurnMove | Hit | Prompt | Link | Writer
)  # fmt: skip
Puts = Mapping[str, Entity | None]
"""Entities by id, with None for those that are gone."""


def game_in(entity: Entity | None) -> Game:
    """Give it what the room has under the id `GAME`."""
    assert isinstance(entity, RoomGame)
    return entity.definition


class State:
    """One room's entities, and the newest lines of its two logs."""

    __slots__ = (
        "changed_since_turn_order",
        "creatures",
        "encounters",
        "entities",
        "gm_log",
        "hits",
        "links",
        "members",
        "prompts",
        "table_log",
        "turn_moves",
        "turn_order",
        "writers",
    )

    def __init__(self, entities: Puts | None = None) -> None:
        self.entities: dict[str, Entity] = {}
        self.members: dict[str, Member] = {}
        self.creatures: dict[str, Creature] = {}
        self.encounters: dict[str, Encounter] = {}
        self.turn_moves: dict[str, TurnMove] = {}
        self.hits: dict[str, Hit] = {}
        self.prompts: dict[str, Prompt] = {}
        self.links: dict[str, Link] = {}
        self.writers: dict[str, Writer] = {}
        self.gm_log: deque[Line] = deque(maxlen=RECENT_LINES)
        self.table_log: deque[Line] = deque(maxlen=RECENT_LINES)
        self.turn_order: TurnOrder | None = None
        """The last one that was worked out. Only `turns.order_in` reads it, and brings it up to date."""
        self.changed_since_turn_order: set[str] = set()
        self.put(entities or {})

    @property
    def room(self) -> Room:
        room = self.entities[ROOM]
        assert isinstance(room, Room)
        return room

    @property
    def game(self) -> Game:
        return game_in(self.entities[GAME])

    @property
    def access(self) -> Access:
        access = self.entities[ACCESS]
        assert isinstance(access, Access)
        return access

    def copy(self) -> "State":
        """It copies each index whole, which is far quicker than sorting every entity into one again."""
        other = State()
        for name in self.__slots__:
            value = getattr(self, name)
            setattr(other, name, value.copy() if isinstance(value, dict | set | deque) else value)
        return other

    def put(self, puts: Puts) -> None:
        for id, entity in puts.items():
            if entity is not None:
                self.entities[id] = self._index(entity)[id] = entity
            elif old := self.entities.pop(id, None):
                self._index(old).pop(id, None)
        if self.turn_order is not None:
            self.changed_since_turn_order.update(puts)
            if len(self.changed_since_turn_order) > len(self.entities):  # so that it can't grow for ever
                self.turn_order = None

    def _index(self, entity: Entity) -> dict[str, Any]:
        match entity:
            case Being():
                return self.creatures
            case Encounter():
                return self.encounters
            case TurnMove():
                return self.turn_moves
            case Hit():
                return self.hits
            case Prompt():
                return self.prompts
            case Member():
                return self.members
            case Link():
                return self.links
            case Writer():
                return self.writers
        return self.entities
