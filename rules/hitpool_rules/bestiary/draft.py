"""A room's bestiary during one action. As with a `Draft`, what lies underneath is never touched."""

from collections.abc import Iterator
from itertools import chain

from hitpool_rules import limits
from hitpool_rules.bestiary.entries import Entries, Entry, as_json, size_of
from hitpool_rules.errors import Refusal


class BestiaryDraft:
    def __init__(self, saved: Entries, shipped: Entries, most_bytes: int | None = None) -> None:
        """A saved entry with the id of a shipped one stands in for it."""
        self.puts: dict[str, str] = {}
        self.shipped = shipped
        self._saved = saved
        self._most_bytes = min(most_bytes or limits.BESTIARY_BYTES, limits.BESTIARY_BYTES)
        self._written = Entries()
        self._count, self._size = len(saved.bodies), saved.size

    def saved_body(self, id: str) -> str:
        """Empty unless the room itself has that entry."""
        return self.puts.get(id, self._saved.bodies.get(id, ""))

    def find(self, id: str) -> Entry | None:
        return (self._written if id in self.puts else self._saved).get(id) or self.shipped.get(id)

    def entry(self, id: str) -> Entry:
        if (found := self.find(id)) is None:
            raise Refusal("not_found", "The bestiary has no such entry. It may have been deleted.", "entry")
        return found

    def called(self, name: str) -> Iterator[tuple[str, Entry]]:
        layers = (self._written, self._saved, self.shipped)
        for id in dict.fromkeys(chain.from_iterable(layer.ids_called(name) for layer in layers)):
            if entry := self.find(id):
                yield id, entry

    def save(self, id: str, entry: Entry) -> None:
        body, old = as_json(entry), self.saved_body(id)
        limits.require_room(size_of(body), limits.ENTRY_BYTES, "bytes an entry", "Shorten its text.")
        advice = "Delete some entries to make space."
        limits.require_room(self._count + (not old), limits.BESTIARY_ENTRIES, "entries a bestiary", advice)
        if self._size + size_of(body) - size_of(old) > self._most_bytes:
            full = f"The room's bestiary is full, at {self._most_bytes / 1_000_000:.3g} MB."
            raise Refusal("limit", f"{full} Delete some entries, or shorten their text.")
        self._write(id, body)

    def delete(self, id: str) -> None:
        self._write(id, "")

    def _write(self, id: str, body: str) -> None:
        if (old := self.saved_body(id)) != body:
            self._count += bool(body) - bool(old)
            self._size += size_of(body) - size_of(old)
            self.puts[id] = body
            self._written.put({id: body})
