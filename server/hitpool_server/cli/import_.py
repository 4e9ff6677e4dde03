"""`hitpool import`. The file is read on this machine, and a room gets all of its creatures, or none."""

import asyncio
import hashlib
import json
import secrets
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, get_args

import click

from hitpool_server.cli.game import shipped
from hitpool_server.cli.seat import LINK_VARIABLE, connected, game_of, timeout_option
from hitpool_server.cli.terminal import Exit, Failure, remark, say, say_json

if TYPE_CHECKING:
    from hitpool_client import Connection
    from hitpool_rules.views.reference import GameReference

Json = dict[str, Any]

_PRINTED = (
    *("name", "kind", "count", "level", "role", "cm", "max_hp", "hp", "worth", "durability"),
    *("hidden", "boss", "pace_bonus", "stats", "defenses", "counters", "notes"),
    *("creature_type", "hp_dice", "squad", "dying_rules", "card", "traits", "actions", "encounter"),
)
_WORDS = {
    "level": "{level} {}",
    "role": "{}",
    "cm": "CM {}",
    "max_hp": "maximum {hp} {}",
    "hp": "{hp} {}",
    "temp_hp": "temporary {hp} {}",
    "worth": "worth {}",
    "durability": "Durability {}",
    "hidden": "hidden",
    "boss": "boss",
    "squad": "squad",
    "encounter": "in “{}”",
}
# A long request holds up the room, and a large one the store.
_ROWS_PER_REQUEST = 200
_BYTES_PER_REQUEST = 500_000
_KINDS = {
    "character": "hunter",
    "enemy": "horror",
    "monster": "monster",
    "hunter": "hunter",
    "horror": "horror",
}


@click.command("import")
@click.argument("file", type=click.File("rb"))
@click.argument("link", required=False, envvar=LINK_VARIABLE)
@click.option("--dry-run", is_flag=True, help="Show what the file holds, with no server.")
@click.option("--game", metavar="ID", default="obscured", show_default=True, help="A dry run's game.")
@click.option("--json", "as_json", is_flag=True, help="Print the rows, or the server's ack, as JSON.")
@click.option("--name", help="The name of the new encounter.")
@click.option(
    "--bestiary", is_flag=True, help="Keep enemies in the bestiary alone, but for the file's fights."
)
@click.option("--column", "columns", multiple=True, metavar="FIELD=HEADER", help="Choose a field's column.")
@click.option("--sheet", metavar="NAME", help="Choose a workbook's sheet.")
@click.option("--encoding", metavar="NAME", help="Such as windows-1250, if the guess garbles names.")
@click.option(
    "--kind", type=click.Choice(list(_KINDS)), help="For rows that don't say. A monster has a worth."
)
@click.option("--budget", is_flag=True, help="In Obscured, enemies with a level draw on the budget.")
@click.option("--id", help="Names this import, so that sending it again cannot count twice.")
@timeout_option
def import_(
    file: BinaryIO,
    link: str | None,
    dry_run: bool,
    game: str,
    as_json: bool,
    name: str | None,
    bestiary: bool,
    columns: tuple[str, ...],
    sheet: str | None,
    encoding: str | None,
    kind: str | None,
    budget: bool,
    id: str | None,
    timeout: float,
) -> None:
    """Bring a party, an encounter or a bestiary in from a file.

    FILE is a table (CSV, TSV or xlsx), or an export of a tracker, bestiary or character; - is standard input.
    LINK is a GM's link, by default HITPOOL_LINK. Characters who are already in the party are left out.
    Exit codes are as for `hitpool send`.

    \b
      hitpool import crypt.xlsx --dry-run
      hitpool import monsters.json --bestiary
      hitpool import party.csv --kind character --column name=Who --column max_hp=C
    """
    # Imported here so that the other commands, and --help, start quickly.
    from hitpool_rules import limits
    from hitpool_rules.views.reference import reference
    from hitpool_server.protocol.frames import UPLOAD_BYTES

    choices = {
        "mapping": dict(map(_column, columns)),
        "sheet": sheet,
        "encoding": encoding,
        "kind": kind and _KINDS[kind],
    }
    data = file.read(UPLOAD_BYTES + 1)

    def read(party: list[str], game: "GameReference") -> Json:
        if budget and "budget" not in game.mechanics:
            raise Failure(Exit.USAGE, f"{game.name} has no budget to draw on. Leave out --budget.")
        return _preview(data, choices | {"party": party, "game": game}, budget)

    if dry_run:
        chosen = reference(shipped(game))
        _show(read([], chosen), chosen, as_json)
    else:
        command = {"id": id or secrets.token_hex(8)} | ({} if name is None else {"name": name})
        if (path := Path(getattr(file, "name", ""))).is_file():  # standard input has no name worth keeping
            command["source"] = path.name[: limits.NAME_CHARACTERS]
        if bestiary:
            command["into"] = "bestiary"
        asyncio.run(_import(link, timeout, read, command, as_json))


