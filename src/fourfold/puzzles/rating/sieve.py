# cython: annotation_typing=False, infer_types=False
"""Rule out most unsolvable small hands in a fraction of the time that a search takes to start.

sieve.pxd gives this C types; it runs as plain Python too. A value is a numerator `n` and a denominator `d`,
never reduced and without its sign. 0/0 passes every test, which is right: zero times anything is zero.
"""

from __future__ import annotations

from fourfold.expressions import Rational
from fourfold.rules import Hand

LIMIT = 4096  # Sums of products of five numbers below this fit in 64 bits.


def is_ruled_out(hand: Hand, target: Rational) -> bool:
    """True only if no use of every card with + - * / makes the target. False proves nothing."""
    if not 3 <= len(hand) <= 4 or type(target) is not int or not 0 <= target < LIMIT:
        return False
    for card in hand:
        if type(card) is not int or not 0 <= card < LIMIT:
            return False
    n, a, b, c, d = target, int(hand[0]), int(hand[1]), int(hand[2]), int(hand[-1])
    if len(hand) == 3:
        return not _three(n, 1, a, b, c)
    return not (
        _one_and_three(n, a, b, c, d)
        or _one_and_three(n, b, a, c, d)
        or _one_and_three(n, c, a, b, d)
        or _one_and_three(n, d, a, b, c)
        or _two_and_two(n, a, b, c, d)
        or _two_and_two(n, a, c, b, d)
        or _two_and_two(n, a, d, b, c)
    )


def _one_and_three(n: int, last: int, a: int, b: int, c: int) -> bool:
    return (
        _three(n + last, 1, a, b, c)
        or _three(abs(n - last), 1, a, b, c)
        or _three(n * last, 1, a, b, c)
        or _three(n, last, a, b, c)
        or _three(last, n, a, b, c)
    )


def _two_and_two(n: int, a: int, b: int, c: int, d: int) -> bool:
    return (
        _joins(n, 1, a + b, 1, c, d)
        or _joins(n, 1, abs(a - b), 1, c, d)
        or _joins(n, 1, a * b, 1, c, d)
        or _joins(n, 1, a, b, c, d)
        or _joins(n, 1, b, a, c, d)
    )


def _three(n: int, d: int, a: int, b: int, c: int) -> bool:
    return _joins(n, d, a, 1, b, c) or _joins(n, d, b, 1, a, c) or _joins(n, d, c, 1, a, b)


def _joins(n: int, d: int, p: int, q: int, a: int, b: int) -> bool:
    """Whether one step can make n/d from p/q and something that the cards `a` and `b` make."""
    return (
        _two(n * q + p * d, d * q, a, b)
        or _two(abs(n * q - p * d), d * q, a, b)
        or _two(n * p, d * q, a, b)
        or _two(n * q, d * p, a, b)
        or _two(d * p, n * q, a, b)
    )


def _two(n: int, d: int, a: int, b: int) -> bool:
    return n == (a + b) * d or n == abs(a - b) * d or n == a * b * d or n * b == a * d or n * a == b * d
