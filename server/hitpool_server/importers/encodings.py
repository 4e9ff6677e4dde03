"""Bytes as text.

Unicode can be recognised for certain, so it is tried first. An older encoding has to be guessed, so its name
is returned for the GM to see.
"""

import codecs
import re
from contextlib import suppress
from itertools import pairwise

from hitpool_server.importers.job import Unreadable

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# A short list of names is too little text for charset_normalizer's statistics. So the encodings that Western
# spreadsheets write are tried before it.
_WESTERN = {"cp1252": "Windows-1252", "mac_roman": "Mac Roman", "cp850": "DOS 850"}
_SAMPLE_BYTES = 65_536
_BINARY = re.compile("[\x00-\x08\x0e-\x19]")
_FOREIGN_WORD = re.compile(r"[a-zA-Z]{0,2}[^\x00-\x7f]+[a-zA-Z]{0,2}")
_PUNCTUATION = "‘’“”«»–—…•·×½¼¾°®©™€£§¿¡´\xa0\xad"


def decode(data: bytes) -> tuple[str, str | None]:
    """The text, and the encoding's name if it had to be judged."""
    written, judged = _decode(data)
    written = written.lstrip("\ufeff").rstrip("\x00\x1a")
    if len(_BINARY.findall(written, 0, _SAMPLE_BYTES)) * 100 > min(len(written), _SAMPLE_BYTES):
        raise _not_text()
    return written, judged


def _decode(data: bytes) -> tuple[str, str | None]:
    if wide := _wide_encoding(data):
        try:
            return data.decode(wide), None
        except UnicodeError:
            raise _not_text() from None
    with suppress(UnicodeError):
        return data.decode(), None
    data = data.removeprefix(codecs.BOM_UTF8)
    for encoding, name in _WESTERN.items():
        with suppress(UnicodeError):
            written = "".join(_line(line, encoding) for line in data.splitlines(keepends=True))
            if _reads_as_words(written[:_SAMPLE_BYTES]):
                return written, name

    from charset_normalizer import from_bytes  # slow to import, and seldom needed

    if (best := from_bytes(data).best()) is None:
        raise _not_text()
    return str(best), best.encoding


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:200]
    for offset, encoding in enumerate(("utf-16-be", "utf-16-le")):
        if start[offset::2].count(0) * 4 > len(start):
            return encoding
    return None


def _line(line: bytes, encoding: str) -> str:
    """Try UTF-8 on each line first, since a file that two programs wrote to may mix encodings."""
    try:
        return line.decode()
    except UnicodeError:
        return line.decode(encoding)


def _reads_as_words(written: str) -> bool:
    """The wrong encoding shows as "GoŸl" or "Gr„fin". One odd word in ten is allowed, as some are real."""
    words = _FOREIGN_WORD.findall(written)
    return sum(map(_garbled, words)) * 10 <= len(words)


def _garbled(word: str) -> bool:
    odd = [letter for letter in word if not letter.isascii() and letter not in _PUNCTUATION]
    return (
        len(odd) > 3
        or not all(letter.isalpha() and letter not in "ˆƒ" for letter in odd)
        or any(one.islower() and other.isupper() and other in odd for one, other in pairwise(word))
    )


def _not_text() -> Unreadable:
    return Unreadable("That is not a table or a tracker's export. Give a CSV, xlsx or JSON file.")
