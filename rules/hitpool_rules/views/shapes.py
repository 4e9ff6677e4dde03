"""All that a client can be sent about a room.

The table's shapes have no field in which a secret could travel; the GM's extend them.
"""

from msgspec import Struct, field

from hitpool_rules.budget import HorrorRole
from hitpool_rules.collective import Leftover, Pool
from hitpool_rules.dice import Bar
from hitpool_rules.game.base import Life, Moment
from hitpool_rules.game.damage import Defense
from hitpool_rules.health import Band
from hitpool_rules.hunters import Die
from hitpool_rules.state import (
    Combatant,
    MemberRole,
    Mode,
    Reading,
    Settings,
    Stage,
    TabletopTurn,
    WaitingFor,
)


class Shape(Struct, frozen=True, kw_only=True, omit_defaults=True):
    pass


class RoomView(Shape, frozen=True, kw_only=True):
    name: str
    settings: Settings
    party: tuple[str, ...]
    game: str
    """Its id. `GET /rooms/{room}/reference` has its words and lists."""
    game_revision: str
    """When this changes, so has that reference."""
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


class UntilView(Shape, frozen=True):
    """The start or the end of this creature's next turn. It may have left the room."""

    creature: str
    at: Moment


class StatusView(Shape, frozen=True):
    name: str
    rounds: int | None = None
    value: int | None = None
    hidden: bool = False
    """GM only."""
    damage: str | None = None
    """Where it was given its own."""
    until: UntilView | None = None
    save_ends: bool = False


class CounterView(Shape, frozen=True, kw_only=True):
    value: int
    name: str
    max: int | None = None
    reset: str | None = None
    public: bool = False
    recharge: int | None = None
    while_dying: bool = False
    """It counts towards the creature's death or recovery, as death saves do."""
    for_rests: bool = False
    """It is spent in a rest, as Hit Dice are."""
    heals: str | None = None
    """What `spend_counter` would heal, such as "1d8+2"."""


class CreatureView(Shape, frozen=True, kw_only=True, tag_field="kind"):
    name: str
    life: Life
    """The table sees an enemy that is dying or stable as `down`."""
    life_label: str | None = None
    """The game's word for it, such as "Winded" or "Dying"."""
    statuses: list[StatusView] | None = None
    stats: dict[str, int] | None = None
    """As they are now, after `lowered`. The table sees only the party's."""
    lowered: dict[str, int] | None = None
    """What statuses and counters have taken from `max_hp`, `pace_bonus` or a stat. Edits leave it out."""
    defenses: list[Defense] | None = None
    """Of an enemy's, the table sees those that are public, and those that it has discovered."""
    counters: dict[str, CounterView] | None = None
    """Of an enemy's, the table sees those that are public."""
    true_hp: int | None = None
    """Where it is below 0, which `hp` never is."""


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
    squad: str | None = None
    """The same for all who share a pool, which is their `hp` together. The first of them holds their turn."""
    no_hp: bool = False
    """It is only a row of the turn list, such as a lair action, in an encounter of either mode."""


class GmHorrorView(HorrorView, frozen=True, kw_only=True, tag="horror"):
    hidden: bool
    level: str | None = None
    role: HorrorRole | None = None
    cm: int | None = None
    dying_rules: bool = False
    known_defenses: list[str] | None = None
    """Those that the party has discovered of its kind, each as "KIND TO"."""
    notes: str | None = None
    pace_bonus: int = 0
    entry: str | None = None
    """The bestiary's entry that has its traits and actions. It may have been deleted."""
    pace: int | None = None
    """What a row with `no_hp` enters the fight with. Once it is there, see `turns.paces`."""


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
    entry: str | None = None


class Due(Shape, frozen=True):
    """Status damage that the creature whose turn it is has yet to take."""

    status: str
    dice: str
    text: str
    """With its types, as in "1d6 fire"."""
    creature: str | None = None
    """Who bears it, unless that is the one creature whose turn it is."""