def _column(choice: str) -> tuple[str, str | None]:
    from hitpool_server.protocol.bodies import ImportField

    field, equals, header = choice.partition("=")
    if not equals or field not in get_args(ImportField):
        fields = ", ".join(get_args(ImportField))
        raise Failure(Exit.USAGE, f"Write --column as FIELD=HEADER, where FIELD is one of {fields}.")
    return field, header or None


def _preview(data: bytes, choices: Json, budget: bool) -> Json:
    import msgspec

    from hitpool_server.importers import worker
    from hitpool_server.importers.job import Choices, Unreadable

    try:
        preview: Json = msgspec.json.decode(worker.preview(data, msgspec.convert(choices, Choices)))
    except Unreadable as error:
        raise Failure(Exit.REFUSED, str(error)) from None
    if problem := preview.get("problem"):
        raise Failure(Exit.REFUSED, f"{problem} See --column and --sheet in `hitpool import --help`.")
    if budget:
        for found in preview["rows"]:
            _draw_on_budget(found)
    return preview


def _draw_on_budget(found: Json) -> None:
    if found["row"]["kind"] != "horror":
        return
    if "level" not in found["row"]:
        found["note"] = "It has no level, so it keeps the file's HP."
        return
    found["row"] = {"role": "group"} | {k: v for k, v in found["row"].items() if not k.endswith("hp")}
    found["row"].pop("squad", None)  # a squad's members need HP of their own
    found.pop("needs", None)


def _show(preview: Json, game: "GameReference", as_json: bool) -> None:
    if as_json:
        rows = [{key: f["row"][key] for key in _PRINTED if key in f["row"]} for f in preview["rows"]]
        say_json({"rows": rows, "skipped": preview["skipped"]})
    else:
        mapping = [f"{field}={preview['columns'][column]}" for field, column in preview["mapping"].items()]
        sheet = [f"sheet {preview['sheets'][preview['sheet']]}"] if "sheet" in preview else []
        say(", ".join([preview["format"], *sheet, *mapping]))
        for found in preview["rows"]:
            row = found["row"]
            say(f"{found['where']}: {row['count']} × {row['name']} ({_facts(row, game)})")
        _tell_skipped(preview, say)
    _tell_notes(preview, game)


def _facts(row: Json, game: "GameReference") -> str:
    from hitpool_server.importers.rows import kind_name

    level = game.words.enemy_level if row["kind"] == "horror" else "level"
    facts = [
        words.format(row[key], level=level, hp=game.words.hp) for key, words in _WORDS.items() if key in row
    ]
    return ", ".join([kind_name(row["kind"], game.words), *facts])


def _need(found: Json, game: "GameReference") -> str:
    return f"maximum {game.words.hp}" if found["needs"] == "max_hp" else "worth"


def _tell_skipped(preview: Json, tell: Callable[[str], None]) -> None:
    for skipped in preview["skipped"]:
        tell(f"Skipped {skipped['where']}. {skipped['reason']}")


def _tell_notes(preview: Json, game: "GameReference") -> None:
    if not (encoding := preview.get("encoding", "utf")).startswith("utf"):
        remark(f"Read as {encoding}. If names look wrong, give another with --encoding.")
    for found in preview["rows"]:
        notes = [found["note"]] if "note" in found else []
        if found.get("present"):
            notes = ["Already in the party, so left out."]
        elif "needs" in found:
            notes.append(f"The file gives no {_need(found, game)}.")
        if notes:
            remark(f"{found['row']['name']} ({found['where']}): {' '.join(notes)}")


async def _import(
    link: str | None,
    seconds: float,
    read: Callable[[list[str], "GameReference"], Json],
    command: Json,
    as_json: bool,
) -> None:
    async with connected(link, seconds) as room:
        party = [room.view["creatures"][hunter]["name"] for hunter in room.view["room"]["party"]]
        game = await game_of(room)
        preview = await asyncio.to_thread(read, party, game)
        _tell_skipped(preview, remark)
        _tell_notes(preview, game)
        if preview.get("is_bestiary"):
            command = command | {"into": "bestiary"}
        rows = _rows_to_send(preview, command, game)
        if not rows and not any(found.get("present") for found in preview["rows"]):
            raise Failure(Exit.REFUSED, "No row can be imported.")
        if not rows:
            (remark if as_json else say)("Nobody new, so nothing was imported.")
            return
        ack = await _send(room, command, rows, seconds)
    if as_json:
        say_json(ack)
        return
    if count := len(ack["result"].get("creatures", ())):
        say(f"Imported {count:,} creature{'s' * (count != 1)}.")
    if "into" in command:
        new = len(ack["result"].get("entries", ()))
        say(f"The bestiary has {new:,} new {'entry' if new == 1 else 'entries'}.")


