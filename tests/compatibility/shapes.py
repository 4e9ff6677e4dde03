"""Finds the stored shapes that a saved record lacks, by comparing what is in it with the types."""

import sqlite3
from contextlib import closing

from msgspec import Struct, inspect
from msgspec.structs import fields

from hitpool_rules.effects import Effect
from hitpool_rules.game.base import Part
from hitpool_rules.log import Line
from hitpool_rules.state import Entity
from hitpool_server.rooms import codec
from hitpool_server.rooms.history import effects_in


def missing_from(sqlite_file):
    """Each kind of entity, step or value that is nowhere in the file, and each field that is never set."""
    with closing(sqlite3.connect(sqlite_file)) as db:

        def column(name, table):
            return [body for (body,) in db.execute(f"SELECT {name} FROM {table} WHERE {name} NOT NULL")]

        stored = [
            *map(codec.entity, column("body", "entities")),
            *map(codec.line, column("gm_line", "actions")),
            *map(effects_in, column("reversal", "actions")),
        ]
        empty_tables = [table for table in ("bestiary", "devices") if not column("room", table)]
    possible = set()
    _add_possible(inspect.type_info(tuple[Entity, Effect, Line]), possible)
    return sorted(possible - set(_present(stored))) + empty_tables


def _name(shape):
    return f"{shape.__module__.split('.')[1]}.{shape.__name__}"


def _add_possible(info, found):
    match info:
        # The parts of a game are recorded by their names, since no set of rooms could use them all.
        case inspect.StructType(cls=shape) if not issubclass(shape, Part) and _name(shape) not in found:
            found.add(_name(shape))
            for field in info.fields:
                found.add(_field_name(shape, field.name))
                _add_possible(field.type, found)
        case inspect.UnionType(types=inner) | inspect.TupleType(item_types=inner):
            for each in inner:
                _add_possible(each, found)
        case inspect.CollectionType(item_type=each) | inspect.DictType(value_type=each):
            _add_possible(each, found)


def _field_name(shape, field):
    """A field that several kinds inherit is one shape."""
    owner = next(each for each in shape.__mro__ if field in each.__annotations__)
    return f"{_name(owner)}.{field}"


def _present(value):
    match value:
        case Struct() if not isinstance(value, Part):
            yield _name(type(value))
            for field in fields(value):
                inner = getattr(value, field.name)
                if inner != field.default and inner != {}:
                    yield _field_name(type(value), field.name)
                    yield from _present(inner)
        case dict():
            yield from _present(list(value.values()))
        case list() | tuple():
            for each in value:
                yield from _present(each)
