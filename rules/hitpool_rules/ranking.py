"""A sorted list of ids in which a few can change places without the rest being looked at."""

from bisect import bisect_left
from collections.abc import Iterable
from typing import Self

from msgspec import Struct

Key = tuple[int, ...]
"""No two ids have the same one. Where a key is None, the id is not in the list."""


class Ranking(Struct, frozen=True):
    ids: list[str]
    keys: list[Key]

    @classmethod
    def of(cls, keyed: Iterable[tuple[str, Key | None]]) -> Self:
        ids = {key: id for id, key in keyed if key is not None}
        keys = sorted(ids)
        return cls([ids[key] for key in keys], keys)

    def with_moved(self, moves: Iterable[tuple[str, Key | None, Key | None]]) -> Self:
        """Each move is an id, the key that it has here, and its new key."""
        moves = [(id, old, new) for id, old, new in moves if old != new]
        if not moves:
            return self
        ids, keys = self.ids.copy(), self.keys.copy()
        for id, old, new in moves:
            if old is not None:
                index = bisect_left(keys, old)
                del ids[index], keys[index]
            if new is not None:
                index = bisect_left(keys, new)
                ids.insert(index, id)
                keys.insert(index, new)
        return type(self)(ids, keys)

    def without(self, keys: Iterable[Key | None]) -> list[str]:
        """A copy of the ids, less those that have these keys."""
        ids = self.ids.copy()
        for key in sorted((key for key in keys if key is not None), reverse=True):
            del ids[bisect_left(self.keys, key)]
        return ids