def _is_made(row: Json, command: Json) -> bool:
    """Whether it becomes creatures in the room, and not just an entry of the bestiary."""
    return "into" not in command or row["kind"] == "hunter" or "encounter" in row


def _rows_to_send(preview: Json, command: Json, game: "GameReference") -> list[Json]:
    rows = []
    for found in preview["rows"]:
        if "needs" in found and not _is_made(found["row"], command):
            remark(f"{found['row']['name']} is left out of the bestiary, as it needs a {_need(found, game)}.")
        elif not found.get("present"):
            rows.append(_completed(found, game))
    return rows


def _completed(found: Json, game: "GameReference") -> Json:
    from hitpool_rules import limits

    row: Json = found["row"]
    if (field := found.get("needs")) is None:
        return row
    lack = f"{row['name']} needs a {_need(found, game)}."
    if not sys.stdin.isatty():
        advice = "Add it to the file, or run this in a terminal to be asked."
        raise Failure(Exit.REFUSED, f"Nothing was imported: {lack} {advice}")
    remark(lack)
    allowed = click.IntRange(max(1, row.get("hp", 1)), limits.POINTS)
    return row | {field: click.prompt("Type it", type=allowed, err=True)}


async def _send(room: "Connection", command: Json, rows: list[Json], seconds: float) -> Json:
    """The ack of the first request, with the new entries of them all."""
    from hitpool_client import HitpoolError

    acks: list[Json] = []
    try:
        for request in _requests(command, rows):
            async with asyncio.timeout(seconds):
                acks.append(await room.request("POST", "import", request))
    except (HitpoolError, TimeoutError, asyncio.CancelledError) as error:
        if acks:
            remark(f"A part did arrive, with {len(_new_entries(acks)):,} new entries for the bestiary.")
        if isinstance(error, HitpoolError) and error.code == "limit" and not acks:
            advice = "To import fewer rows, split the file, or pick from it in the GM console."
            raise Failure(Exit.REFUSED, f"Nothing was imported. {error.message} {advice}") from None
        if isinstance(error, HitpoolError) and error.code not in ("unreachable", "unavailable"):
            raise
        advice = f"Import it again with --id {command['id']} and it will count once."
        raise Failure(Exit.UNKNOWN, f"No answer came, so it may have been imported. {advice}") from None
    if entries := _new_entries(acks):
        acks[0]["result"]["entries"] = entries
    return acks[0]


def _new_entries(acks: list[Json]) -> list[str]:
    return [entry for ack in acks for entry in ack["result"].get("entries", ())]


def _requests(command: Json, rows: list[Json]) -> list[Json]:
    """All creatures go in the first, so that one undo takes them back. Entries follow in parts."""
    from hitpool_rules import limits

    made = [row for row in rows if _is_made(row, command)]
    if (count := sum(row["count"] for row in made)) > limits.CREATURES:
        limit = f"That is {count:,} creatures, and a room holds {limits.CREATURES:,}."
        raise Failure(Exit.REFUSED, f"{limit} Use --bestiary, or pick from the file in the GM console.")
    others = [row for row in rows if not _is_made(row, command)]
    return [
        command | {"rows": part, "id": _id_of_part(command["id"], number)}
        for number, part in enumerate(filter(None, [made, *_in_parts(others)]))
    ]


def _in_parts(rows: list[Json]) -> list[list[Json]]:
    """The same rows always give the same parts, so that a second try gets the first's answers."""
    parts: list[list[Json]] = []
    part_bytes = 0
    for row in rows:
        row_bytes = len(json.dumps(row, ensure_ascii=False).encode())
        if not parts or len(parts[-1]) == _ROWS_PER_REQUEST or part_bytes + row_bytes > _BYTES_PER_REQUEST:
            parts.append([])
            part_bytes = 0
        parts[-1].append(row)
        part_bytes += row_bytes
    return parts


def _id_of_part(id: str, number: int) -> str:
    from hitpool_rules import limits

    if number == 0:
        return id
    numbered = f"{id}-{number}"
    # Cutting it short could give two imports' parts one id.
    return (
        numbered if len(numbered) <= limits.ID_CHARACTERS else hashlib.sha256(numbered.encode()).hexdigest()
    )
