"""Rolling an amount, whether for damage and healing or for its own sake."""

from hitpool_rules import dice
from hitpool_rules.commands import Result, RollDice
from hitpool_rules.draft import Draft
from hitpool_rules.errors import about_field
from hitpool_rules.log import Rolled


def roll_dice(draft: Draft, command: RollDice) -> Result:
    rolled = _roll(draft, command.dice, "dice", signed=True)
    draft.undoable = False  # it changes nothing, and Undo should reach past it to what did
    text = f"Rolled {rolled.total}{working(rolled)}"
    if command.secret:
        draft.tell_gm(f"{text}, for the GM alone", rolled=rolled)
    else:
        draft.tell_all(text, rolled=rolled)
    return Result(total=rolled.total, rolls=rolled.faces or None)


def amount_of(draft: Draft, amount: int | str) -> tuple[int, Rolled | None]:
    """What the amount comes to, and how, unless it was a plain number."""
    if isinstance(amount, int):
        return amount, None
    rolled = _roll(draft, amount, "amount")
    return rolled.total, None if rolled.dice.isdecimal() else rolled


def _roll(draft: Draft, text: str, field: str, signed: bool = False) -> Rolled:
    with about_field(field):
        expression = dice.parse(text)
    roll = (expression.roll_signed if signed else expression.roll)(draft.chance.roll)
    return Rolled(expression.text, roll.total, roll.faces, roll.dropped)


def working(rolled: Rolled | None) -> str:
    """What to show after the total, such as " (4d6kh3 [6, 5, 2], dropped 1)"."""
    if rolled is None:
        return ""
    kept = [face for index, face in enumerate(rolled.faces) if index not in rolled.dropped]
    dropped = ", ".join(str(rolled.faces[index]) for index in rolled.dropped)
    return f" ({rolled.dice}{f' {kept}' if kept else ''}{f', dropped {dropped}' if dropped else ''})"
