"""Splits a large JSON object into parts that can be decoded one by one.

No other thread runs during a call to msgspec, so decoding a whole upload would hold up every room.
"""

import codecs
import json
import re
from collections import deque
from collections.abc import Iterator

import msgspec

Parts = dict[str, bytes | list[bytes]]
"""Each field's JSON, or for a list that of each item."""

_SPACE = re.compile(r"[ \t\n\r]*")
_LOOKAHEAD = 32  # a number, a word or an escape that is cut off is shorter than this
# This only finds where a value ends. The hook is Python, so other threads can run after each object.
_skip_value = json.JSONDecoder(object_pairs_hook=lambda _: None).raw_decode


class Malformed(ValueError):
    """It is not one whole JSON object."""


class Oversized(ValueError):
    """It has too many parts, or one that is too large."""


def split(pieces: deque[bytes], most_parts: int, most_part_bytes: int) -> Parts:
    """Empties `pieces` as it goes, so that the text is never in memory twice."""
    return _Splitter(pieces, most_parts, most_part_bytes).whole_object()


class _Splitter:
    def __init__(self, pieces: deque[bytes], most_parts: int, most_part_bytes: int) -> None:
        self._pieces = pieces
        self._parts_left = most_parts
        self._most_part_bytes = most_part_bytes
        # As Latin-1 each byte is one character. JSON's punctuation is ASCII, so it is found all the same.
        self._text = pieces.popleft().removeprefix(codecs.BOM_UTF8).decode("latin-1") if pieces else ""
        self._at = 0

    def whole_object(self) -> Parts:
        parts: Parts = {}
        for _ in self._between("{", "}"):
            name = self._name()
            self._expect(":")
            is_list = self._peek() == "["
            value = [self._value() for _ in self._between("[", "]")] if is_list else self._value()
            parts[name] = value
        if self._peek():
            raise Malformed("there is more after its end")
        return parts

    def _name(self) -> str:
        try:
            return msgspec.json.decode(self._value(), type=str)
        except (msgspec.MsgspecError, UnicodeError):
            raise Malformed("a field has no proper name") from None

    def _between(self, opening: str, closing: str) -> Iterator[None]:
        """Stops at the start of each member, for the caller to read it."""
        self._expect(opening)
        if self._peek() != closing:
            yield
            while self._peek() == ",":
                self._at += 1
                yield
        self._expect(closing)

    def _expect(self, mark: str) -> None:
        if self._peek() != mark:
            raise Malformed(f"a “{mark}” is missing")
        self._at += 1

    def _peek(self) -> str:
        """Moves past any space, and returns the next character, or nothing at the end."""
        while True:
            space = _SPACE.match(self._text, self._at)
            assert space
            self._at = space.end()
            if self._at < len(self._text) or not self._pieces:
                return self._text[self._at : self._at + 1]
            self._read_more()

    def _value(self) -> bytes:
        self._parts_left -= 1
        if self._parts_left < 0:
            raise Oversized
        self._peek()
        while (end := self._end_of_value()) is None:
            if len(self._text) - self._at > self._most_part_bytes + _LOOKAHEAD:
                raise Oversized
            self._read_more()
        start, self._at = self._at, end
        if end - start > self._most_part_bytes:
            raise Oversized
        return self._text[start:end].encode("latin-1")

    def _end_of_value(self) -> int | None:
        """None if it may go on in the next piece."""
        near_end = len(self._text) - _LOOKAHEAD
        try:
            _, end = _skip_value(self._text, self._at)
        except json.JSONDecodeError as error:
            if self._pieces and (error.pos > near_end or error.msg.startswith("Unterminated string")):
                return None
            raise Malformed("it has a mistake in it, or was cut short") from None
        except (ValueError, RecursionError):
            raise Malformed("a number is too long, or lists are nested too deeply") from None
        return None if self._pieces and end > near_end else end

    def _read_more(self) -> None:
        """Doubles what is unread, so that a long value is not scanned again for every piece."""
        unread = self._text[self._at :]
        more = bytearray(self._pieces.popleft())
        while self._pieces and len(more) < min(len(unread), self._most_part_bytes - len(unread)):
            more += self._pieces.popleft()
        self._text, self._at = unread + more.decode("latin-1"), 0
