"""CSV, TSV and pasted cells. A stray quote spoils its own row, and never swallows those below it."""

import csv
import io
import re
from collections import Counter

from hitpool_server.importers.job import Oversize
from hitpool_server.importers.tables import HEADER_WITHIN_ROWS, Grid, find_header
from hitpool_server.protocol.frames import UPLOAD_BYTES

_DELIMITERS = "\t;,|"
_DECLARED = re.compile(r'"?sep=([^\r\n"])"?[\t;, ]*(\r\n?|\n)', re.IGNORECASE)
_SAMPLE_CHARACTERS = 32_768
_LINES = 1_100_000  # a little over a spreadsheet's rows, since one may save every empty row too
_STRAY_QUOTE = 'It has a " that is never closed. Close it, or take it out.'

csv.field_size_limit(UPLOAD_BYTES)


def split(written: str) -> Grid:
    if declared := _DECLARED.match(written):
        return _split(written[declared.end() :], declared[1])
    sample = written.lstrip()[:_SAMPLE_CHARACTERS]
    return _split(written, max(_DELIMITERS, key=lambda delimiter: _fit(_split(sample, delimiter))))


def _fit(grid: Grid) -> tuple[int, int]:
    """Scores a delimiter: first by the header fields that it reveals, then by the rows of equal width."""
    widths = Counter(len(row) for row in grid.rows[:HEADER_WITHIN_ROWS] if len(row) > 1)
    return find_header(grid.rows)[0], max(widths.values(), default=0)


def _split(written: str, delimiter: str) -> Grid:
    lines = io.StringIO(written, newline="").readlines()
    if len(lines) > _LINES:
        raise Oversize(f"That file has more than {_LINES:,} lines. Import a part of it at a time.")
    rows: list[list[str]] = []
    damaged: dict[int, str] = {}
    done = 0
    while done < len(lines):
        start = done
        rest = map(lines.__getitem__, range(start, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=delimiter != " ", strict=True)
        try:
            for row in reader:
                rows.append(row)
                done = start + reader.line_num
        except csv.Error:
            line = lines[done].rstrip("\r\n")
            if line.count('"') % 2:
                damaged[len(rows)] = _STRAY_QUOTE
            rows.append(_loosely(line, delimiter))
            done += 1
    return Grid(rows, delimiter, damaged)


def _loosely(line: str, delimiter: str) -> list[str]:
    """Quotes wrap a cell only if they hold all of it, so `"Mad" Tom` keeps its own."""
    mark = re.escape(delimiter)
    found = re.findall(rf'(?: *"((?:[^"]|"")*)" *|([^{mark}]*)){mark}', line + delimiter)
    return [quoted.replace('""', '"') or bare for quoted, bare in found]
