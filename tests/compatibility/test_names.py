"""Released names only ever grow. `released.json` is their record: add to it, and never take from it."""

import json

import pytest

from hitpool_server.protocol import schema
from tests.compatibility.names import RECORD, add_to_record, missing, public_names, unexpected

RELEASED = json.loads(RECORD.read_text("utf-8"))


def test_no_released_name_is_removed_or_changed():
    assert list(missing(RELEASED, public_names())) == []


def test_the_server_sends_no_value_that_a_released_client_cannot_know():
    assert list(unexpected(RELEASED, public_names())) == []


@pytest.mark.parametrize(
    "harm",
    [
        lambda names: names["shapes"].pop("Heal"),
        lambda names: names["shapes"]["Damage"]["fields"].pop("scale"),
        lambda names: names["shapes"]["Damage"]["fields"]["amount"].remove("string"),
        lambda names: names["shapes"]["Damage"]["optional"].remove("scale"),
        lambda names: names["shapes"]["Damage"]["required"].append("new_field"),
        lambda names: names["shapes"]["Ack"]["required"].remove("action"),
        lambda names: names["shapes"]["SeatStatus"]["required"].remove("status"),
        lambda names: names["shapes"]["SetRole"]["fields"]["role"].remove('"gm"'),
        lambda names: names["routes"].remove("GET /healthz"),
        lambda names: names["flags"].remove("serve --redis"),
    ],
)
def test_the_check_notices(harm):
    names = public_names()
    harm(names)
    assert list(missing(RELEASED, names))


@pytest.fixture
def definitions(monkeypatch):
    """The schema's definitions, for a test to change before the check reads them."""
    built = schema.build()
    monkeypatch.setattr(schema, "build", lambda: built)
    return built["$defs"]


@pytest.mark.parametrize(
    ("shape", "field"),
    [
        ("HorrorView", "kind"),
        ("HunterView", "band"),
        ("GmHorrorView", "role"),
        ("You", "role"),
        ("EncounterView", "mode"),
        ("GmEncounterView", "status"),
        ("HitView", "waiting_for"),
        ("Line", "waiting_for"),
        ("Error", "code"),
        ("Settings", "enemy_hp"),
        ("SeatStatus", "status"),
        ("Row", "kind"),
    ],
)
def test_the_check_notices_a_new_value_from_the_server(definitions, shape, field):
    definitions[shape]["properties"][field]["enum"].append("new")
    assert list(unexpected(RELEASED, public_names())) == [f'{shape}.{field}: "new"']


@pytest.mark.parametrize("view", ["TableView", "GmView"])
def test_the_check_notices_a_new_kind_of_creature(definitions, view):
    definitions["TrapView"] = {"properties": {"kind": {"enum": ["trap"]}}}
    creature = definitions[view]["properties"]["creatures"]["additionalProperties"]
    creature["anyOf"].append({"$ref": "#/$defs/TrapView"})
    assert list(unexpected(RELEASED, public_names())) == [f"{view}.creatures: object of TrapView"]


def test_new_commands_frames_fields_and_values_from_clients_are_allowed(definitions):
    definitions["SettleLink"]["properties"]["keep"]["enum"].append("new")
    definitions["HunterView"]["properties"]["mood"] = {"enum": ["calm", "afraid"]}
    for union, name in (("Command", "Flee"), ("ServerFrame", "Notice")):
        definitions[name] = {"properties": {"type": {"enum": [name.lower()]}}}
        definitions[union]["anyOf"].append({"$ref": f"#/$defs/{name}"})
    names = public_names()
    assert [*missing(RELEASED, names), *unexpected(RELEASED, names)] == []


def test_recording_adds_todays_names_and_keeps_every_released_one(tmp_path):
    record, now = tmp_path / "released.json", public_names()
    record.write_text(json.dumps(RELEASED))
    add_to_record(record, now)
    recorded = json.loads(record.read_text())
    assert [*missing(RELEASED, recorded), *missing(recorded, now), *unexpected(recorded, now)] == []
    for kind, name in {
        "cli_commands": "game check",
        "variables": "serve HITPOOL_ROOM_MIB",
        "metrics": "hitpool_actions",
        "games": "dnd5e",
        "python": "hitpool_client.Connection.view",
        "typescript": "Api.createRoom",
        "game_file": "Game",
    }.items():
        assert name in recorded[kind]
    assert "hitpool_client.connect(patience)" in recorded["python"]
    assert "Batch" in recorded["unions"]["Command"]


@pytest.mark.parametrize(
    "harm",
    [
        lambda names: names["routes"].remove("GET /healthz"),
        lambda names: names["shapes"]["You"]["fields"]["role"].append('"new"'),
    ],
)
def test_a_broken_promise_is_not_recorded(tmp_path, harm):
    record, now = tmp_path / "released.json", public_names()
    record.write_text(json.dumps(RELEASED))
    harm(now)
    with pytest.raises(SystemExit, match="break a promise"):
        add_to_record(record, now)
    assert json.loads(record.read_text()) == RELEASED
