"""Everything that a program can be written against, as plain data.

At a release, `python -m tests.compatibility.names` adds it to `released.json`. It never takes a name out.
"""

import inspect
import json
import re
import sys
from functools import cache
from pathlib import Path

import click

import hitpool_client
import hitpool_rules
from hitpool_server import metrics
from hitpool_server.app import ROUTE_TABLES
from hitpool_server.cli import main
from hitpool_server.protocol import game_schema, schema

RECORD = Path(__file__).parent / "released.json"
SDK = Path(__file__).parents[2] / "clients/sdk"
GAMES = Path(hitpool_rules.__file__).parent / "games"


def public_names():
    definitions = schema.build()["$defs"]
    commands = dict(_commands(main))
    params = [(name, param) for name, command in commands.items() for param in command.params]
    return {
        "routes": sorted(f"{route.method} {route.path}" for table in ROUTE_TABLES for route in table),
        "cli_commands": sorted(commands),
        "flags": sorted(
            f"{name} {flag}" for name, param in params for flag in param.opts + param.secondary_opts
        ),
        "variables": sorted(f"{name} {param.envvar}" for name, param in params if param.envvar),
        "metrics": sorted(
            each.name for each in metrics.REGISTRY.collect() if each.name.startswith("hitpool")
        ),
        "games": sorted(path.stem for path in GAMES.glob("*.toml")),
        "python": sorted({name for package in (hitpool_rules, hitpool_client) for name in _python(package)}),
        "typescript": sorted(_typescript()),
        "shapes": _shapes(definitions),
        "unions": {name: sorted(_types(each)) for name, each in definitions.items() if "anyOf" in each},
        "sent_by_server": sent_by_server(definitions),
        "game_file": _game_file(),
    }


def _commands(group, prefix=""):
    for name, command in group.commands.items():
        yield prefix + name, command
        if isinstance(command, click.Group):
            yield from _commands(command, f"{prefix}{name} ")


@cache
def _game_file():
    whole = game_schema.build()
    return _shapes(whole["$defs"] | {"Game": whole})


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
    """Each by the path that it is imported from."""
    for name in package.__all__:
        yield from _python_names(f"{package.__name__}.{name}", getattr(package, name))


def _python_names(path, value):
    """The name itself, and a module's definitions, a class's members or a function's parameters."""
    yield path
    if inspect.ismodule(value):
        for name, member in vars(value).items():
            if not name.startswith("_") and getattr(member, "__module__", None) == value.__name__:
                yield from _python_names(f"{path}.{name}", member)
    elif inspect.isclass(value):
        # What `__init__` assigns is an attribute too.
        assigned = re.findall(r"self\.(\w+)(?::.*)? = ", _source_of(vars(value).get("__init__")))
        for name, member in (dict.fromkeys([*assigned, *value.__annotations__]) | dict(vars(value))).items():
            if not name.startswith("_"):
                yield from _python_names(f"{path}.{name}", member)
    elif inspect.isfunction(value):
        for name, parameter in inspect.signature(value).parameters.items():
            if name != "self" and parameter.kind in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
                yield f"{path}({name})"


def _source_of(function):
    return inspect.getsource(function) if function else ""


def _typescript():
    """The SDK's exports, with the members of its classes and interfaces. Its protocol types are `shapes`."""
    index = (SDK / "index.ts").read_text("utf-8")
    for names, module in re.findall(r'export (?:type )?\{([^}]*)\} from "(.*?)"', index):
        source = (SDK / f"{module}.ts").read_text("utf-8")
        for name in set(re.findall(r"\w+", names)) - {"type"}:
            yield name
            for body in re.findall(rf"^export (?:class|interface) {name}\b.*?^\}}", source, re.S | re.M):
                members = re.findall(r"^  (?:(?:async|get|readonly) )?(\w+)\??[(<:]", body, re.M)
                members += re.findall(r"^    readonly (\w+)", body, re.M)  # declared by a constructor
                yield from {f"{name}.{member}" for member in members}


def _shapes(definitions):
    return {name: _shape(each) for name, each in definitions.items() if "properties" in each}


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


def joined(released, now):
    """All that is in either."""
    if isinstance(released, dict):
        return now | {key: joined(value, now.get(key, value)) for key, value in released.items()}
    return sorted({*released, *now}) if isinstance(released, list) else released


def add_to_record(path, now):
    released = json.loads(path.read_text("utf-8"))
    # Once recorded, a broken promise would look like one that was kept.
    if broken := [*missing(released, now), *unexpected(released, now)]:
        sys.exit("Nothing was recorded, since these break a promise:\n" + "\n".join(broken))
    path.write_text(json.dumps(joined(released, now), indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    add_to_record(RECORD, public_names())