class TurnsView(Shape, frozen=True):
    """During a hidden creature's turn the table still sees the turn before it."""

    round: int
    """0 until the first turn."""
    order: list[str]
    paces: dict[str, int]
    """The table gets only the party's. After `move_in_order`, `order` need not follow them."""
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
    groups: dict[str, list[str]] | None = None
    """All who share each group's turn, by the first of them, which stands for them in the other lists.

    A squad is here only if it shares a turn with others.
    """
    led: list[str] | None = None
    """Those of the party whose Pace comes from a tabletop's combat, which would put back any other."""


class EncounterView(Shape, frozen=True, kw_only=True):
    name: str
    mode: Mode
    status: Stage
    creatures: tuple[str, ...]
    hits: tuple[str, ...]
    pool: Pool | None = None
    leftover: Leftover | None = None
    turns: TurnsView | None = None
    """There once somebody has a Pace, and from the start where the game's turn order is free."""
    counters: dict[str, CounterView] | None = None
    """Its own while it runs, such as Malice. The table sees those that are public."""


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


class RatingView(Shape, frozen=True):
    name: str
    budget: int


class DifficultyView(Shape, frozen=True):
    """How hard it is for the party as it is now, allies apart."""

    rating: str
    total: int
    unit: str
    ratings: list[RatingView]
    unrated: int
    """How many enemies are left out for want of a level."""


class GmEncounterView(EncounterView, frozen=True, kw_only=True):
    won: bool
    copied: bool = False
    """It has the name of the encounter that it was copied from."""
    budget: BudgetView | None = None
    plan: Plan | None = None
    warnings: list[str] | None = None
    difficulty: DifficultyView | None = None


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
    text: str | None = None
    """With its types, as in "9 slashing + 4 fire", if it has any."""


class PromptChoice(Shape, frozen=True):
    key: str
    text: str


class PromptView(Shape, frozen=True, kw_only=True):
    """Answer it with `answer_prompt`. The table sees only the party's."""

    kind: str
    """`save`, `recharge`, `spend`, `status_damage`, `status_end`, or the game's, such as `death_save`."""
    creature: str
    text: str
    group: str
    """The action that raised it, which all the saves against one hit share."""
    at: int
    """When it was raised, in Unix milliseconds."""
    dc: int | None = None
    dice: str | None = None
    """With any bonus. The server can roll only a prompt that has this."""
    roll_range: tuple[int, int] | None = None
    """The least and the most that `roll` can be, where real dice may answer."""
    choices: list[PromptChoice] | None = None
    secret: bool = False
    """GM only: no player is asked."""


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
    form: str | None = None
    fingerprint: str | None = None
    """With `conditions`, as `sync_tokens` last gave it."""
    conditions: dict[str, int] | None = None
    conditions_to_write: dict[str, int] | None = None
    """What must change on the token, with 0 for what must go."""


class CombatView(Shape, frozen=True, kw_only=True):
    """A tabletop's combat, as `sync_combat` last gave it."""

    id: str
    encounter: str
    """The fight that follows it, for as long as that is the running one."""
    revision: str
    order: tuple[Combatant, ...]
    turn: TabletopTurn
    mark: str | None = None
    turn_to_write: TabletopTurn | None = None
    """Where Hitpool has moved the turn since."""
    reordered: bool = False
    """The fight's order is no longer the combat's. Another report puts it back."""


class WriterView(Shape, frozen=True):
    tabletop: str
    tab: str
    combat: CombatView | None = None


class TableView(Struct, omit_defaults=True):
    room: RoomView
    members: dict[str, MemberView]
    creatures: dict[str, HunterView | HorrorView | MonsterView]
    encounters: dict[str, EncounterView]
    hits: dict[str, HitView]
    prompts: dict[str, PromptView]
    links: dict[str, LinkView] = field(default_factory=dict)


class GmView(Struct, omit_defaults=True):
    room: GmRoomView
    members: dict[str, GmMemberView]
    creatures: dict[str, GmHunterView | GmHorrorView | GmMonsterView]
    encounters: dict[str, GmEncounterView]
    hits: dict[str, HitView]
    prompts: dict[str, PromptView]
    links: dict[str, GmLinkView] = field(default_factory=dict)
    writers: dict[str, WriterView] = field(default_factory=dict)
