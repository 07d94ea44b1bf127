"""Numbers as programs and people really give them are read as meant, or refused."""

from collections import Counter
from decimal import Decimal
from fractions import Fraction
from itertools import count

import numpy as np
import pytest

from fourfold import BadInput, Rules, solve, table
from fourfold.rules import as_hand


@pytest.mark.parametrize(
    ("given", "hand"),
    [
        (iter([3, 8]), (3, 8)),
        (np.array([3.0, 8.0]), (3, 8)),
        ([Fraction(np.int64(3)), Decimal("8.0")], (3, 8)),
        ([Decimal("0.1"), Fraction(np.int64(1), np.int64(3))], (Fraction(1, 10), Fraction(1, 3))),
        ("½ −3", (Fraction(1, 2), -3)),
        ("25,100,0,10", (25, 100, 0, 10)),
    ],
)
def test_numbers_become_plain_and_exact(given, hand):
    found = as_hand(given, Rules())
    assert found == hand
    assert {type(number.numerator) for number in found} == {int}


@pytest.mark.parametrize(
    "given",
    [
        b"3 3 8 8",
        Counter([3, 3, 8, 8]),
        count(),
        "3² 15",
        "1½ 16",
        "1,000 976",
        [Decimal("nan")],
        [Decimal("1e999999999")],
        [True, 24],
    ],
)
def test_what_would_be_misread_is_refused(given):
    with pytest.raises(BadInput):
        solve(given)


def test_a_thousands_comma_in_a_range_is_named():
    with pytest.raises(BadInput, match="write 1,000 as 1000"):
        table([4, 4], "1-1,000")


def test_rules_take_numpy_integers():
    assert repr(Rules(target=np.int64(10), size=np.int8(5))) == repr(Rules(target=10, size=5))
