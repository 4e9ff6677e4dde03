"""Names for enemies that arrive, so that no two of an encounter have the same one."""

from collections.abc import Iterable

from hitpool_rules import limits


class NamesInUse:
    """In any letter case."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._taken: set[str] = set()
        self._highest: dict[str, int] = {}
        """By stem."""
        for name in names:
            self.add(name)

    def add(self, name: str) -> None:
        self._taken.add(name := name.casefold())
        stem, number = _stem_and_number(name)
        if number > self._highest.get(stem, 0):
            self._highest[stem] = number

    def numbered(self, name: str, count: int) -> list[str]:
        """Names for `count` newcomers, going on from the highest number that this name has."""
        if name.casefold() in self._taken:
            name, _ = _stem_and_number(name)
        elif count == 1 and _stem_and_number(name)[0] != name:
            return [name]  # the GM has numbered it
        stem = name[: limits.NAME_CHARACTERS - len(" 10000")].rstrip()
        highest = max(self._highest.get(each.casefold(), 0) for each in (name, stem))
        if count == 1 and not highest:
            return [name]
        return [f"{stem} {number}" for number in range(highest + 1, highest + 1 + count)]


def numbered(name: str, count: int, names_in_use: Iterable[str]) -> list[str]:
    return NamesInUse(names_in_use).numbered(name, count)


def stem_of(name: str) -> str:
    """What kind of enemy it is, as far as the table can tell: "Ghoul" for "Ghoul 2"."""
    return _stem_and_number(name)[0]


def _stem_and_number(name: str) -> tuple[str, int]:
    """A name with no number is the first of its kind."""
    stem, _, number = name.rpartition(" ")
    is_numbered = stem and number.isascii() and number.isdigit() and len(number) <= 4
    return (stem, int(number)) if is_numbered else (name, 1)
