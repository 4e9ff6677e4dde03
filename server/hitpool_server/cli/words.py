"""A command from the words of a command line. Its own field types say which words are text."""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, get_args

from msgspec import inspect

from hitpool_rules.commands import AnyCommand
from hitpool_server.cli.terminal import Exit, Failure

_SHAPES = {shape.__struct_config__.tag: shape for shape in get_args(AnyCommand)}


def command_from(first: str, pairs: Sequence[str]) -> dict[str, Any]:
    """`first` is a command's type, or a whole command in JSON. Each pair is `field=value`."""
    command: dict[str, Any] = _whole(first) if first.lstrip().startswith("{") else {"type": first}
    types = _field_types(command["type"])
    for pair in pairs:
        field, equals, text = pair.partition("=")
        if not (field and equals) or field == "type":
            raise Failure(Exit.USAGE, f"Write '{pair}' as field=value, in quotes if the value has spaces.")
        value = _value(text, types.get(field, ()))
        if field in command:
            if not (isinstance(value, list) and isinstance(command[field], list)):
                raise Failure(Exit.USAGE, f"'{field}' is given twice.")
            value = command[field] + value
        command[field] = value
    return command


def _whole(text: str) -> dict[str, Any]:
    try:
        command: dict[str, Any] = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Failure(Exit.USAGE, f"That is not JSON: {error}.") from None
    if not isinstance(command.get("type"), str):
        raise Failure(Exit.USAGE, 'The JSON needs a type, as in {"type": "rest"}.')
    return command


def _field_types(kind: str) -> dict[str, tuple[inspect.Type, ...]]:
    """The types that each field allows. None are known for a command that only a newer server has."""
    shape = inspect.type_info(_SHAPES[kind]) if kind in _SHAPES else None
    fields = shape.fields if isinstance(shape, inspect.StructType) else ()
    return {field.name: getattr(field.type, "types", (field.type,)) for field in fields}


def _value(text: str, types: Sequence[inspect.Type]) -> object:
    kinds = {type(each) for each in types}
    if kinds - {inspect.NoneType} == {inspect.StrType}:
        return None if text == "null" and inspect.NoneType in kinds else text
    for each in types:
        if isinstance(each, inspect.VarTupleType) and not text.startswith("["):
            return [_value(item.strip(), [each.item_type]) for item in text.split(",") if item.strip()]
    with suppress(ValueError, RecursionError):
        return json.loads(text)
    return text
