from collections import Counter
from itertools import product

import pytest

from hitpool_rules import Refusal, dice


def highest(sides):
    return sides


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("7", 7),
        ("2d6+3", 15),
        (" 2 D 6 + 3 ", 15),
        ("d20", 20),
        ("1d8-1d4+2", 6),
        ("1d4-9", 0),
        ("100d1000", 100_000),
    ],
)
def test_an_expression_adds_up_and_never_goes_below_0(text, total):
    assert dice.parse(text).roll(highest).total == total


@pytest.mark.parametrize(
    "text",
    [
        "",
        " ",
        "d",
        "2d",
        "2d6+",
        "-3",
        "2d6 3",
        "2*3",
        "1.5",
        "0d6",
        "2d0",
        "1d1001",
        "101d6",
        "60d6+41d6",
        "٣",
        "1000001",
        "1+" * 50 + "1",
    ],
)
def test_anything_else_is_invalid(text):
    with pytest.raises(Refusal) as caught:
        dice.parse(text)
    assert caught.value.code == "invalid"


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
