"""The parts of a dice expression.

Each kind of node answers the same four questions: how it is spelled, which dice it rolls from left to
right, the least and the most that it can come to, and what it comes to on one throw.
"""

import operator
from collections.abc import Callable, Iterator

from msgspec import Struct

_ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}

Faces = Iterator[tuple[int, int]]
"""The dice of one throw that no node has used yet, each as its index in the throw and its face."""


class Outcome(Struct, frozen=True):
    """What a node came to, which may be below 0, and the indexes of the dice that it didn't keep."""

    value: int
    dropped: tuple[int, ...] = ()


class Number(Struct, frozen=True):
    value: int

    def text(self) -> str:
        return str(self.value)

    def dice(self) -> tuple[int, ...]:
        return ()

    def bounds(self) -> tuple[int, int]:
        return self.value, self.value

    def evaluate(self, faces: Faces) -> Outcome:
        return Outcome(self.value)


class DiceGroup(Struct, frozen=True):
    """`count` dice of one size, of which the `keep` highest, or lowest, are added up."""

    count: int
    sides: int
    keep: int
    lowest: bool = False

    def text(self) -> str:
        rolled = f"{self.count}d{self.sides}"
        if self.keep == self.count:
            return rolled
        return f"{rolled}{'kl' if self.lowest else 'kh'}{self.keep}"

    def dice(self) -> tuple[int, ...]:
        return (self.sides,) * self.count

    def bounds(self) -> tuple[int, int]:
        return self.keep, self.keep * self.sides

    def evaluate(self, faces: Faces) -> Outcome:
        face_at = dict(next(faces) for _ in range(self.count))
        # The sort is stable, so of two equal faces the earlier one is kept.
        ranked = sorted(face_at, key=lambda index: face_at[index], reverse=not self.lowest)
        kept, dropped = ranked[: self.keep], ranked[self.keep :]
        return Outcome(sum(face_at[index] for index in kept), tuple(sorted(dropped)))


class Brackets(Struct, frozen=True):
    """Brackets stay in the tree so that it is spelled with the ones that were typed."""

    inner: "Node"

    def text(self) -> str:
        return f"({self.inner.text()})"

    def dice(self) -> tuple[int, ...]:
        return self.inner.dice()

    def bounds(self) -> tuple[int, int]:
        return self.inner.bounds()

    def evaluate(self, faces: Faces) -> Outcome:
        return self.inner.evaluate(faces)


class Operation(Struct, frozen=True):
    """Two nodes joined by +, -, * or /. Division rounds down, and the bounds of a divisor exclude 0."""

    left: "Node"
    sign: str
    right: "Node"

    def text(self) -> str:
        return f"{self.left.text()}{self.sign}{self.right.text()}"

    def dice(self) -> tuple[int, ...]:
        return self.left.dice() + self.right.dice()

    def bounds(self) -> tuple[int, int]:
        # With one side held still, each operation only rises or only falls with the other side. So the
        # extremes are among the four pairs of the two sides' own extremes.
        lefts, rights = self.left.bounds(), self.right.bounds()
        results = [_ARITHMETIC[self.sign](left, right) for left in lefts for right in rights]
        return min(results), max(results)

    def evaluate(self, faces: Faces) -> Outcome:
        left = self.left.evaluate(faces)
        right = self.right.evaluate(faces)
        return Outcome(_ARITHMETIC[self.sign](left.value, right.value), left.dropped + right.dropped)


Node = Number | DiceGroup | Brackets | Operation
