"""What a room is made of. These structs are also the stored format, so a change may need an upgrade step.

Entities are frozen and know their own id. A `State` is the one mutable thing, and changes only by `put`.
"""

from collections import deque
from collections.abc import Mapping
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from hitpool_rules import limits
from hitpool_rules.budget import HorrorRole
from hitpool_rules.collective import Leftover, Pool
from hitpool_rules.hunters import Growth
from hitpool_rules.log import RECENT_LINES, Line
from hitpool_rules.statuses import Status

MemberRole = Literal["gm", "player", "monster_player"]
Role = Literal["gm", "player", "monster_player", "spectator"]
Mode = Literal["budget", "collective"]
Stage = Literal["prepared", "running", "ended"]
EnemyHp = Literal["bands", "exact", "none"]
PlayerDamage = Literal["direct", "approve"]
WaitingFor = Literal["payment", "approval"]

Points = Annotated[int, Meta(ge=0, le=limits.POINTS)]

ROOM = "room"
ACCESS = "access"


class Value(Struct, frozen=True, omit_defaults=True):
    pass


class Record(Value, frozen=True, tag_field="kind", tag=str.lower):
    id: str
    """Unique in its room, across all kinds."""


class Settings(Struct, frozen=True):
    enemy_hp: EnemyHp = "bands"
    player_damage: PlayerDamage = "direct"


class Room(Record, frozen=True):
    name: str
    settings: Settings = Settings()
    party: tuple[str, ...] = ()
    encounters: tuple[str, ...] = ()
    encounter: str | None = None
    """The running one."""


class Access(Record, frozen=True):
    """The room's shared secrets. They are apart from `Room` so that undo data never holds them."""

    invite: str
    watch_token: str


class Token(Value, frozen=True):
    id: str
    label: str
    digest: str
    waiting: bool = False
    """Asked for by somebody who says that they are this member. It opens nothing until a GM approves."""


class Member(Record, frozen=True):
    name: str
    role: MemberRole
    tokens: tuple[Token, ...] = ()


class Being(Record, frozen=True, kw_only=True):
    name: str
    notes: str = ""
    statuses: tuple[Status, ...] = ()
    pace_bonus: int = 0


class Vital(Being, frozen=True, kw_only=True):
    """A creature with HP of its own."""

    hp: int = 0
    temp_hp: int = 0


class Hunter(Vital, frozen=True, kw_only=True):
    growth: Growth
    owner: str | None = None
    ally: bool = False
    """Run by the GM, and not to be claimed."""

    @property
    def max_hp(self) -> int:
        return self.growth.max_hp


class Horror(Vital, frozen=True, kw_only=True):
    encounter: str
    max_hp: int = 0
    """0 until the budget is allocated."""
    typed: bool = False
    """Its maximum was typed in, so it stands outside the budget."""
    level: str | None = None
    role: HorrorRole | None = None
    cm: int | None = None
    hidden: bool = False


class Monster(Being, frozen=True, kw_only=True):
    encounter: str
    monster_class: str
    worth: int
    boss: bool = False
    card: str = ""
    sacrificed: bool = False
    hidden: bool = False


class Budget(Value, frozen=True):
    base: int
    called_dice: int
    """How many dice the cast called for, whatever the GM then rolled."""
    sides: int
    rolls: tuple[int, ...]
    total: int
    shares: dict[str, int] | None = None


class Turn(Value, frozen=True):
    round: int
    creature: str
    place: int | None = None
    """How far down the Paces the round has come. None if it hasn't yet passed anybody."""


class Count(Struct, frozen=True, array_like=True):
    """The beginning or end of a creature's turn, as its statuses counted it."""

    round: int
    creature: str
    begins: bool


class TurnMove(Record, frozen=True):
    """One move of the turn in the running encounter. Together they say whose it is and who has acted."""

    number: int
    turn: Turn
    shown: Turn | None = None
    """The turn that the table sees, which is a visible creature's during a hidden one's."""
    delays: bool = False
    """The turn before this move was put off, and so has not been taken."""
    counts: tuple[Count, ...] = ()


TURN_MOVE_PREFIX = "turn "


def turn_move_id(number: int) -> str:
    return f"{TURN_MOVE_PREFIX}{number}"


