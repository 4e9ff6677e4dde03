import re
from typing import get_args

import pytest
from msgspec.structs import fields

from hitpool_rules.commands import AnyCommand
from hitpool_rules.errors import Refusal


@pytest.mark.parametrize(
    ("type", "given", "message", "field"),
    [
        ("add_hunter", {"name": "A", "rolls": [1, 12]}, "Each die must be 8 or less.", "rolls[1]"),
        ("add_hunter", {"name": "A", "max_hp": 0}, "Maximum HP must be 1 or more.", "max_hp"),
        ("add_hunter", {"name": "A", "hp": 1.5}, "HP must be a whole number.", "hp"),
        (
            "add_hunter",
            {"name": "A", "notes": "x" * 2001},
            "Private notes can have at most 2,000 characters.",
            "notes",
        ),
        (
            "add_hunter",
            {"name": "A", "method": "guess"},
            "Method can't be 'guess'. Pick one of its choices.",
            "method",
        ),
        ("add_hunter", {"name": "A" * 81}, "That is too long. Keep it to 80 characters.", "name"),
        ("add_hunter", {}, "Name is missing.", "name"),
        ("announce", {"text": " "}, "Type something to announce.", "text"),
        ("heal", {"targets": [], "amount": 1}, "The list of targets can't be empty.", "targets"),
        (
            "heal",
            {"targets": ["a", "a"], "amount": 1},
            "The same one is listed twice. List each once.",
            "targets",
        ),
        ("allocate", {"encounter": "e", "shares": {"a": -1}}, "Each share must be 0 or more.", "shares[...]"),
        ("create_encounter", {"name": "A", "pool": {"hp": -1}}, "HP must be 0 or more.", "pool.hp"),
        (
            "roll_dice",
            {"dice": "2d"},
            "The number of sides is missing after 'd'. Write a number, or dice like 2d6+3.",
            "dice",
        ),
    ],
)
def test_a_field_is_named_as_the_form_names_it_and_its_path_is_apart(t, type, given, message, field):
    refusal = t.refusal(type, **given)
    assert (refusal.message, refusal.field) == (message, field)


@pytest.mark.parametrize("shape", get_args(AnyCommand), ids=lambda shape: shape.__name__)
def test_no_message_shows_a_path_or_the_name_of_a_type(t, shape):
    refused = 0
    for field in fields(shape):
        for wrong in (None, True, -(10**9), 10**30, 0.5, "", "x" * 3000, [], [[]], [{}], {"a": []}):
            try:
                t.send(shape.__struct_config__.tag, **{field.name: wrong})
            except Refusal as refusal:
                refused += 1
                said = re.sub("“.*”|'.*'", "", refusal.message)
                assert not re.search(r"[`$_\[]|\b(int|str|bool|float|array|object|null|enum)\b", said), said
    assert refused
