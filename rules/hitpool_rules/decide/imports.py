"""Rows from a file, added by the same rules as typing each in. A running fight is never touched."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from hitpool_rules.bestiary import sheets
from hitpool_rules.bestiary.entries import Entry
from hitpool_rules.commands import AddHorrors, AddHunter, AddMonsters, CreateEncounter, Import, Result, Row
from hitpool_rules.decide import builder, encounters, entries, party
from hitpool_rules.decide.roster import Roster
from hitpool_rules.draft import Draft
from hitpool_rules.errors import Refusal
from hitpool_rules.numbering import numbered, stem_of
from hitpool_rules.state import Mode, Vital

_MODES: dict[str, Mode] = {"horror": "budget", "monster": "collective"}


def import_rows(draft: Draft, command: Import) -> Result:
    party.require_space(draft, sum(row.count for row in command.rows if _is_made(row, command)))
    homes = _make_encounters(draft, command)
    rosters = {home: Roster(draft, id) for home, id in homes.items()}
    ids: list[str] = []
    kinds = Counter(_kind_of(row) for row in command.rows if _is_made(row, command))
    for number, (row, named) in enumerate(zip(command.rows, _with_twins_numbered(command.rows), strict=True)):
        with _about(row):
            entry = None
            if row.kind != "hunter":
                # "Imp 1" and "Imp 2" of a fight are one kind, but "Model 7" alone keeps its number.
                is_twin = _is_made(row, command) and kinds[_kind_of(row)] > 1
                of_kind = replace(row, name=stem_of(row.name)) if is_twin else row
                entry = _save(draft, command, of_kind, f"{draft.action}-{number}")
            if _is_made(row, command):
                ids += _add(draft, command.id, named, rosters.get((row.encounter, row.kind)), entry)
    _tell(draft, ids, len(command.rows))
    return Result(
        creatures=ids, encounter=next(iter(homes.values()), None), entries=list(draft.bestiary.puts) or None
    )


def _is_made(row: Row, command: Import) -> bool:
    return command.into == "encounter" or row.kind == "hunter" or bool(row.encounter)


def _kind_of(row: Row) -> tuple[object, ...]:
    return stem_of(row.name), row.level, row.max_hp, row.worth


@contextmanager
def _about(row: Row) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(refusal.code, f"{row.name}: {refusal.message}") from None


def _make_encounters(draft: Draft, command: Import) -> dict[tuple[str, str], str]:
    """Their ids, by the name of the file's fight and the kind of enemy."""
    needed = {(row.encounter, row.kind) for row in command.rows if _is_made(row, command)}
    homes = {}
    for fight in dict.fromkeys(row.encounter for row in command.rows):
        for kind, mode in _MODES.items():
            if (fight, kind) in needed:
                name = fight.strip() or command.name or "Imported encounter"
                made = encounters.create(draft, CreateEncounter(id=command.id, name=name, mode=mode))
                homes[fight, kind] = made.encounter or ""
    return homes


def _save(draft: Draft, command: Import, row: Row, new_id: str) -> str | None:
    """The id of the row's entry. An import replaces none, and adds none that the bestiary already has."""
    if row.kind == "monster" and row.worth is None:
        raise Refusal("invalid", "A monster needs a worth. Type one in.")
    sheet = sheets.checked(sheets.of_row(row), draft.game)
    if id := entries.same_entry(draft, sheet):
        return id
    try:
        draft.bestiary.save(new_id, Entry(sheet, command.source.strip()))
    except Refusal:
        # The bestiary is full. That loses nothing if the enemy is made, and has no text to keep.
        if not _is_made(row, command) or sheet.traits or sheet.actions:
            raise
        return None
    return new_id


def _tell(draft: Draft, ids: Sequence[str], rows: int) -> None:
    draft.table_line = None
    if not ids:
        new = len(draft.bestiary.puts)
        had = f", which had the other {rows - new:,}" if new < rows else ""
        draft.tell_gm(f"Imported {new:,} {'entry' if new == 1 else 'entries'} into the bestiary{had}")
        draft.undoable = False
        return
    draft.tell_about(
        draft.creatures(ids),
        lambda told: f"Imported {told[0].name if len(told) == 1 else f'{len(told)} creatures'}",
    )


def _with_twins_numbered(rows: Sequence[Row]) -> list[Row]:
    """Two rows of one name become "Rat 1" and "Rat 2", as one row with a count of two does.

    Each is called "Rat 1" here, and takes the next free number as it is added. Hidden rows are not counted,
    or the number would tell the table of them.
    """
    visible = (row for row in rows if row.kind == "horror" and not row.hidden)
    rows_called = Counter((row.encounter, row.name.casefold()) for row in visible)

    def is_twin(row: Row) -> bool:
        alone = row.kind == "horror" and row.count == 1 and stem_of(row.name) == row.name
        return alone and rows_called[row.encounter, row.name.casefold()] > 1

    return [replace(row, name=numbered(row.name, 2, ())[0]) if is_twin(row) else row for row in rows]


def _add(draft: Draft, id: str, row: Row, roster: Roster | None, entry: str | None) -> list[str]:
    """`roster` is that of the row's encounter, and a Hunter has none."""
    shared: dict[str, Any] = {"id": id, "name": row.name, "pace_bonus": row.pace_bonus, "notes": row.notes}
    stat_block: dict[str, Any] = {"max_hp": row.max_hp, "hp": row.hp}
    stat_block |= {"stats": row.stats, "defenses": row.defenses, "counters": row.counters}
    if roster is None:
        added = _add_hunters(draft, row, shared | stat_block)
    else:
        shared |= {"encounter": roster.encounter, "count": row.count, "hidden": row.hidden, "entry": entry}
        if row.kind == "monster":
            monsters = AddMonsters(**shared, worth=row.worth, boss=row.boss, card=row.card or None)
            return builder.make_monsters(draft, monsters, roster).creatures or []
        shared |= {"squad": row.squad and row.count > 1, "dying_rules": row.dying_rules}
        horrors = AddHorrors(**shared, **stat_block, level=row.level, role=row.role, cm=row.cm)
        added = builder.make_horrors(draft, horrors, None, roster).creatures or []
    for creature in draft.creatures(added):
        if row.temp_hp and isinstance(creature, Vital) and creature.max_hp:
            draft.edit(creature, temp_hp=row.temp_hp)
    return added


def _add_hunters(draft: Draft, row: Row, shared: dict[str, Any]) -> list[str]:
    if row.max_hp is None and row.durability is None:
        raise Refusal("invalid", f"The file has no maximum {draft.game.words.hp}. Type one in.")
    level = f"{row.level:g}" if isinstance(row.level, float) else row.level or 1
    hunter = AddHunter(**shared, level=level, durability=row.durability or 0)
    return [party.add_hunter(draft, hunter).creature or "" for _ in range(row.count)]
