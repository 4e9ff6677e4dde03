"""Finds entries from a few typed letters."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches

from msgspec import Struct

from hitpool_rules.bestiary.entries import Catalog, Heading, search_key
from hitpool_rules.game.definition import Mode

_PLURALS = {"ves": ("f", "fe", "ve"), "ies": ("y", "ie"), "es": ("e", ""), "s": ("",)}
_GUESSED = 1.5  # added to a rank: "ghos" is the start of a name before it is the plural of "gho"
_MOST_WORDS_RESPELLED = 4


class Query(Struct, frozen=True):
    text: str = ""
    level: str | None = None
    mode: Mode | None = None
    """Only what an encounter of this mode can take."""
    source: str | None = None

    def allows(self, heading: Heading) -> bool:
        return (
            self.level in (None, heading.level)
            and self.source in (None, heading.source)
            and self.mode in (None, "collective" if heading.is_collective else "budget")
        )


def search(saved: Catalog, shipped: Catalog, query: Query) -> list[str]:
    """The ids of all that match, the best first. With no text, that is all of them by name."""
    headings = shipped.headings | saved.headings
    if query != Query(query.text):
        headings = {id: heading for id, heading in headings.items() if query.allows(heading)}
    names = {id: heading.name for id, heading in headings.items()}
    if not (typed := search_key(query.text)):
        return sorted(names, key=names.__getitem__)
    ranks: dict[str, float] = {}
    for singular in _singulars(typed):
        penalty = 0 if singular == typed else _GUESSED
        for id, rank in _ranked(headings, singular):
            ranks[id] = min(rank + penalty, ranks.get(id, rank + penalty))
    ranks = (
        ranks
        or dict.fromkeys(_with_letters_missed(names, typed), 0)
        or dict(_ranked(headings, _respelled(typed, names.values())))
    )
    # The last sort counts most. One sort by all four would be a long call, in which no other thread runs.
    ids = sorted(ranks)
    ids.sort(key=lambda id: headings[id].place)
    ids.sort(key=lambda id: id not in saved.bodies)  # of two that match equally, the GM's own is the likelier
    ids.sort(key=ranks.__getitem__)
    return ids


def _singulars(typed: str) -> list[str]:
    """The text itself, and what it may be the plural of."""
    for plural, endings in _PLURALS.items():
        if typed.endswith(plural) and len(typed.split()[-1]) > len(plural) + 1:
            return [typed, *(typed.removesuffix(plural) + ending for ending in endings)]
    return [typed]


def _respelled(typed: str, names: Iterable[str]) -> str:
    """Each word as the most similar one in any name, so that "gobiln" gives "goblin"."""
    known = set(" ".join(names).split())

    def respell(word: str) -> str:
        alike = [each for each in known if each[0] == word[0] and abs(len(each) - len(word)) <= 1]
        return next(iter(get_close_matches(word, alike, n=1, cutoff=0.8)), word)

    return " ".join(map(respell, typed.split()[:_MOST_WORDS_RESPELLED]))


def _ranked(headings: Mapping[str, Heading], typed: str) -> Iterable[tuple[str, int]]:
    """From 0: the whole name, its start, the starts of its words, parts of them, and the creature's type."""
    words = set(typed.split())
    for word in words:
        headings = {
            id: each for id, each in headings.items() if word in each.name or word in each.creature_type
        }
    starts = [f" {word}" for word in words]
    for id, heading in headings.items():
        if heading.name.startswith(typed):
            yield id, 0 if heading.name == typed else 1
        elif all(map(f" {heading.name}".__contains__, starts)):
            yield id, 2
        else:
            yield id, 3 if all(map(heading.name.__contains__, words)) else 4


def _with_letters_missed(names: Mapping[str, str], typed: str) -> Iterable[str]:
    """Names that start with the first letter and hold the rest in order, as "goblin" does for "gobln"."""
    first, rest = typed[0], typed[1:].replace(" ", "")
    pattern = re.compile(first + "".join(f"[^{letter}]*+{letter}" for letter in rest))
    return (id for id, name in names.items() if pattern.match(name))
