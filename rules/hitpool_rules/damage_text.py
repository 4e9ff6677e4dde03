"""Reads damage as it is typed on one line, such as `2d6+3 slashing + 1d6 fire crit` or `16d6 fire dex 17`.

Each type follows its amount, and may be cut short. A save comes last. `crit` and `area` may stand anywhere.
"""

import re
from collections.abc import Callable, Sequence
from difflib import get_close_matches

from msgspec import Struct

from hitpool_rules import dice, dice_reader, limits
from hitpool_rules.errors import Refusal
from hitpool_rules.game.definition import Game
from hitpool_rules.game.words import listed
from hitpool_rules.state import DamagePart

# Any word but those that are part of dice, such as the "d" and "kh" of 4d6kh3, or of a leading "/roll".
_WORD = re.compile(r"(?<![^\W\d_])(?<!/)(?!(?:kh|kl|[kdxｋｄｘ])+(?![^\W\d_]))([^\W\d_]+)", re.IGNORECASE)
_CRITICAL = re.compile(r"\bcrit(ical)?\b", re.IGNORECASE)
_AREA = re.compile(r"\b(area|aoe)\b", re.IGNORECASE)
_FILLER = re.compile(r"\b(points( of)?|damage|dmg|hp|basic)\b", re.IGNORECASE)
_PLUS = re.compile(r"\b(plus|and)\b|(?<=[^\W\d_]),(?=\s*(?:[0-9(]|d[0-9]))", re.IGNORECASE)
_SEPARATORS = " \t,;"
_SAID = r"(?P<said> \s*\b (?:save|saving \s+ throw) (?![^\W\d_]))"
_DC = r"""(?:\s*+ (?P<dc_word>\bdc \s*)? (?P<dc>[0-9]{1,3}))? (?:\s++ save)?
          (?:[\s,;]++ (?:for \s+)? half (?:\s+ on \s+ (?:a \s+)? (?:save|success))?)? [\s,;]*+$"""
# A run of separators is read once, from its start, or a long one would be tried in every possible way.
_DC_BEFORE = r"(?<![\s,;]) [\s,;]++ (?:dc \s* (?P<dc_before>[0-9]{1,3}) \b \s*)?"
_NAME = r"(?!(?:dc|save|saving|half)(?![^\W\d_])) (?P<name>[^\W\d_]{2,}+)"
_NAMED_SAVE = re.compile(f"{_DC_BEFORE} {_NAME} {_SAID}? {_DC}", re.IGNORECASE | re.VERBOSE)
_UNNAMED_SAVE = re.compile(
    rf"(?=[\s,;]++ (?:dc|sav)) {_DC_BEFORE} {_SAID}? {_DC}", re.IGNORECASE | re.VERBOSE
)
_ANY_SAVE = "save"
# In a game that takes any word as a type, "12 half" and "12 heal" would otherwise deal all 12.
_ADVICE_BY_WORD = {
    **dict.fromkeys(("half", "quarter", "double"), "Leave it out, and choose that for each target."),
    **dict.fromkeys(("heal", "healing"), "To heal, leave it out and use Heal."),
    **dict.fromkeys(("temp", "temporary", "thp"), "To give temporary points, edit the creature."),
}
_NEVER_TYPES = (_ANY_SAVE, "dc", *_ADVICE_BY_WORD)


class TypedDice(Struct, frozen=True):
    dice: dice.Dice
    type: str | None = None


class NamedSave(Struct, frozen=True):
    name: str
    dc: int | None = None


class DamageText(Struct, frozen=True):
    parts: tuple[TypedDice, ...]
    critical: bool = False
    area: bool = False
    save: NamedSave | None = None


def can_be_a_type(word: str) -> bool:
    taken = word in _NEVER_TYPES or any(each.search(word) for each in (_CRITICAL, _AREA, _FILLER, _PLUS))
    return len(word) > 1 and not taken and _WORD.fullmatch(word) is not None


def read(text: str, game: Game) -> DamageText:
    dice_reader.require_short(text)
    text, critical = _CRITICAL.subn(" ", text)
    text, area = _AREA.subn(" ", text)
    text, save = _take_save(_FILLER.sub(" ", text), game)
    return DamageText(read_amount(text.strip(_SEPARATORS), game), bool(critical), bool(area), save)


def plain_parts(text: str, game: Game) -> tuple[DamagePart, ...] | None:
    """A quick way to what `read` makes of the usual text, such as "9" or "9 slashing + 4 fire".

    It is None for anything but small numbers, each with one of the game's types in full.
    """
    terms = text.split(" + ")
    if len(terms) > limits.TYPES_PER_HIT or len(text) > limits.DICE_CHARACTERS:
        return None
    parts = []
    for term in terms:
        number, _, type = term.partition(" ")
        is_small_number = number.isascii() and number.isdigit() and len(number) <= 4
        if not (is_small_number and (type in game.damage.types or number == text)):
            return None
        parts.append(DamagePart(int(number), type or None))
    return tuple(parts)


