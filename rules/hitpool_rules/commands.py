"""Every command's shape. Decoding checks types and ranges; the room's state is judged in `decide`."""

import operator
import re
from functools import reduce
from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import force_setattr

from hitpool_rules import limits
from hitpool_rules.budget import HorrorRole
from hitpool_rules.collective import Leftover
from hitpool_rules.field_errors import FieldError
from hitpool_rules.hunters import HIT_DIE, TOP_LEVEL_KNOWN
from hitpool_rules.state import EnemyHp, MemberRole, Mode, PlayerDamage, Points, Reading

Id = Annotated[str, Meta(min_length=1, max_length=limits.ID_CHARACTERS)]
Ids = Annotated[tuple[Id, ...], Meta(max_length=limits.CREATURES_PER_COMMAND)]
Targets = Annotated[tuple[Id, ...], Meta(min_length=1, max_length=limits.CREATURES_PER_COMMAND)]
Maximum = Annotated[int, Meta(ge=1, le=limits.POINTS)]
Shift = Annotated[int, Meta(ge=-limits.POINTS, le=limits.POINTS)]
Modifier = Annotated[int, Meta(ge=-limits.MODIFIER, le=limits.MODIFIER)]
Count = Annotated[int, Meta(ge=1, le=limits.CREATURES_PER_COMMAND)]
HitDie = Annotated[int, Meta(ge=1, le=HIT_DIE)]
Face = Annotated[int, Meta(ge=1, le=limits.DIE_SIDES)]
Notes = Annotated[str, Meta(max_length=limits.NOTES_CHARACTERS)]
Card = Annotated[str, Meta(max_length=limits.TEXT_CHARACTERS)]
Method = Literal["average", "rolled"]


def clean_name(name: str, field: str = "name", longest: int = limits.NAME_CHARACTERS) -> str:
    """Trim a name, or other short text."""
    name = name.strip()
    if not name:
        raise FieldError(field, f"Type a {field}." if field != "text" else "Type something to announce.")
    if len(name) > longest:
        raise FieldError(field, f"That is too long. Keep it to {longest} characters.")
    return name


def _require_distinct(field: str, ids: tuple[str, ...] | None) -> None:
    if ids and len(ids) > 1 and len(set(ids)) < len(ids):
        raise FieldError(field, "The same one is listed twice. List each once.")


def _require_scales(scale: dict[str, float] | None) -> None:
    if scale and not {0.5, 2}.issuperset(scale.values()):
        raise FieldError("scale", "A scale is 0.5 for half or 2 for double.")


def _snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class Command(
    Struct, frozen=True, kw_only=True, tag=_snake_case, forbid_unknown_fields=True, omit_defaults=True
):
    id: Id

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class _Named(Command, frozen=True, kw_only=True):
    name: str

    def __post_init__(self) -> None:
        force_setattr(self, "name", clean_name(self.name))


class _Renaming(Command, frozen=True, kw_only=True):
    name: str | None = None

    def __post_init__(self) -> None:
        if self.name is not None:
            force_setattr(self, "name", clean_name(self.name))


# Hunters


class AddHunter(_Named, frozen=True, kw_only=True):
    durability: Modifier = 0
    level: Annotated[int, Meta(ge=1, le=TOP_LEVEL_KNOWN)] | str = 1
    method: Method | None = None
    rolls: tuple[HitDie, ...] | None = None
    max_hp: Maximum | None = None
    hp: Points | None = None
    owner: Id | None = None
    ally: bool = False
    """GM only: the GM runs it, and nobody can claim it."""
    pace_bonus: Modifier = 0
    notes: Notes = ""
    """GM only."""


class Claim(Command, frozen=True):
    creature: Id


class LevelUp(Command, frozen=True):
    creature: Id
    to_level: int
    method: Method | None = None
    roll: HitDie | None = None


class Reroll(Command, frozen=True):
    creature: Id
    die: int
    roll: HitDie | None = None


