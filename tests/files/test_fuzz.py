"""Any file is refused with a reason, or gives rows that the rules accept."""

import json
from contextlib import suppress

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from hitpool_rules.commands import Import
from hitpool_rules.decide import decide, seats
from hitpool_server.importers.job import Unreadable
from tests.files.samples import BLOCK, HERO, TABLE, read, text, workbook
from tests.support.table import Table

SAMPLES = [text().encode(), text().encode("utf-16"), workbook(TABLE), json.dumps([BLOCK, HERO]).encode()]
HEADERS = ["kind", "count", "level", "role", "cm", "hp", "max hp", "temp hp", "worth", "durability"]
WORDS = [
    "",
    "hunter",
    "monster",
    "elite",
    "0",
    "3",
    "19",
    "-1",
    "1/2",
    "5/9",
    "9/0",
    "1e9",
    "1,000",
    "²",
    "٣",
    "NaN",
]
KEYS = [
    "Name",
    "HP",
    "Value",
    "Player",
    "StatBlock",
    "Combatants",
    "Creatures.a",
    "name",
    "type",
    "system",
    "health",
    "max",
]
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from([*WORDS, "\ud800"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=4),
    max_leaves=8,
)


def check(file):
    with suppress(Unreadable):
        if ready := [found["row"] for found in read(file)["rows"] if "needs" not in found]:
            t, command = Table(), msgspec.convert({"id": "1", "rows": ready}, Import)
            added = t.apply(decide(t.state, seats.actor_of(t.state.members["gm"]), command, t.chance))
            assert len(added["creatures"]) == sum(row["count"] for row in ready)


@given(st.sampled_from(SAMPLES), st.integers(0, 6000), st.integers(0, 4), st.binary(max_size=4))
@settings(max_examples=300)
def test_damaged_files(sample, place, lost, noise):
    place %= len(sample)
    check(sample[:place] + noise + sample[place + lost :])


@given(st.dictionaries(st.sampled_from(HEADERS), st.sampled_from(WORDS) | st.text(max_size=4), min_size=1))
@settings(max_examples=400)
def test_any_cells(cells):
    check(text([["name", *cells], ["Rat", *cells.values()]], ";"))


@given(st.dictionaries(st.sampled_from(KEYS), JSON, max_size=4))
@settings(max_examples=200)
def test_any_json(value):
    check(value)
