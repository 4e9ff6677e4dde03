"""The difference between two versions of an entity, as edits that can be made again or taken back.

An edit names one place in the entity's JSON, so edits to different places never disturb each other. Objects
are compared key by key. So is a list whose items have keys: a list of ids, or of objects that are told apart
by their first field, as statuses are by their name. Of two items with one key, the second is told apart by a
number. Any other value is replaced whole.
"""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import cache
from itertools import compress
from operator import is_not
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import astuple, fields, replace

S = TypeVar("S", bound=Struct)


class Edit(Struct, frozen=True, array_like=True, omit_defaults=True):
    path: tuple[str, ...]
    """A field of the entity, then a key for each step further in."""
    old: Any
    new: Any
    """Like `old`, it is JSON, and None where there is nothing at the path."""
    index: int | None = None
    """Where an item stood before it was taken out of a list, so that it can go back to the same place."""
    new_index: int | None = None
    """With `index`, where it stands afterwards, if it only moved among the others."""


def as_json(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))


def between(before: S, after: S) -> tuple[Edit, ...]:
    edits: list[Edit] = []
    for field in compress(before.__struct_fields__, map(is_not, astuple(before), astuple(after))):
        old, new = getattr(before, field), getattr(after, field)
        if old == new:
            continue
        if type(old) is int and type(new) is int:  # most edits are to HP, and are JSON as they stand
            edits.append(Edit((field,), old, new))
        else:
            edits += _differences((field,), *map(as_json, _without_shared_items(old, new)))
    return tuple(edits)


def _without_shared_items(old: Any, new: Any) -> tuple[Any, Any]:
    """So that one new key of a large dict doesn't cost the JSON of all the others."""
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return old, new
    return (
        {key: item for key, item in old.items() if new.get(key) is not item},
        {key: item for key, item in new.items() if old.get(key) is not item},
    )


def opposite(edits: Sequence[Edit]) -> list[Edit]:
    return [
        Edit(edit.path, edit.new, edit.old, edit.index)
        if edit.new_index is None
        else Edit(edit.path, edit.new, edit.old, edit.new_index, edit.index)
        for edit in edits
    ]


def apply(entity: S, edits: Sequence[Edit]) -> S:
    """Write each edit's new value, whatever is there now. An edit inside something that is gone is skipped.

    Raises `msgspec.ValidationError` if the result is not such an entity.
    """
    changed = {}
    for field, field_edits in _grouped(edits, depth=0).items():
        decoder = _field_decoder(type(entity), field)
        value = _edited(as_json(getattr(entity, field)), field_edits, depth=1)
        changed[field] = decoder.decode(msgspec.json.encode(value))
    return replace(entity, **changed)


def read(entity: Struct, path: Sequence[str]) -> Any:
    """The JSON at this path, or None."""
    value = getattr(entity, path[0], None)
    if isinstance(value, dict) and len(path) == 2:  # such as one Pace of thousands
        return as_json(value.get(path[1]))
    value = as_json(value)
    for key in path[1:]:
        value = (_by_key(value) or {}).get(key)
    return value


def _differences(path: tuple[str, ...], old: Any, new: Any) -> Iterator[Edit]:
    old_items, new_items = _by_key(old), _by_key(new)
    if old_items is None or new_items is None:
        yield Edit(path, old, new)
        return
    is_list = isinstance(old, list)
    moved = _moved(old_items, new_items) if is_list else {}
    for index, (key, item) in enumerate(old_items.items()):
        if key not in new_items:
            yield Edit((*path, key), item, None, index if is_list else None)
        elif key in moved:
            yield Edit((*path, key), item, new_items[key], index, moved[key])
        elif item != new_items[key]:
            yield from _differences((*path, key), item, new_items[key])
    for key, item in new_items.items():
        if key not in old_items:
            yield Edit((*path, key), None, item)


def _moved(old_items: dict[str, Any], new_items: dict[str, Any]) -> dict[str, int]:
    """The new index of each item that has changed places, where the rest keep their order."""
    old_keys = [key for key in old_items if key in new_items]
    new_keys = [key for key in new_items if key in old_items]
    if old_keys == new_keys:
        return {}
    runs = SequenceMatcher(None, old_keys, new_keys, autojunk=False).get_matching_blocks()
    stayed = {key for start, _, length in runs for key in old_keys[start : start + length]}
    return {key: index for index, key in enumerate(new_items) if key in old_items and key not in stayed}


def _edited(value: Any, edits: Sequence[Edit], depth: int) -> Any:
    """`value` is what the first `depth` parts of all these edits' paths lead to."""
    if len(edits[0].path) == depth:
        return edits[0].new
    if (items := _by_key(value)) is None:
        return value
    inserted = {}
    for key, item_edits in _grouped(edits, depth).items():
        item, edit = _edited(items.get(key), item_edits, depth + 1), item_edits[0]
        is_about_item = len(edit.path) == depth + 1
        if item is None:
            items.pop(key, None)
        elif is_about_item and edit.new_index is not None:
            if items.pop(key, None) is not None:
                inserted[edit.new_index] = item
        elif key not in items and edit.index is not None:
            inserted[edit.index] = item
        else:
            items[key] = item
    if isinstance(value, dict):
        return items
    listed = list(items.values())
    for index in sorted(inserted):
        listed.insert(index, inserted[index])
    return listed


def _grouped(edits: Sequence[Edit], depth: int) -> dict[str, list[Edit]]:
    groups: dict[str, list[Edit]] = {}
    for edit in edits:
        groups.setdefault(edit.path[depth], []).append(edit)
    return groups


def _by_key(value: Any) -> dict[str, Any] | None:
    """A copy of the value's items by their keys, or None if it has no such thing."""
    if isinstance(value, dict):
        return dict(value)
    if not isinstance(value, list):
        return None
    items = {}
    repeats: dict[str, int] = {}
    for item in value:
        key = next(iter(item.values()), None) if isinstance(item, dict) else item
        if not isinstance(key, str):
            return None
        if key in items:
            repeats[key] = repeats.get(key, 1) + 1
            key = f"{key}#{repeats[key]}"
        items[key] = item
    return items if len(items) == len(value) else None  # an item's own key may look like a numbered one


@cache
def _field_decoder(kind: type[Struct], name: str) -> msgspec.json.Decoder[Any]:
    for field in fields(kind):
        if field.name == name:
            return msgspec.json.Decoder(field.type)
    raise msgspec.ValidationError(f"A {kind.__name__} has no {name}")