class SetDurability(Command, frozen=True):
    creature: Id
    durability: Modifier


# Encounters


class StartingPool(Struct, frozen=True, forbid_unknown_fields=True):
    hp: Points = 0
    boss: Points = 0
    spell: Points = 0


class CreateEncounter(_Named, frozen=True, kw_only=True):
    mode: Mode = "budget"
    pool: StartingPool | None = None
    leftover: Leftover = "forgiven"


class EditEncounter(_Renaming, frozen=True, kw_only=True):
    encounter: Id
    leftover: Leftover | None = None


class CopyEncounter(_Renaming, frozen=True, kw_only=True):
    """Makes a prepared copy as the fight began: at full health, with the same split and the same hidden."""

    encounter: Id


class DeleteEncounter(Command, frozen=True):
    encounter: Id


class StartEncounter(Command, frozen=True):
    encounter: Id


class EndEncounter(Command, frozen=True):
    encounter: Id


class AddHorrors(_Named, frozen=True, kw_only=True):
    encounter: Id
    count: Count = 1
    level: float | str | None = None
    role: HorrorRole | None = None
    cm: Modifier | None = None
    max_hp: Maximum | None = None
    hp: Points | None = None
    hidden: bool = False
    notes: Notes = ""
    pace_bonus: Modifier = 0


class AddMonsters(_Named, frozen=True, kw_only=True):
    encounter: Id
    worth: Maximum | None = None
    """More of a class that is there already take its `worth`, `boss` and `card`, unless these are given."""
    count: Count = 1
    boss: bool | None = None
    hidden: bool = False
    card: Card | None = None
    notes: Notes = ""
    pace_bonus: Modifier = 0


class RollBudget(Command, frozen=True):
    encounter: Id
    count: Annotated[int, Meta(ge=1, le=limits.DICE)] | None = None
    sides: Face | None = None
    rolls: Annotated[tuple[Face, ...], Meta(min_length=1, max_length=limits.DICE)] | None = None
    total: Points | None = None


class Allocate(Command, frozen=True):
    encounter: Id
    order: tuple[Id, ...] | None = None
    """Who gets a spare point first among Horrors of one level. Those left out follow as they were added."""
    shares: dict[Id, Points] | None = None

    def __post_init__(self) -> None:
        _require_distinct("order", self.order)


