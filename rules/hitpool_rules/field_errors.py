"""Says in plain words what is wrong with a field, calling it what the pages' forms do.

The field's path goes in the refusal's `field`, for programs. A message never shows it, nor a type's name.
"""

import re

import msgspec

from hitpool_rules.errors import Refusal
from hitpool_rules.game.words import Words, capitalised

_QUOTED_CHARACTERS = 60  # a message may quote the input, which can be of any length
# msgspec ends a message with the place, as in "Expected `int` <= 8 - at `$.rolls[1]`".
_PROBLEM_AND_PATH = re.compile(r"(.*) - at (?:`key` in )?`\$\.?(.*)`", re.DOTALL)
MISSING_FIELD = re.compile(r"Object missing required field `(\w+)`")
UNKNOWN_FIELD = re.compile(r"Object contains unknown field `(.*)`", re.DOTALL)

# A field that is not here is called by its own name, as "Amount" is.
_LABELS = {
    "action": "The action to undo",
    "card": "Class card",
    "cm": "CM",
    "commands": "The list of changes",
    "count": "How many",
    "creatures": "The list of creatures",
    "dc": "DC",
    "id": "The id",
    "notes": "Private notes",
    "roll": "The die",
    "rolls": "The list of dice",
    "rows": "The list of rows",
    "targets": "The list of targets",
    "text": "Announcement",
    "to_level": "Level",
    "token_id": "The device",
}
_ITEM_LABELS = {
    "commands": "Each change",
    "counters": "Each counter",
    "creatures": "Each creature",
    "defenses": "Each defence",
    "rolls": "Each die",
    "rows": "Each row",
    "scale": "Each scale",
    "shares": "Each share",
    "stats": "Each stat",
    "targets": "Each target",
}
_KINDS = {
    "int": "a whole number",
    "float": "a number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "a set of named fields",
}


class FieldError(ValueError):
    """For a shape's own checks, which know the field that they are about. The message is a whole sentence."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


def problem_and_path(error: msgspec.ValidationError) -> tuple[str, str]:
    located = _PROBLEM_AND_PATH.fullmatch(str(error))
    return (located[1], located[2]) if located else (str(error), "")


def refusal_for(error: msgspec.ValidationError, words: Words | None = None) -> Refusal:
    """`words` are those of the room's game, if the request is for a room."""
    problem, path = problem_and_path(error)
    if isinstance(cause := error.__cause__, FieldError):
        return Refusal("invalid", str(cause), _inside(path, cause.field))
    if missing := MISSING_FIELD.fullmatch(problem):
        return Refusal("invalid", f"{label_of(missing[1], words)} is missing.", _inside(path, missing[1]))
    if unknown := UNKNOWN_FIELD.fullmatch(problem):
        name = unknown[1][:_QUOTED_CHARACTERS]
        return Refusal(
            "invalid", f"There is no field called “{name}”. Check its spelling.", _inside(path, name)
        )
    if path == "type":
        return Refusal("invalid", "This server has no such command. Check its spelling.", path)
    return Refusal("invalid", f"{label_of(path, words)} {requirement(problem)}.", path or None)


def _inside(path: str, field: str) -> str:
    return f"{path}.{field}" if path else field


def label_of(path: str, words: Words | None = None) -> str:
    """Such as "Maximum HP" for `rows[3].max_hp`, and "Each die" for `rolls[1]`."""
    last_field = path.replace("[...]", "[]").rpartition(".")[2]
    name, bracket, _ = last_field.partition("[")
    if not name:
        return "What was sent"
    label = (_LABELS | _game_labels(words)).get(name, name.replace("_", " ").capitalize())
    return _ITEM_LABELS.get(name, f"Each of “{label}”") if bracket else label


def _game_labels(words: Words | None) -> dict[str, str]:
    hp, initiative = (words.hp, words.initiative) if words else ("HP", "initiative")
    return {
        "hp": capitalised(hp),
        "max_hp": f"Maximum {hp}",
        "temp_hp": f"Temporary {hp}",
        "pace": capitalised(initiative),
        "pace_bonus": f"{capitalised(initiative)} bonus",
    }


def requirement(problem: str) -> str:
    if bound := re.fullmatch(r"Expected `\w+` (<=|>=) (-?\d+)", problem):
        return f"must be {int(bound[2]):,} or {'less' if bound[1] == '<=' else 'more'}"
    if length := re.fullmatch(r"Expected `(\w+)` of length (<=|>=) (\d+)", problem):
        if length[2] == ">=":
            return "can't be empty"
        things = "characters" if length[1] == "str" else "entries. Take fewer at a time"
        return f"can have at most {int(length[3]):,} {things}"
    if expected := re.match(r"Expected `([\w |]+)`", problem):
        kinds = [_KINDS[kind] for kind in expected[1].split(" | ") if kind in _KINDS]
        return f"must be {' or '.join(kinds)}"
    if value := re.fullmatch(r"Invalid (?:enum )?value (.*)", problem, re.DOTALL):
        return f"can't be {value[1][:_QUOTED_CHARACTERS]}. Pick one of its choices"
    return "is out of range"
