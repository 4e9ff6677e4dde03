import random
import re
import sys
from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from hitpool_rules import Refusal, dice, limits


def highest(sides):
    return sides


def lowest(sides):
    return 1


def showing(*faces):
    waiting = iter(faces)
    return lambda sides: next(waiting)


def seeded(seed):
    chance = random.Random(seed)
    return lambda sides: chance.randint(1, sides)


def refusal_of(text):
    with pytest.raises(Refusal) as caught:
        dice.parse(text)
    assert caught.value.code == "invalid"
    return caught.value.message


@pytest.mark.parametrize(
    ("typed", "text", "on_ones", "on_top"),
    [
        ("7", "7", 7, 7),
        ("0", "0", 0, 0),
        ("+3", "3", 3, 3),
        ("2d6+3", "2d6+3", 5, 15),
        (" 2 D 6 + 3 ", "2d6+3", 5, 15),
        ("02d06+003", "2d6+3", 5, 15),
        ("1+2d6+2", "1+2d6+2", 5, 15),
        ("d20", "1d20", 1, 20),
        ("1d8-1d4+2", "1d8-1d4+2", 2, 6),
        ("1d4-9", "1d4-9", 0, 0),
        ("1d6 − 1", "1d6-1", 0, 5),
        ("（２ｄ６＋３）＊２", "(2d6+3)*2", 10, 30),
        ("56/2", "56/2", 28, 28),
        ("7 ÷ 2", "7/2", 3, 3),
        ("2d6 × 2", "2d6*2", 4, 24),
        ("2d6x2", "2d6*2", 4, 24),
        ("2Xd6", "2*1d6", 2, 12),
        ("(2d6+3)*2", "(2d6+3)*2", 10, 30),
        ("(8d6)/2", "(8d6)/2", 4, 24),
        ("[2d6 + (3)] / 2", "(2d6+(3))/2", 2, 7),
        ("[[2d6]]", "(2d6)", 2, 12),
        ("4d6kh3", "4d6kh3", 3, 18),
        ("4d6k3", "4d6kh3", 3, 18),
        ("4D6 KL 3", "4d6kl3", 3, 18),
        ("2d20kh", "2d20kh1", 1, 20),
        ("2d20klx2", "2d20kl1*2", 2, 40),
        ("2d6kh2", "2d6", 2, 12),
        # Precedence, and left to right
        ("2+3*4", "2+3*4", 14, 14),
        ("10-3-2", "10-3-2", 5, 5),
        ("10-(3-2)", "10-(3-2)", 9, 9),
        ("24/4/2", "24/4/2", 3, 3),
        ("7/2*2", "7/2*2", 6, 6),
        # Only the final total stops at 0
        ("(1-4)*2+10", "(1-4)*2+10", 4, 4),
        ("(1-4)/2+10", "(1-4)/2+10", 8, 8),
        ("10+7/(1-3)", "10+7/(1-3)", 6, 6),
        ("(1d4-9)*2", "(1d4-9)*2", 0, 0),
        # At the limits
        ("100d1000", "100d1000", 100, 100_000),
        ("100d1000*10", "100d1000*10", 1000, 1_000_000),
        ("100d1000kh1*1000", "100d1000kh1*1000", 1000, 1_000_000),
        ("1000001-1d6", "1000001-1d6", 1_000_000, 999_995),
        ("2000000/2", "2000000/2", 1_000_000, 1_000_000),
        ("(" * 49 + "12" + ")" * 49, "(12)", 12, 12),
        ("1*" * 49 + "12", "1*" * 49 + "12", 12, 12),
    ],
)
def test_an_expression_has_a_tidy_spelling_and_a_total_on_ones_and_on_top_faces(typed, text, on_ones, on_top):
    parsed = dice.parse(typed)
    assert (parsed.text, parsed.roll(lowest).total, parsed.roll(highest).total) == (text, on_ones, on_top)


