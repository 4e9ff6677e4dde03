"""Released names only ever grow. `released.json` is their record: add to it, and never take from it."""

import json
from pathlib import Path

import pytest

from tests.compatibility.names import missing, public_names

RELEASED = json.loads((Path(__file__).parent / "released.json").read_text("utf-8"))


def test_no_released_name_is_removed_or_changed():
    assert list(missing(RELEASED, public_names())) == []


@pytest.mark.parametrize(
    "harm",
    [
        lambda names: names["shapes"].pop("Heal"),
        lambda names: names["shapes"]["Damage"]["fields"].pop("scale"),
        lambda names: names["shapes"]["Damage"]["fields"]["amount"].remove("string"),
        lambda names: names["shapes"]["Damage"]["optional"].remove("scale"),
        lambda names: names["shapes"]["Damage"]["required"].append("new_field"),
        lambda names: names["shapes"]["Ack"]["required"].remove("action"),
        lambda names: names["shapes"]["SetRole"]["fields"]["role"].remove('"gm"'),
        lambda names: names["routes"].remove("GET /healthz"),
        lambda names: names["flags"].remove("serve --redis"),
    ],
)
def test_the_check_notices(harm):
    names = public_names()
    harm(names)
    assert list(missing(RELEASED, names))
