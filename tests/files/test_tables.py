import datetime
import io
import zipfile

import openpyxl
import pytest

from hitpool_server.importers.job import Oversize, Unreadable
from tests.files.samples import ROWS, TABLE, read, repacked, rows, text, workbook

AS_PEOPLE_SAVE_IT = {
    "clean": text(),
    "semicolons": text(delimiter=";"),
    "pasted cells": text(delimiter="\t"),
    "sep line": "sep=|\n" + text(delimiter="|"),
    "BOM": text().encode("utf-8-sig"),
    "UTF-16": text(delimiter="\t").encode("utf-16"),
    "Windows-1252": text().encode("cp1252"),
    "untidy headers": text([[" NAME", "count ", "LeVeL", " role ", "Hit  Points"], *TABLE[1:]]),
    "title and empty rows": text([["The crypt"], [], TABLE[0], [""] * 5, *TABLE[1:], []]),
    "extra columns": text([[*row, '"a, b\nc"' if n else "Notes"] for n, row in enumerate(TABLE)]),
    "decimal commas": text(delimiter=";").replace("1/4", "0,25").replace("26", "26,0"),
    "from a chat": f"```csv\n{text()}```\n",
    "xlsx": workbook([["The crypt"], [], *TABLE]),
}


@pytest.mark.parametrize("how", AS_PEOPLE_SAVE_IT)
def test_a_file_as_people_save_it_reads_like_a_clean_one(how):
    assert rows(AS_PEOPLE_SAVE_IT[how]) == ROWS


@pytest.mark.parametrize(
    ("written", "level"),
    [("1/4", "1/4"), ("0.25", "1/4"), ("0,25", "1/4"), ("¼", "1/4"), ("1/2 (100 XP)", "1/2")],
)
def test_the_ways_to_write_a_level(written, level):
    assert rows(f"name;cr;hp\nRat;{written};5")[0]["level"] == level


@pytest.mark.parametrize(
    "file",
    [
        "name,level,hp\nRat,02-Jan,5",
        "name,level,hp\nRat,1/2/2026,5",
        workbook([["name", "level", "hp"], ["Rat", datetime.date(2026, 1, 2), 5]]),
    ],
    ids=["short", "long", "xlsx"],
)
def test_a_level_that_became_a_date_is_told_so(file):
    (skipped,) = read(file)["skipped"]
    assert (skipped["where"], "is a date" in skipped["reason"]) == ("row 2", True)


def test_hp_beside_its_dice_and_a_rating_past_our_levels():
    assert rows("name,cr,hp\nTitan,30,150 (20d10 + 40)") == [
        {"name": "Titan", "kind": "horror", "count": 1, "max_hp": 150}
    ]


@pytest.mark.parametrize(
    ("hp", "cause"),
    [
        ("", "no HP"),
        ("NA", "no HP"),
        ("0", "no HP"),
        ("2d6", "dice"),
        ("1.234", "decimal"),
        ("lots", "not a number"),
    ],
)
def test_hp_is_never_invented(hp, cause):
    preview = read(f"name;hp\nRat;{hp}\nBat;2")
    assert [found["row"]["name"] for found in preview["rows"]] == ["Bat"]
    assert (preview["skipped"][0]["where"], cause in preview["skipped"][0]["reason"]) == ("row 2", True)


def test_namesakes_both_arrive_and_each_in_the_party_answers_for_one():
    found = read("name,kind,hp\nSam,hunter,9\nSam,hunter,12", party=["sam"])["rows"]
    assert [(each["row"]["max_hp"], each.get("present")) for each in found] == [(9, True), (12, None)]


def test_a_stray_quote_spoils_only_its_own_row():
    preview = read('name,hp\n"Rat,5\nBat,2')
    assert ([each["where"] for each in preview["rows"]], preview["skipped"][0]["where"]) == (
        ["row 3"],
        "row 2",
    )


def test_columns_that_are_not_recognised_can_be_mapped():
    file = "Wer,Leben\nRatte,5"
    assert "Choose the one that holds names" in read(file)["problem"]
    assert (
        rows(file, mapping={"name": "Wer", "max_hp": "B"})[0].items()
        >= {"name": "Ratte", "max_hp": 5}.items()
    )


def test_a_second_sheet_is_mentioned_and_can_be_chosen():
    book = workbook([["name", "hp"], ["Rat", 5]], TABLE)
    assert "One sheet is read at a time" in read(book)["skipped"][0]["reason"]
    assert rows(book, sheet=1) == ROWS


def test_a_small_workbook_that_unpacks_or_spans_too_much_is_refused():
    with zipfile.ZipFile(bomb := io.BytesIO(workbook(TABLE)), "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", b" " * 21 * 2**20)
    vast = openpyxl.Workbook()
    vast.active["A1"] = vast.active["XFD1048576"] = 1
    vast.save(corners := io.BytesIO())
    far = b'<row r="1048576">' + b"<c/>" * 16_000 + b"<c><v>1</v></c></row></sheetData>"
    for file in (bomb.getvalue(), corners.getvalue(), repacked(workbook(TABLE), b"</sheetData>", far)):
        with pytest.raises(Oversize):
            read(file)


def test_a_formula_saved_without_its_result_is_not_read_as_empty():
    (skipped,) = read(workbook([["name", "count", "hp"], ["Rat", "=1+2", 5]]))["skipped"]
    assert "“=1+2” is not a number" in skipped["reason"]


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (b"", "nothing in that file"),
        (b"%PDF-1.7", "document"),
        (workbook(TABLE)[:900], "damaged"),
        (b'{"hitpool_backup": 1}', "Restore it instead"),
        (b'{"Name": "Og', "cut short"),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else None,
)
def test_what_cannot_be_read_is_told_why(file, cause):
    with pytest.raises(Unreadable, match=cause):
        read(file)