@pytest.mark.parametrize(
    "minus", "-\u2212\u2010\u2011\u2012\u2013\u2014\u2015\u2043\u02d7\u2796\ufe58\ufe63\uff0d"
)
def test_any_minus_sign_subtracts_but_cannot_lead(minus):
    assert dice.parse(f"1d6{minus}1") == dice.Dice((6,), -1)
    assert "can't start with a minus sign" in refusal_of(f" {minus}3")


def test_any_space_is_skipped_but_never_joins_two_numbers():
    spaces = [character for character in map(chr, range(sys.maxunicode)) if character.isspace()]
    for space in [*spaces, *"\u200b\u200e\u2060\ufeff\u00ad"]:
        assert dice.parse(space.join(["", *"2d6+3", ""])).text == "2d6+3"
        assert "A sign is missing before '3'" in refusal_of(f"2d6{space}3")


@pytest.mark.parametrize(
    ("text", "faces", "total", "dropped"),
    [
        ("4d6kh3", (3, 1, 6, 4), 13, (1,)),
        ("2d20kl1", (17, 4), 4, (0,)),
        ("2d20kh", (17, 4), 17, (1,)),
        ("4d6kh1", (1, 2, 3, 4), 4, (0, 1, 2)),
        ("3d6kh2", (5, 5, 5), 10, (2,)),
        ("3d6kl2", (5, 5, 5), 10, (2,)),
        ("1d4+(2d20kh-2d8kl)*2", (3, 9, 15, 2, 7), 29, (1, 4)),
        ("1d4-2d6kh", (1, 2, 6), 0, (1,)),
        ("2d6+3", (1, 2), 6, ()),
    ],
)
def test_a_roll_shows_every_face_and_which_were_dropped(text, faces, total, dropped):
    assert dice.parse(text).roll(showing(*faces)) == dice.Roll(total, faces, dropped)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        (" \u200b", "empty"),
        ("-3", "can't start with a minus sign"),
        ("-1+2d6", "can't start with a minus sign"),
        ("+-3", "number is missing before '-'"),
        ("(-3)", "number is missing before '-'"),
        ("2**3", "number is missing before '*'"),
        ("x2", "number is missing before 'x'"),
        ("()", "number is missing before ')'"),
        ("2d6+", "number is missing at the end"),
        ("(" * 100, "number is missing at the end"),
        ("d", "sides is missing"),
        ("2d+1", "sides is missing"),
        ("2d6 3", "sign is missing before '3'"),
        ("2d6 d8", "sign is missing before 'd'"),
        ("2(3)", "sign is missing before '('"),
        ("1d4(2d6)", "sign is missing before '('"),
        ("7 (2d6)", "either the number, 7, or the dice, 2d6."),
        ("13 (3d6 + 3)", "either the number, 13, or the dice, 3d6+3."),
        ("2 [1d6 − 1] fire damage", "either the number, 2, or the dice, 1d6-1."),
        ("(2d6+3", "'(' is never closed"),
        ("[2d6+3)", "'[' is never closed. Close it with ']'"),
        ("2d6+3)", "')' was never opened"),
        ("2d6 Fire", "Can't read 'Fire'"),
        ("2d6[fire]", "Can't read 'fire'"),
        ("1d8+dex", "Can't read 'dex'"),
        ("2d6 dégâts", "Can't read 'dégâts'"),
        ("4d6dl1", "Can't read 'dl'"),
        ("1d6!", "Can't read '!'"),
        ("٣", "Can't read '٣'"),
        ("2²", "Can't read '²'"),
        ("1½", "Can't read '½'"),
        ("\ud800", r"Can't read '\ud800'"),
        ("1.5", "whole numbers"),
        ("1,000", "digits only"),
        ("2d6kh3", "keeps more dice than it rolls. Keep at most 2"),
        ("2d6kl0", "keeps no dice"),
        ("(4d6)kh3", "straight after dice"),
        ("4d6kh3kl1", "Write 'kl' once"),
        ("6/0", "divide by 0"),
        ("6/(1d6-1)", "divide by 0"),
        ("6/(1d6-3)", "divide by 0"),
        ("6/(1d6-6)", "divide by 0"),
        ("6/(1d6/2)", "divide by 0"),
        ("0d6", "1 to 100 dice"),
        ("101d6", "1 to 100 dice"),
        ("60d6+41d6", "1 to 100 dice"),
        ("60d6kh*(41d6kl)", "1 to 100 dice"),
        ("9" * 98 + "d6", "1 to 100 dice"),
        ("2d0", "1 to 1,000 sides"),
        ("1d1001", "1 to 1,000 sides"),
        ("1000001", "more than 1,000,000"),
        ("1000002-1d6", "more than 1,000,000"),
        ("1d1000*1001", "more than 1,000,000"),
        ("2000000/1d2", "more than 1,000,000"),
        ("(1-1d1000)*(1-2d1000)", "more than 1,000,000"),
        ("9*" * 49 + "9", "more than 1,000,000"),
        ("1+" * 50 + "1", "100 characters"),
    ],
    ids=ascii,
)
def test_a_refusal_names_its_cause(text, cause):
    assert cause in refusal_of(text)


