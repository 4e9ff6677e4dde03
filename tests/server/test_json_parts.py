import json
from collections import deque

import pytest

from hitpool_server import json_parts
from hitpool_server.backup import file, reading

EVERY_KIND = {"é\\": [-1.5e-10, '𠀀"]},\\' * 9, {"a": [None, {}]}, [], 10**40], "none": [], "last": 12}


def split(text, step, most_parts=100, most_bytes=10_000):
    pieces = deque(text[start : start + step] for start in range(0, len(text), step))
    return {
        name: list(map(json.loads, part)) if isinstance(part, list) else json.loads(part)
        for name, part in json_parts.split(pieces, most_parts, most_bytes).items()
    }


@pytest.mark.parametrize("layout", [{"indent": 2}, {"ensure_ascii": False, "separators": (",", ":")}])
def test_the_parts_are_the_same_wherever_the_pieces_end_and_no_start_of_it_passes(layout):
    text = json.dumps(EVERY_KIND, **layout).encode()
    for step in range(1, len(text) + 1):
        assert split(text, step) == EVERY_KIND
        with pytest.raises(json_parts.Malformed):
            split(text[: step - 1], 7)


@pytest.mark.parametrize(
    "text", [b"[]", b"{1:2}", b'{"a":[1,]}', b'{"a":1}x', b'{"a" 1}', b'{"\xff":1}', b'{"a":' + b"[" * 9999]
)
def test_what_is_not_one_object_is_malformed(text):
    with pytest.raises(json_parts.Malformed):
        split(text, 5000)


@pytest.mark.parametrize("step", [1, 1000])
def test_the_limits_are_exact(step):
    text = json.dumps({"a": [1, "x" * 98]}).encode()
    assert split(text, step, most_parts=3, most_bytes=100)
    for most_parts, most_bytes in ((2, 100), (3, 99), (3, 9)):
        with pytest.raises(json_parts.Oversized):
            split(text, step, most_parts, most_bytes)


def test_an_item_has_the_same_checksum_a_field_at_a_time(monkeypatch):
    deep = {"𠀀": 2.0, "\uffff": {}, "b\n": {"z": {"y": 1, "x": 2}, "a": "{"}}
    items = [json.dumps(EVERY_KIND | {"deep": deep}, indent=1).encode()]
    whole = reading.checksum_of(items)
    monkeypatch.setattr(file, "PIECE_BYTES", 0)
    assert reading.checksum_of(items) == whole
