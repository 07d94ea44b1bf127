"""The six ways to combine two values, on Python's unbounded integers.

The same six serve in both directions. Forward, `x` and `y` are operands and the move gives their result.
Backward, `x` is a result and `y` one of its operands, and the move gives the other operand.
"""

from itertools import combinations
from math import gcd, inf

Ratio = tuple[int, int]  # in lowest terms, with a positive denominator

# For each of x+y, x-y, y-x, x*y, x/y and y/x: the operator it stands for, and whether y is written first.
FORWARD = (("+", False), ("-", False), ("-", True), ("*", False), ("/", False), ("/", True))
BACKWARD = (("-", False), ("+", False), ("-", True), ("/", False), ("*", False), ("/", True))
ADDITIVE_MOVES = 0b000111


def _switched_on(table: tuple[tuple[str, bool], ...], operators: tuple[str, ...]) -> int:
    return sum(1 << move for move, (name, _) in enumerate(table) if name in operators)


# The forward and the backward moves, a bit each, for every choice of operators that this search serves.
MOVES = {
    operators: (_switched_on(FORWARD, operators), _switched_on(BACKWARD, operators))
    for count in range(5)
    for operators in combinations("+-*/", count)
}


def results(x: Ratio, y: Ratio, moves: int) -> list[tuple[int, Ratio]]:
    """Each of the given moves that is defined, with its result."""
    left, right, below = x[0] * y[1], y[0] * x[1], x[1] * y[1]
    tops = (left + right, left - right, right - left, x[0] * y[0], left, right)
    bottoms = (below, below, below, below, right, left)
    found = []
    for move, (top, bottom) in enumerate(zip(tops, bottoms, strict=True)):
        if bottom and moves >> move & 1:
            common = gcd(top, bottom) if bottom > 0 else -gcd(top, bottom)
            found.append((move, (top // common, bottom // common)))
    return found


def roughly(value: Ratio) -> float:
    """The nearest float. It only ever decides what is too far off to keep."""
    try:
        return value[0] / value[1]
    except OverflowError:
        return inf if value[0] > 0 else -inf