@pytest.mark.parametrize(
    ("text", "sides", "bonus"),
    [
        ("7", (), 7),
        ("1+d6+d6+2", (6, 6), 3),
        ("1d8-2d4-2", (8, -4, -4), -2),
        ("10-(1d4-1d6+1)", (-4, 6), 9),
    ],
)
def test_a_plain_sum_is_the_same_as_one_built_by_hand(text, sides, bonus):
    parsed, built = dice.parse(text), dice.Dice(sides, bonus)
    assert (parsed.sides, parsed.bonus) == (sides, bonus)
    assert (parsed == built, parsed != built, hash(parsed)) == (True, False, hash(built))
    assert replace(parsed, bonus=50).roll(highest).total == sum(sides) + 50


def test_dice_that_roll_differently_are_not_equal():
    assert dice.parse("2d6kh") != dice.parse("2d6kl")
    assert dice.parse("2d6") not in (dice.parse("2d6*2"), dice.parse("2d6+1"), dice.parse("2d8"), "2d6")


@pytest.mark.parametrize(
    ("sides", "bonus", "text"),
    [((6, 6), 3, "2d6+3"), ((8, -4, 8), 0, "1d8-1d4+1d8"), ((-4,), 9, "0-1d4+9"), ((), 7, "7"), ((), 0, "0")],
)
def test_dice_built_by_hand_have_a_text_that_reads_back(sides, bonus, text):
    assert dice.Dice(sides, bonus).text == text
    assert dice.parse(text) == dice.Dice(sides, bonus)


SIGNS = st.sampled_from("+-*/")
VALUES = st.integers(0, 30).map(str) | st.sampled_from(
    [
        f"{count}d{sides}{keep}"
        for count, sides in product(range(1, 5), [1, 2, 6, 20])
        for keep in ["", *(f"k{end}{kept}" for end in "hl" for kept in range(1, count + 1))]
    ]
)


@st.composite
def expressions(draw):
    """Joins neighbours, with or without brackets, until one is left. Eight values fit in 100 characters."""
    parts = draw(st.lists(VALUES, min_size=1, max_size=8))
    while len(parts) > 1:
        at = draw(st.integers(0, len(parts) - 2))
        joined = draw(SIGNS).join(parts[at : at + 2])
        parts[at : at + 2] = [f"({joined})" if draw(st.booleans()) else joined]
    return parts[0]


FRAGMENTS = st.sampled_from([*"0179dDkx+-−*/()[] .", "kh", "kl", "2d6", "1000", "999999", "fire", ""])


@st.composite
def mistyped(draw):
    text = draw(expressions())
    at = draw(st.integers(0, len(text)))
    return text[:at] + draw(FRAGMENTS) + text[at + draw(st.integers(0, 2)) :]


