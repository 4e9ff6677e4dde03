"""What a scale and a creature's defences make of a hit, by the steps of the room's game."""

from collections.abc import Collection, Iterable, Sequence
from math import ceil

from hitpool_rules import limits
from hitpool_rules.game.damage import (
    AddStep,
    ArmorStep,
    DamageStep,
    Defense,
    DefenseKind,
    FlatStep,
    MultiplyStep,
    Rounding,
    ScaleStep,
    SubtractStep,
)
from hitpool_rules.game.definition import Game
from hitpool_rules.game.formulas import evaluate
from hitpool_rules.numbers import numbers_of
from hitpool_rules.state import Creature, DamagePart

_Cover = tuple[Defense, list[str | None]]
"""A defence, and those of a hit's types that it covers."""


def defenses_of(creature: Creature, game: Game, with_hidden: bool = True) -> list[Defense]:
    """Its own and those that its statuses grant. Of two alike, the higher counts."""
    granted = [
        defense
        for status in creature.statuses
        if (rule := game.status_rule(status.name)) and rule.grants
        if status.is_active and (with_hidden or not status.hidden)
        for defense in rule.grants
    ]
    if not granted:
        return list(creature.defenses)
    ranked = sorted((*granted, *creature.defenses), key=lambda defense: defense.value or limits.POINTS)
    return list({defense.key: defense for defense in ranked}.values())


def _multiplied(amount: int, by: float, round: Rounding) -> int:
    exact = amount * by
    if round == "up":
        return ceil(exact)
    return max(1, int(exact)) if round == "down_to_one" and exact else int(exact)


class Working:
    """One hit on one creature, as it goes through the steps."""

    def __init__(
        self, parts: Iterable[DamagePart], creature: Creature, game: Game, ignore: Collection[str] = ()
    ) -> None:
        self.amounts: dict[str | None, int] = {}
        """By type."""
        for part in parts:
            self.amounts[part.type] = self.amounts.get(part.type, 0) + part.amount
        self.used: list[Defense] = []
        """The defences that have changed it."""
        self._creature, self._game = creature, game
        self._bearing: dict[DefenseKind, list[_Cover]] = {}
        """By kind, the defences that bear on this hit."""
        for defense in defenses_of(creature, game):
            covered = game.damage.covered_by(defense.to, self.amounts)
            if covered and not (ignore and defense.key in ignore):
                self._bearing.setdefault(defense.kind, []).append((defense, covered))

    @property
    def total(self) -> int:
        return min(sum(self.amounts.values()), limits.POINTS)

    def go_through(self, steps: Iterable[DamageStep], scale: float = 1) -> "Working":
        for step in steps:
            if isinstance(step, ScaleStep):
                if scale != 1:
                    self.amounts = {
                        type: _multiplied(n, scale, step.round) for type, n in self.amounts.items()
                    }
            elif isinstance(step, ArmorStep):
                armor = evaluate(step.amount, numbers_of(self._creature, self._game))
                self._take_off(max(0, armor), list(self.amounts))
            elif step.defense not in self._bearing:
                continue
            elif isinstance(step, MultiplyStep):
                self._multiply(step)
            elif isinstance(step, AddStep):
                self._add(step)
            else:
                self._subtract(step)
        return self

    def _multiply(self, step: MultiplyStep) -> None:
        # Where a kind of defence may have a value, one that has is left to the step that uses it.
        may_be_flat = self._game.damage.value_needs[step.defense] == "optional"
        cancelling = self._bearing.get(step.cancelled_by, ()) if step.cancelled_by else ()
        settled = {type for _, types in cancelling for type in types}
        for defense, types in self._bearing[step.defense]:
            if may_be_flat and defense.value:
                continue
            for type in types:
                if type in settled:
                    continue
                settled.add(type)
                before = self.amounts[type]
                self.amounts[type] = _multiplied(before, step.by, step.round)
                if self.amounts[type] != before and defense not in self.used:
                    self.used.append(defense)

    def _flat(self, step: FlatStep) -> list[_Cover]:
        """The highest first, each with the types against which it has anything to work on."""
        found = [
            (defense, left)
            for defense, types in self._bearing[step.defense]
            if defense.value and (left := [type for type in types if self.amounts[type]])
        ]
        found.sort(key=lambda cover: -(cover[0].value or 0))
        return found[:1] if step.stacking == "highest" else found

    def _add(self, step: AddStep) -> None:
        for defense, types in self._flat(step):
            largest = max(types, key=self.amounts.__getitem__)
            self.amounts[largest] += defense.value or 0
            self.used.append(defense)

    def _subtract(self, step: SubtractStep) -> None:
        found = self._flat(step)
        for defense, types in found if step.stacking == "highest" else self._best_pairing(found):
            self._take_off(defense.value or 0, types)
            self.used.append(defense)

    def _best_pairing(self, covers: Sequence[_Cover]) -> Sequence[_Cover]:
        """Pairs defences with types, none of either used twice, so as to save the most."""
        bit_of = {type: 1 << place for place, type in enumerate(self.amounts)}
        # For each set of types that are paired, as bits, the most that can be saved on them, and how.
        best: dict[int, tuple[int, tuple[_Cover, ...]]] = {0: (0, ())}
        for defense, types in covers:
            options = [(type, bit_of[type], min(defense.value or 0, self.amounts[type])) for type in types]
            for paired, (saved, pairs) in list(best.items()):
                for type, bit, more in options:
                    if paired & bit:
                        continue
                    if (rival := best.get(paired | bit)) is None or saved + more > rival[0]:
                        best[paired | bit] = (saved + more, (*pairs, (defense, [type])))
        return max(best.values(), key=lambda found: found[0])[1]

    def _take_off(self, points: int, types: Iterable[str | None]) -> None:
        for type in types:
            taken = min(points, self.amounts[type])
            self.amounts[type] -= taken
            points -= taken
