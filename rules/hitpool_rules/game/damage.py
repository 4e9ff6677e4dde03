"""A game's damage: its types, the defences against them, and the steps from a hit to the HP that it costs."""

from collections.abc import Collection
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta

from hitpool_rules import limits
from hitpool_rules.game.base import FEW, MANY, Formula, Key, Name, Part, Positive

DefenseKind = Literal["resistance", "vulnerability", "immunity"]
Rounding = Literal["down", "up", "down_to_one"]
TypeName = Annotated[str, Meta(pattern=r"^[^\W\d_]{2,30}$(?!\n)")]

ALL = "all"
"""The group that every game has. It also covers damage with no type."""
SCALE_NAMES = {0: "None", 0.25: "Quarter", 0.5: "Half", 2: "Double"}


class Defense(Part, frozen=True):
    kind: DefenseKind
    to: Name
    """A damage type, a group, or "all"."""
    value: Positive | None = None
    """For games with flat amounts."""
    note: Annotated[str, Meta(max_length=limits.NAME_CHARACTERS)] | None = None
    """A qualifier, such as "from nonmagical attacks". It is shown, and the GM judges it."""
    public: bool = False
    """The table sees it on an enemy."""

    @property
    def key(self) -> str:
        """What `ignore` and discoveries call it, such as "resistance fire"."""
        return f"{self.kind} {self.to}"


class _Step(Part, frozen=True, tag_field="do"):
    pass


class ScaleStep(_Step, frozen=True, tag="scale"):
    """Half, double, or what a save leaves. It always comes first."""

    round: Rounding = "down"
    """With "down_to_one", a half of 1 stays 1."""


class MultiplyStep(_Step, frozen=True, tag="multiply"):
    """Multiplies each type that the creature has such a defence against, once."""

    defense: DefenseKind
    by: Annotated[float, Meta(ge=0, le=10)]
    round: Rounding = "down"
    cancelled_by: DefenseKind | None = None


class FlatStep(_Step, frozen=True):
    defense: DefenseKind
    stacking: Literal["each", "highest"] = "each"
    """Whether each defence counts once in a hit, or only the highest does."""


class AddStep(FlatStep, frozen=True, tag="add"):
    """Adds a defence's value."""


class SubtractStep(FlatStep, frozen=True, tag="subtract"):
    """Subtracts a defence's value. A type gets one defence, and a group's goes where it saves the most."""


class ArmorStep(_Step, frozen=True, tag="armor"):
    """Subtracts one of the creature's numbers from the whole hit."""

    amount: Formula


DamageStep = ScaleStep | MultiplyStep | AddStep | SubtractStep | ArmorStep


class TypeGroup(Part, frozen=True):
    key: TypeName
    types: Annotated[tuple[TypeName, ...], MANY]


class DamageRules(Part, frozen=True, dict=True):
    types: Annotated[tuple[TypeName, ...], MANY] = ()
    """Single words, in lower case."""
    any_type: bool = False
    """A word that is not listed is accepted as a type."""
    groups: Annotated[tuple[TypeGroup, ...], FEW] = ()
    steps: Annotated[tuple[DamageStep, ...], FEW] = (ScaleStep(),)
    defense_names: dict[DefenseKind, Name] = {}
    """Where the game has a word of its own, such as "weakness" for vulnerability."""
    scales: Annotated[tuple[float, ...], FEW] = (0.5, 2)
    """Which of 0, 0.25, 0.5 and 2 the pages offer."""
    overflow: Key | None = None
    """A counter that loses whatever damage is left at 0 HP."""

    def covers(self, to: str, type: str | None) -> bool:
        return to in (type, ALL) or type in self._grouped.get(to, ())

    def covered_by(self, to: str, types: Collection[str | None]) -> list[str | None]:
        """Those of these types that `covers` is true of."""
        if to == ALL or to in self._grouped:
            return [type for type in types if self.covers(to, type)]
        return [to] if to in types else []

    @cached_property
    def _grouped(self) -> dict[str, tuple[str, ...]]:
        return {group.key: group.types for group in self.groups}

    @cached_property
    def has_armor(self) -> bool:
        return any(isinstance(step, ArmorStep) for step in self.steps)

    def defense_name(self, kind: DefenseKind) -> str:
        return self.defense_names.get(kind, kind)

    def describe(self, defense: Defense) -> str:
        """Such as "fire weakness 5"."""
        name = self.defense_name(defense.kind)
        text = f"{name} to all" if defense.to == ALL else f"{defense.to} {name}"
        text += f" {defense.value}" if defense.value else ""
        return f"{text} ({defense.note})" if defense.note else text

    @cached_property
    def value_needs(self) -> dict[DefenseKind, Literal["never", "optional", "required"]]:
        """The kinds of defence that this game uses, and whether each takes a value."""
        flat = [step.defense for step in self.steps if isinstance(step, FlatStep)]
        whole = [step.defense for step in self.steps if isinstance(step, MultiplyStep)]
        return {
            kind: "never" if kind not in flat else "optional" if kind in whole else "required"
            for kind in (*flat, *whole)
        }
