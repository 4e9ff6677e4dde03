"""Everything that a program can be written against, as plain data.

At a release, `python -m tests.compatibility.names > tests/compatibility/released.json` records it.
"""

import inspect
import json
import re
from pathlib import Path

import hitpool_client
import hitpool_rules
from hitpool_server.app import ROUTE_TABLES
from hitpool_server.cli import main
from hitpool_server.protocol import schema

SDK = Path(__file__).parents[2] / "clients/sdk/index.ts"


def public_names():
    flags = [
        f"{name} {flag}"
        for name, command in main.commands.items()
        for param in command.params
        for flag in param.opts
    ]
    exports = re.findall(
        r"\w+", " ".join(re.findall(r"export (?:type )?\{(.*?)\}", SDK.read_text("utf-8"), re.S))
    )
    definitions = schema.build()["$defs"]
    return {
        "routes": sorted(f"{route.method} {route.path}" for table in ROUTE_TABLES for route in table),
        "flags": sorted(flags),
        "python": sorted(name for package in (hitpool_rules, hitpool_client) for name in _python(package)),
        "typescript": sorted(set(exports) - {"type"}),
        "shapes": {name: _shape(each) for name, each in definitions.items() if "properties" in each},
        "sent_by_server": sent_by_server(definitions),
    }


def sent_by_server(definitions):
    """The shapes that clients read. One that is not known to be part of a request counts as an answer."""
    bodies = [name for name, each in definitions.items() if each.get("description", "").startswith("To `")]
    requests = _reachable(definitions, ["ClientFrame", "Command", "Import", *bodies])
    # An answer may hold a shape that requests hold too, as a preview of an import holds rows.
    answers = _reachable(definitions, definitions.keys() - requests)
    return sorted(name for name in answers if "properties" in definitions[name])


def _reachable(definitions, roots):
    found, waiting = set(), list(roots)
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            waiting += re.findall(r"#/\$defs/(\w+)", json.dumps(definitions[name]))
    return found


def _python(package):
    for name in package.__all__:
        yield f"{package.__name__}.{name}"
        value = getattr(package, name)
        home = value.__name__ if inspect.ismodule(value) else value.__module__
        for inner, member in vars(value).items():
            if not inner.startswith("_") and getattr(member, "__module__", None) == home:
                yield f"{package.__name__}.{name}.{inner}"


def _shape(definition):
    fields, required = definition["properties"], definition.get("required", [])
    return {
        "fields": {name: sorted(_types(field)) for name, field in fields.items()},
        "required": sorted(required),
        "optional": sorted(fields.keys() - required),
        "sent_by_clients": definition.get("additionalProperties") is False,
    }


def _types(field):
    if "anyOf" in field:
        return [type for option in field["anyOf"] for type in _types(option)]
    if "enum" in field:
        return list(map(json.dumps, field["enum"]))
    if inner := field.get("items") or field.get("additionalProperties"):
        return [f"{field['type']} of {type}" for type in _types(inner)]
    return [field.get("type") or field.get("$ref", "any").rpartition("/")[2]]


def missing(released, now, path="", only_in_requests=()):
    """Whatever of `released` is gone from `now`, and any field that clients would newly have to send."""
    if isinstance(released, dict):
        if released.get("sent_by_clients"):
            yield from (
                f"{path} now requires {name}" for name in set(now["required"]) - set(released["required"])
            )
        if path.removeprefix("/shapes/") in only_in_requests:
            released = released | {"required": []}  # a field that clients had to send may become optional
        if "shapes" in released:
            only_in_requests = released["shapes"].keys() - released["sent_by_server"]
        for key, value in released.items():
            inner = f"{path}/{key}"
            yield from missing(value, now[key], inner, only_in_requests) if key in now else [inner]
    elif isinstance(released, list):
        yield from (f"{path}: {name}" for name in released if name not in now)


def unexpected(released, now):
    """Each value or type that the server could newly send in a released field.

    An old client ignores a field or a frame that it doesn't know. But it switches on the fields that it does
    know, and has no case for a new member of an enum or a union.
    """
    for shape in released["sent_by_server"]:
        fields_now = now["shapes"].get(shape, {}).get("fields", {})
        for field, known in released["shapes"][shape]["fields"].items():
            yield from (f"{shape}.{field}: {each}" for each in fields_now.get(field, []) if each not in known)


if __name__ == "__main__":
    print(json.dumps(public_names(), indent=1))