def read_amount(text: str, game: Game) -> tuple[TypedDice, ...]:
    """Amounts and their types, and nothing else."""
    dice_reader.require_short(text)
    first, _, amount = text.partition(" ")
    if first.casefold() in (*game.damage.types, *_ADVICE_BY_WORD):
        if not amount.strip() or _WORD.search(amount):
            raise Refusal("invalid", f"Put each amount before its type, as in 8 {first}.")
        text = f"{amount} {first}"
    return _parts(text, lambda word: type_named(word, game.damage.types, game))


def read_stored(text: str, game: Game) -> tuple[TypedDice, ...]:
    """A status's damage, which keeps its type even if the room has since changed to a game without it."""
    return _parts(text, lambda word: _completed(word.casefold(), game.damage.types) or word.casefold())


def spelled(parts: Sequence[TypedDice]) -> str:
    return " + ".join(f"{part.dice.text} {part.type or ''}".strip() for part in parts)


def real_dice(parts: Sequence[TypedDice]) -> tuple[int, ...] | None:
    """The sides of the dice, if one total that somebody types in can stand for them all."""
    rolled = [part.dice for part in parts if part.dice.sides]
    return rolled[0].sides if len(rolled) == 1 and min(rolled[0].sides) > 0 else None


def _parts(text: str, type_of: Callable[[str], str]) -> tuple[TypedDice, ...]:
    *typed, rest = _WORD.split(_PLUS.sub("+", text))
    amounts, words = typed[::2], typed[1::2]
    if not words or not amounts[0].strip():
        return (TypedDice(dice.parse(text)),)
    if rest.strip().startswith(("+", "-")):  # the 3 of "1d8 slashing + 3" is slashing too
        amounts[-1] += rest
    elif rest.strip():
        raise Refusal("invalid", f"Can't read “{rest.strip()}”. Put each type after the whole of its amount.")
    parts = []
    for amount, word in zip(amounts, words, strict=True):
        type = type_of(word)
        if not amount.strip():
            raise Refusal("invalid", f"“{word}” has no amount. Write it like 2d6 slashing + 1d6 fire.")
        parts.append(TypedDice(dice.parse(amount), type))
    _require_limits(parts)
    return tuple(parts)


def _require_limits(parts: Sequence[TypedDice]) -> None:
    if len(parts) == 1:
        return
    if len(parts) > limits.TYPES_PER_HIT:
        raise Refusal("invalid", f"One hit can have at most {limits.TYPES_PER_HIT} types.")
    # Reading them as one sum holds the whole hit to the limits on dice and on the total.
    dice.parse("+".join(part.dice.text for part in parts))


def type_named(word: str, known: Sequence[str], game: Game) -> str:
    word = word.strip().casefold()
    if found := _completed(word, known):
        return found
    if begun := [each for each in known if each.startswith(word)]:
        raise Refusal("invalid", f"“{word}” could be {listed(begun, 'or')}. Type more of it.")
    if game.damage.any_type and can_be_a_type(word) and len(word) <= limits.KEY_CHARACTERS:
        return word
    if word in _ADVICE_BY_WORD:
        choices = _ADVICE_BY_WORD[word]
    elif similar := get_close_matches(word, known, n=1, cutoff=0.7):
        choices = f"Did you mean {similar[0]}?"
    else:
        choices = f"Use {listed(list(known), 'or')}." if known else "Leave it out."
    raise Refusal("invalid", f"“{word}” is not a damage type in {game.name}. {choices}")


def _completed(word: str, known: Sequence[str]) -> str | None:
    """The one that the word is, or else the only one that it begins."""
    if word in known:
        return word
    begun = [each for each in known if each.startswith(word)]
    return begun[0] if len(begun) == 1 else None


def _take_save(text: str, game: Game) -> tuple[str, NamedSave | None]:
    if (match := _NAMED_SAVE.search(text)) and _names_a_save(match, game):
        name = match["name"].casefold()
    elif match := _UNNAMED_SAVE.search(text):
        name = _ANY_SAVE
    else:
        return text, None
    dc = match["dc"] or match["dc_before"]
    return text[: match.start()], NamedSave(name, int(dc) if dc else None)


def _names_a_save(match: re.Match[str], game: Game) -> bool:
    """Its word may instead be the last type of the damage, as in "8 fire" or "8 fire dc 15"."""
    name = match["name"].casefold()
    if not _WORD.fullmatch(name) or name in game.damage.types:
        return False
    is_marked = bool(match["said"] or match["dc"] or match["dc_before"])
    may_be_a_type = _completed(name, game.damage.types) is not None
    if _kind_named(name, game):
        return is_marked or not may_be_a_type
    return is_marked and not may_be_a_type


def _kind_named(name: str, game: Game) -> str | None:
    keys = {text.casefold(): kind.key for kind in game.saves.kinds for text in (kind.key, kind.name)}
    begun = {key for text, key in keys.items() if text.startswith(name)}
    return keys.get(name) or (begun.pop() if len(begun) == 1 else None)


def save_key(name: str, game: Game) -> str | None:
    """The key of the game's save of this name. None for a save that has no rules of its own."""
    name, kinds = name.strip().casefold(), game.saves.kinds
    if (key := _kind_named(name, game)) or name == _ANY_SAVE or not kinds:
        return key
    choices = listed([kind.key for kind in kinds], "or")
    raise Refusal("invalid", f"“{name}” is not a save in {game.name}. Use {choices}.")
