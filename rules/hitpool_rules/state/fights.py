"""An encounter, its turns, and the hits and questions that wait in it."""

from typing import Literal

from msgspec import Struct

from hitpool_rules.collective import Leftover, Pool
from hitpool_rules.game.base import Life
from hitpool_rules.game.definition import Mode
from hitpool_rules.game.prompts import Check, Outcome
from hitpool_rules.state.base import Record, Value
from hitpool_rules.state.creatures import Counter

Stage = Literal["prepared", "running", "ended"]
WaitingFor = Literal["payment", "approval"]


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
    takers: tuple[str, ...] = ()
    """Where it is a group's, all who take it, and `creature` is the one that held it then."""

    @property
    def taken_by(self) -> tuple[str, ...]:
        return self.takers or (self.creature,)


class Place(Value, frozen=True):
    """Where a creature stands in the turn order: by the highest `pace`, then the lowest `tie` and `offset`.

    So any order at all can be stored, and the creatures' own Paces stay whole numbers.
    """

    pace: int
    tie: int
    offset: int = 0
    group: str | None = None
    """The same for all who share a turn."""
    resumes: bool = False
    """It was moved here while delaying, so it takes that turn here and not at the end of the round."""


class Count(Struct, frozen=True, array_like=True):
    """The beginning or end of a creature's turn, as its statuses counted it."""

    round: int
    creature: str
    begins: bool


class Gain(Struct, frozen=True, array_like=True):
    """What a counter gained as a turn or a round began."""

    holder: str
    counter: str
    by: int


class Delay(Struct, frozen=True, array_like=True):
    """A turn that was put off: its round, and the number of the move that began it."""

    round: int
    move: int


class Tally(Value, frozen=True):
    """What some moves of the turn add up to, for each creature."""

    round: int = 0
    """The highest that they reached."""
    last_acted: dict[str, int] = {}
    last_counted: dict[str, int] = {}
    """The last round that its statuses have counted."""
    in_turn: tuple[str, ...] = ()
    """Those whose statuses have counted the beginning of a turn, and not yet its end."""
    delayed: dict[str, Delay] = {}
    """Those that have put off their turn, and not taken one since."""


class TurnMove(Record, frozen=True):
    """One move of the turn in the running encounter. Together they say whose it is and who has acted."""

    number: int
    turn: Turn
    shown: Turn | None = None
    """The turn that the table sees, which is a visible creature's during a hidden one's."""
    delays: bool = False
    """The turn before this move was put off, and so has not been taken."""
    counts: tuple[Count, ...] = ()
    gains: tuple[Gain, ...] = ()
    finished: Turn | None = None
    """The turn that the table saw, which its player ended while a hidden creature's went on."""
    tally: Tally | None = None
    """What all the moves before it add up to. A few moves have one, so that older moves can be dropped."""
    latecomers: tuple[str, ...] = ()
    """Those who take `shown` only since the GM's turn went on from it to a hidden creature's."""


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
    places: dict[str, Place] = {}
    """For those who have been moved, or share a turn."""
    arrivals: dict[str, int] = {}
    """The numbers that the `tie` of a place was made from. They stay as they are when a creature leaves."""
    counters: dict[str, Counter] = {}


class DamagePart(Value, frozen=True):
    amount: int
    type: str | None = None


class Blow(Value, frozen=True):
    """Damage as it was rolled, before any target's scale or defences."""

    parts: tuple[DamagePart, ...]
    critical: bool = False
    area: bool = False

    @property
    def amount(self) -> int:
        total = 0
        for part in self.parts:
            total += part.amount
        return total

    @property
    def text(self) -> str:
        """Such as "9 slashing + 4 fire"."""
        return " + ".join([f"{p.amount} {p.type}" if p.type else str(p.amount) for p in self.parts])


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
    blow: Blow | None = None
    """Where there is more to it than its amount."""


class Needs(Value, frozen=True):
    """What a creature must still be, for a prompt to have a point."""

    status: str | None = None
    life: Life | None = None


class Prompt(Record, frozen=True, kw_only=True):
    """A question for a creature. It holds its own outcomes, so a change of game can't break it."""

    creature: str
    topic: str
    """The `kind` that clients see."""
    subject: str = ""
    """The counter or status that it is about, if any."""
    text: str
    action: str = ""
    """The action that raised it."""
    at: int = 0
    by: str = ""
    """The player whose hit raised it. It is empty if the GM or the game's rules did."""
    secret: bool = False
    needs: Needs = Needs()
    check: Check = Check()
    bonus: int = 0
    dc: int | None = None
    outcomes: tuple[Outcome, ...] = ()
    round: int = 0
    """With `move`, the turn that raised it, if one did."""
    move: int = 0
    replaces: bool = False
    """An earlier one of the same question lapses."""
    blow: Blow | None = None
    """With `scale` and `ignore`, what a save is against."""
    scale: float = 1
    ignore: tuple[str, ...] = ()
    damages: dict[str, str] = {}
    """By status, the damage that is to be rolled."""

    @property
    def question(self) -> str:
        """The same for the same question on another turn. A secret one never stands in for a public one."""
        return " ".join(filter(None, ["secret" * self.secret, self.topic, self.subject]))