@given(
    st.text(st.characters(codec=None), max_size=120) | st.lists(FRAGMENTS).map("".join) | mistyped(),
    st.integers(),
)
@settings(max_examples=600)
def test_any_text_is_refused_or_rolls_within_the_limits(text, seed):
    try:
        parsed = dice.parse(text)
    except Refusal as refusal:
        assert refusal.code == "invalid"
        assert refusal.message.isprintable()
        return
    for roller in (lowest, highest, seeded(seed)):
        roll = parsed.roll(roller)
        assert 0 <= roll.total <= limits.POINTS
        assert len(roll.faces) <= limits.DICE


def python_value(text, roller):
    """Puts each group's sum in its place, and leaves the arithmetic to Python. Also gives the faces."""
    faces, left_out = [], []

    def throw(group):
        thrown = [roller(int(group["sides"])) for _ in range(int(group["count"]))]
        faces.extend(thrown)
        thrown.sort(reverse=group["end"] == "h")
        keep = int(group["keep"] or group["count"])
        left_out.extend(thrown[keep:])
        return str(sum(thrown[:keep]))

    arithmetic = re.sub(r"(?P<count>\d+)d(?P<sides>\d+)(k(?P<end>[hl])(?P<keep>\d+))?", throw, text)
    return eval(arithmetic.replace("/", "//")), faces, left_out


@given(expressions(), st.integers())
@settings(max_examples=400)
def test_an_expression_comes_to_what_python_makes_of_it(text, seed):
    try:
        parsed = dice.parse(text)
    except Refusal as refusal:
        # Only a divisor of 0 or one in brackets can be 0, and only a product can be too much.
        if "divide by 0" in refusal.message:
            assert re.search(r"/[0(]", text)
        else:
            assert "more than 1,000,000" in refusal.message
            assert "*" in text
        return
    value, faces, left_out = python_value(text, seeded(seed))
    roll = parsed.roll(seeded(seed))
    assert (roll.total, list(roll.faces)) == (max(0, value), faces)
    assert Counter(roll.faces[index] for index in roll.dropped) == Counter(left_out)
    assert dice.parse(parsed.text).roll(seeded(seed)) == roll


@pytest.mark.parametrize("sign", "+-*/")
def test_the_limit_is_judged_by_the_best_throw_there_is(sign):
    for left, right in product(["1d4", "1d4-3", "1d4-9"], ["1d4", "1d4-5", "5-1d4"]):
        text = f"({left}){sign}({right})"
        best = max(python_value(text, showing(*faces))[0] for faces in product(range(1, 5), repeat=2))
        assert dice.parse(f"{text}+{limits.POINTS - best}").sides
        assert "more than 1,000,000" in refusal_of(f"{text}+{limits.POINTS - best + 1}")


def test_a_real_die_must_show_one_of_its_faces():
    assert [dice.require_face(face, 6) for face in (1, 6)] == [1, 6]
    for face in (0, 7):
        with pytest.raises(Refusal, match=f"A d6 can't show {face}"):
            dice.require_face(face, 6)


@pytest.mark.parametrize(("count", "sides"), [(1, 1), (1, 6), (2, 6), (5, 6), (3, 20)])
def test_the_odds_match_counting_every_throw(count, sides):
    throws = Counter(46 + sum(faces) for faces in product(range(1, sides + 1), repeat=count))
    bars = dice.odds(count, sides, 46)
    assert [total for bar in bars for total in range(bar.low, bar.high + 1)] == sorted(throws)
    for bar in bars:
        ways = sum(throws[total] for total in range(bar.low, bar.high + 1))
        assert bar.chance == pytest.approx(ways / sides**count, abs=1e-4)


def test_the_widest_odds_still_fit_a_small_chart():
    bars = dice.odds(100, 1000)
    assert len(bars) <= 24
    assert sum(bar.chance for bar in bars) == pytest.approx(1, abs=0.002)