class Row(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Creatures of one kind, from a file."""

    name: str
    kind: Literal["hunter", "horror", "monster"]
    count: Count
    level: float | str | None = None
    role: HorrorRole | None = None
    cm: Modifier | None = None
    max_hp: Maximum | None = None
    hp: Points | None = None
    temp_hp: Points | None = None
    worth: Maximum | None = None
    durability: Modifier | None = None

    def __post_init__(self) -> None:
        force_setattr(self, "name", clean_name(self.name))


class Import(_Renaming, frozen=True, kw_only=True):
    """To `POST /rooms/{room}/import`, as it may not fit in a frame. One action, so one undo.

    Hunters join the party. Horrors make one prepared encounter called `name`, and monsters another.
    A Hunter needs `max_hp`, or `durability` to take the average. A Horror needs `max_hp`, or `level` and
    `role` to draw on the budget. A monster needs `worth`.
    """

    rows: Annotated[tuple[Row, ...], Meta(min_length=1, max_length=limits.CREATURES)]


# Damage and healing


class Damage(Command, frozen=True):
    targets: Targets
    amount: Points | str
    scale: dict[Id, float] | None = None
    source: Id | None = None
    """The creature that dealt it."""

    def __post_init__(self) -> None:
        _require_distinct("targets", self.targets)
        _require_scales(self.scale)


class Heal(Command, frozen=True):
    targets: Targets
    amount: Points | str

    def __post_init__(self) -> None:
        _require_distinct("targets", self.targets)


class ResolveHit(Command, frozen=True):
    hit: Id
    sacrifice: Ids

    def __post_init__(self) -> None:
        _require_distinct("sacrifice", self.sacrifice)


class ApproveHit(Command, frozen=True):
    hit: Id
    scale: dict[Id, float] | None = None
    """Replaces the scale that the player gave."""

    def __post_init__(self) -> None:
        _require_scales(self.scale)


class DismissHit(Command, frozen=True):
    hit: Id


class AdjustPool(Command, frozen=True):
    encounter: Id
    hp: Shift = 0
    boss: Shift = 0
    spell: Shift = 0


class SetHp(Command, frozen=True):
    creature: Id
    hp: Points


class SetTempHp(Command, frozen=True):
    creature: Id
    temp_hp: Points


class Rest(Command, frozen=True):
    targets: Targets | None = None

    def __post_init__(self) -> None:
        _require_distinct("targets", self.targets)


# Any creature


class EditCreature(_Renaming, frozen=True, kw_only=True):
    creature: Id
    max_hp: Maximum | None = None
    hidden: bool | None = None
    notes: Notes | None = None
    level: float | str | None = None
    role: HorrorRole | None = None
    cm: Modifier | None = None
    worth: Maximum | None = None
    card: Card | None = None
    boss: bool | None = None
    owner: Id | UnsetType | None = UNSET
    """Null frees the Hunter."""
    ally: bool | None = None
    pace_bonus: Modifier | None = None


class RemoveCreatures(Command, frozen=True):
    creatures: Targets

    def __post_init__(self) -> None:
        _require_distinct("creatures", self.creatures)


class AddStatus(_Named, frozen=True, kw_only=True):
    """Replaces a status of the same name."""

    targets: Targets
    rounds: Annotated[int, Meta(ge=1, le=1000)] | None = None
    """How many of the bearer's turns it lasts."""

    def __post_init__(self) -> None:
        super().__post_init__()
        _require_distinct("targets", self.targets)


class RemoveStatus(_Named, frozen=True, kw_only=True):
    targets: Targets

    def __post_init__(self) -> None:
        super().__post_init__()
        _require_distinct("targets", self.targets)


# Turns, always those of the running encounter


class RollPace(Command, frozen=True):
    targets: Targets | None = None
    """By default everybody who has no Pace yet; for a player, among their own Hunters."""

    def __post_init__(self) -> None:
        _require_distinct("targets", self.targets)


class SetPace(Command, frozen=True):
    creature: Id
    pace: Annotated[int, Meta(ge=-1000, le=1000)] | None
    """Null takes the creature out of the turn order."""


class _Stepping(Command, frozen=True):
    """Names the turn that it ends, so that two devices pressing together move it once."""

    round: int
    """The view's `turns.round`: 0 before the first turn."""
    creature: Id | None = None
    """The view's `turns.current`."""


class NextTurn(_Stepping, frozen=True):
    pass


class PreviousTurn(_Stepping, frozen=True):
    pass


class DelayTurn(_Stepping, frozen=True):
    """Whoever has the turn takes it at the end of the round instead, or when they are given it."""


class GiveTurn(_Stepping, frozen=True, kw_only=True):
    """Ends this turn, and begins that of a creature that has yet to act this round."""

    to: Id


TURN_COMMANDS = ("next_turn", "previous_turn", "delay_turn", "give_turn")


class StatusDamage(Command, frozen=True):
    """Answers one entry of the view's `turns.due`."""

    creature: Id
    status: str
    round: int
    roll: Face | None = None
    skip: bool = False


# Virtual tabletops

Tabletop = Annotated[str, Meta(min_length=1, max_length=100)]
Ref = Annotated[str, Meta(min_length=1, max_length=200)]
_BATCH = Meta(min_length=1, max_length=limits.CREATURES_PER_COMMAND)


class TakeTabletop(Command, frozen=True):
    """Asks to be the one tab that syncs a tabletop. Refused while another that holds it is connected."""

    tabletop: Tabletop
    tab: Id
    """As given in this connection's `hello`."""


class NewLink(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    ref: Ref
    creature: Id
    shows: Reading = Reading()
    fixed_max: bool = False
    """The game system computes the maximum."""
    mark: Id | None = None


class LinkTokens(Command, frozen=True):
    """Replaces any links that these tokens have."""

    tabletop: Tabletop
    tokens: Annotated[tuple[NewLink, ...], _BATCH]
    shared: bool = False
    """Show the table the links of the creatures that it sees, so that players' screens can draw bars."""

    def __post_init__(self) -> None:
        _require_distinct("tokens", tuple(token.ref for token in self.tokens))


class UnlinkTokens(Command, frozen=True):
    tabletop: Tabletop
    refs: Annotated[tuple[Ref, ...], _BATCH]


class ForgetTabletop(Command, frozen=True):
    """Drops all of a tabletop's links, and its place among those that are syncing."""

    tabletop: Tabletop


class Report(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    link: Id
    revision: Id
    shows: Reading
    fixed_max: bool = False
    mark: Id | None = None
    wrote: Reading | None = None
    """With `mark`: a write of Hitpool's that the link hasn't accounted for. The difference counts from it."""
    apart: bool = False
    """The token was changed while no tab was syncing."""


class SyncHp(Command, frozen=True):
    tabletop: Tabletop
    tab: Id
    reports: Annotated[tuple[Report, ...], _BATCH]

    def __post_init__(self) -> None:
        _require_distinct("reports", tuple(report.link for report in self.reports))


class SettleLink(Command, frozen=True):
    link: Id
    revision: Id
    keep: Literal["hitpool", "tabletop", "both"]


# The room


class Undo(Command, frozen=True):
    action: Id


class Batch(Command, frozen=True):
    """Several commands as one action: all or none of them, one log line and one undo."""

    commands: Annotated[tuple[dict[str, Any], ...], Meta(min_length=1, max_length=limits.BATCH_COMMANDS)]
    """In order, with no need of an `id`. Each must be one that can be undone, and not a batch or an undo."""


class RenameRoom(_Named, frozen=True, kw_only=True):
    pass


class RollDice(Command, frozen=True):
    """Rolls at nobody, for the log."""

    dice: str
    secret: bool = False
    """Only the GM's log shows it."""


class Announce(Command, frozen=True):
    text: str

    def __post_init__(self) -> None:
        force_setattr(self, "text", clean_name(self.text, "text", limits.TEXT_CHARACTERS))


class SetSettings(Command, frozen=True):
    enemy_hp: EnemyHp | None = None
    player_damage: PlayerDamage | None = None


class SetRole(Command, frozen=True):
    member: Id
    role: MemberRole


class RemoveMember(Command, frozen=True):
    member: Id


class RotateInvite(Command, frozen=True):
    pass


class RotateWatchToken(Command, frozen=True):
    pass


class RevokeToken(Command, frozen=True):
    """Also turns down a seat request."""

    token_id: Id


class ApproveSeat(Command, frozen=True):
    token_id: Id
    sign_out_others: bool = False
    """Also revoke the seat's other devices, as when this phone replaces a lost one."""


_SHAPES = [
    shape
    for name, shape in list(globals().items())
    if isinstance(shape, type) and issubclass(shape, Command) and not name.startswith("_")
]
AnyCommand: Any = reduce(operator.or_, [shape for shape in _SHAPES if shape not in (Command, Import)])
"""The union of every command above that a frame can carry."""


class Result(Struct, frozen=True, omit_defaults=True):
    """What an ack reports. Each command fills the fields that concern it."""

    creature: str | None = None
    creatures: list[str] | None = None
    encounter: str | None = None
    total: int | None = None
    shares: dict[str, int] | None = None
    warnings: list[str] | None = None
    amount: int | None = None
    rolls: tuple[int, ...] | None = None
    """The faces, where dice were rolled."""
    hit: str | None = None
    results: "list[Result] | None" = None
    """For a batch, each command's."""
