"""All that a client can be sent about a room.

The table's shapes have no field in which a secret could travel; the GM's extend them.
"""

from msgspec import Struct, field

from hitpool_rules.budget import HorrorRole
from hitpool_rules.collective import Leftover, Pool
from hitpool_rules.dice import Bar
from hitpool_rules.health import Band
from hitpool_rules.hunters import Die
from hitpool_rules.state import MemberRole, Mode, Reading, Settings, Stage, WaitingFor


class Shape(Struct, frozen=True, kw_only=True, omit_defaults=True):
    pass


class RoomView(Shape, frozen=True, kw_only=True):
    name: str
    settings: Settings
    party: tuple[str, ...]
    encounter: str | None = None


class GmRoomView(RoomView, frozen=True, kw_only=True):
    invite: str
    watch_token: str
    encounters: tuple[str, ...]
    """In the order made."""


class MemberView(Shape, frozen=True, kw_only=True):
    name: str
    role: MemberRole


class TokenView(Shape, frozen=True):
    token_id: str
    label: str


class GmMemberView(MemberView, frozen=True, kw_only=True):
    tokens: list[TokenView]
    seat_requests: list[TokenView] | None = None
    """Devices that say they are this member. Answer with `approve_seat` or `revoke_token`."""


class StatusView(Shape, frozen=True):
    name: str
    rounds: int | None = None


class CreatureView(Shape, frozen=True, kw_only=True, tag_field="kind"):
    name: str
    statuses: list[StatusView] | None = None


class HunterView(CreatureView, frozen=True, kw_only=True, tag="hunter"):
    hp: int
    max_hp: int
    temp_hp: int
    band: Band
    level: int
    durability: int
    dice: tuple[Die, ...]
    owner: str | None = None
    ally: bool = False
    pace_bonus: int = 0


class GmHunterView(HunterView, frozen=True, kw_only=True, tag="hunter"):
    notes: str | None = None


class HorrorView(CreatureView, frozen=True, kw_only=True, tag="horror"):
    """The table gets the numbers only while `enemy_hp` is `exact`."""

    encounter: str
    band: Band | None = None
    hp: int | None = None
    max_hp: int | None = None
    temp_hp: int | None = None


class GmHorrorView(HorrorView, frozen=True, kw_only=True, tag="horror"):
    hidden: bool
    level: str | None = None
    role: HorrorRole | None = None
    cm: int | None = None
    notes: str | None = None
    pace_bonus: int = 0


class MonsterView(CreatureView, frozen=True, kw_only=True, tag="monster"):
    encounter: str
    monster_class: str = field(name="class")
    worth: int
    boss: bool
    sacrificed: bool
    card: str | None = None


class GmMonsterView(MonsterView, frozen=True, kw_only=True, tag="monster"):
    hidden: bool
    notes: str | None = None
    pace_bonus: int = 0


class Due(Shape, frozen=True):
    """Status damage that the creature whose turn it is has yet to take."""

    status: str
    dice: str


class TurnsView(Shape, frozen=True):
    """During a hidden creature's turn the table still sees the turn before it."""

    round: int
    """0 until the first turn."""
    order: list[str]
    paces: dict[str, int]
    """The table gets only the party's."""
    current: str | None = None
    coming: list[str] | None = None
    """Everybody else who can act, in the order of their next turns, through this round and into the next."""
    acted: list[str] | None = None
    """Those whose turn in this round is over."""
    delayed: list[str] | None = None
    """Those who have put off their turn, and take it at the end of this round."""
    shown: str | None = None
    """GM only: whose turn the table sees, during a hidden creature's."""
    due: list[Due] | None = None
    """GM only."""


class EncounterView(Shape, frozen=True, kw_only=True):
    name: str
    mode: Mode
    status: Stage
    creatures: tuple[str, ...]
    hits: tuple[str, ...]
    pool: Pool | None = None
    leftover: Leftover | None = None
    turns: TurnsView | None = None
    """There once somebody has a Pace."""


class BudgetView(Shape, frozen=True):
    base: int
    sides: int
    rolls: tuple[int, ...]
    """Empty where the total was typed."""
    total: int


class Plan(Shape, frozen=True):
    """The working for a prepared encounter's budget."""

    cast: list[str]
    """The Horrors that draw on the budget."""
    base: int
    count: int
    sides: int
    """With `count`, the dice that the cast calls for."""
    odds: tuple[Bar, ...]
    """Of the base plus the dice that were rolled, or else those called for."""
    allocated: bool
    shares: dict[str, int] | None = None
    """Each Horror's maximum once allocated; before that, what the default split would be."""
    problem: str | None = None
    """Why there is no default split."""


class GmEncounterView(EncounterView, frozen=True, kw_only=True):
    won: bool
    copied: bool = False
    """It has the name of the encounter that it was copied from."""
    budget: BudgetView | None = None
    plan: Plan | None = None
    warnings: list[str] | None = None


class Choice(Shape, frozen=True):
    """One legal `resolve_hit`."""

    sacrifice: list[str]
    pool: Pool
    """As it would be afterwards."""
    text: str
    """Such as "sacrifice 1 Minion, pool 10 → 8"."""


class HitView(Shape, frozen=True, kw_only=True):
    amount: int
    targets: tuple[str, ...]
    by: str
    waiting_for: WaitingFor
    scale: dict[str, float] | None = None
    source: str | None = None
    choices: list[Choice] | None = None


class LinkView(Shape, frozen=True, kw_only=True):
    tabletop: str
    ref: str
    creature: str


class GmLinkView(LinkView, frozen=True, kw_only=True):
    """Its creature may have been removed."""

    revision: str
    agreed: Reading
    mark: str | None = None
    dispute: Reading | None = None
    """What the token shows, where both sides changed while apart. Answer with `settle_link`."""


class WriterView(Shape, frozen=True):
    tabletop: str
    tab: str


class TableView(Struct, omit_defaults=True):
    room: RoomView
    members: dict[str, MemberView]
    creatures: dict[str, HunterView | HorrorView | MonsterView]
    encounters: dict[str, EncounterView]
    hits: dict[str, HitView]
    links: dict[str, LinkView] = field(default_factory=dict)


class GmView(Struct, omit_defaults=True):
    room: GmRoomView
    members: dict[str, GmMemberView]
    creatures: dict[str, GmHunterView | GmHorrorView | GmMonsterView]
    encounters: dict[str, GmEncounterView]
    hits: dict[str, HitView]
    links: dict[str, GmLinkView] = field(default_factory=dict)
    writers: dict[str, WriterView] = field(default_factory=dict)