class Encounter(Record, frozen=True):
    name: str
    mode: Mode
    status: Stage = "prepared"
    creatures: tuple[str, ...] = ()
    hits: tuple[str, ...] = ()
    budget: Budget | None = None
    pool: Pool = Pool()
    starting_pool: Pool | None = None
    """What a copy begins with, once the fight has started."""
    came_hidden: tuple[str, ...] = ()
    """The enemies that were hidden as they entered the fight, and so are hidden again in a copy."""
    copied: bool = False
    leftover: Leftover = "forgiven"
    paces: dict[str, int] = {}
    first_rounds: dict[str, int] = {}
    """For those who got their Pace after turns had begun, the first round in which they act."""


class Hit(Record, frozen=True):
    encounter: str
    amount: int
    targets: tuple[str, ...]
    by: str
    waiting_for: WaitingFor
    scale: dict[str, float] = {}
    source: str | None = None
    action: str | None = None
    """The action that left it waiting."""


class Reading(Value, frozen=True, forbid_unknown_fields=True):
    """What a tabletop's token shows. It leaves out what its game system doesn't have."""

    hp: Points | None = None
    temp_hp: Points | None = None
    max_hp: Points | None = None
    down: bool = False
    """Whether Hitpool has marked it defeated. This flows only towards the tabletop."""


class Link(Record, frozen=True):
    tabletop: str
    ref: str
    """The tabletop's own name for the token."""
    creature: str
    revision: str
    agreed: Reading
    mark: str | None = None
    """The last of Hitpool's writes to the token that has been accounted for."""
    shared: bool = False
    dispute: Reading | None = None
    """What the token shows, while the GM has yet to pick between the two sides."""


class Writer(Record, frozen=True):
    """The one browser tab that may sync a tabletop."""

    tabletop: str
    tab: str


def writer_id(tabletop: str) -> str:
    return f"writer {tabletop}"


Enemy = Horror | Monster
Creature = Hunter | Horror | Monster
Entity = Room | Access | Member | Hunter | Horror | Monster | Encounter | TurnMove | Hit | Link | Writer
Puts = Mapping[str, Entity | None]
"""Entities by id, with None for those that are gone."""


class Actor(Struct, frozen=True):
    """Whoever sends a command."""

    id: str
    name: str
    role: Role


SPECTATOR = Actor("", "A spectator", "spectator")


def is_down(creature: Creature) -> bool:
    return creature.sacrificed if isinstance(creature, Monster) else creature.hp == 0 < creature.max_hp


class State:
    """One room's entities, and the newest lines of its two logs."""

    __slots__ = (
        "creatures",
        "encounters",
        "entities",
        "gm_log",
        "hits",
        "links",
        "members",
        "table_log",
        "turn_moves",
        "writers",
    )

    def __init__(self, entities: Puts | None = None) -> None:
        self.entities: dict[str, Entity] = {}
        self.members: dict[str, Member] = {}
        self.creatures: dict[str, Creature] = {}
        self.encounters: dict[str, Encounter] = {}
        self.turn_moves: dict[str, TurnMove] = {}
        self.hits: dict[str, Hit] = {}
        self.links: dict[str, Link] = {}
        self.writers: dict[str, Writer] = {}
        self.gm_log: deque[Line] = deque(maxlen=RECENT_LINES)
        self.table_log: deque[Line] = deque(maxlen=RECENT_LINES)
        self.put(entities or {})

    @property
    def room(self) -> Room:
        room = self.entities[ROOM]
        assert isinstance(room, Room)
        return room

    @property
    def access(self) -> Access:
        access = self.entities[ACCESS]
        assert isinstance(access, Access)
        return access

    def put(self, puts: Puts) -> None:
        for id, entity in puts.items():
            if entity is not None:
                self.entities[id] = self._index(entity)[id] = entity
            elif old := self.entities.pop(id, None):
                self._index(old).pop(id, None)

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
            case Member():
                return self.members
            case Link():
                return self.links
            case Writer():
                return self.writers
        return self.entities


def on_table(creature: Creature, room: Room) -> bool:
    """Whether the table may know that this creature exists."""
    return isinstance(creature, Hunter) or (creature.encounter == room.encounter and not creature.hidden)
