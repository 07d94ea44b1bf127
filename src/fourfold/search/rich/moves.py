"""The steps that the search takes, what each costs, and which of them the rules allow.

Where negation is allowed, every value's negative is there for the asking, so the search is *folded*: it
keeps sizes alone and has moves for `-x + y` and `x ^ -y`. writing.py puts the signs back.
"""

from fourfold.expressions import OPERATORS
from fourfold.rules import Rules

# Any unary operator but these three is looked up in a table of its results for small whole numbers.
TABULATED = [name for name, row in OPERATORS.items() if row.arity == 1 and name not in ("sqrt", "neg", "%")]
OPERATOR_OF = ("+", "-", "-", "*", "/", "^", "^", "root", "root", "sqrt", *TABULATED, "neg", "%")

ADD, SUBTRACT, SUBTRACT_FROM, MULTIPLY, DIVIDE, POWER, INVERSE_POWER, ROOT, INVERSE_ROOT = range(9)
SQUARE_ROOT, NEGATE, PERCENT = map(OPERATOR_OF.index, ("sqrt", "neg", "%"))
LEAF = len(OPERATOR_OF)
# Added to a power once for each square root that is taken of it before it is small enough to keep.
ROOTED = 32

# An answer's cost counts its steps that give a fraction or a negative, then its operations, then oddity.
ROUGH = 1024
OPERATION = 16
_ODDITY = (0, 0, ROUGH, 0, 0, 1, ROUGH + 17, 2, ROUGH + 18, 1, *[1 + (n != "!") for n in TABULATED], 0, 2)
COSTS = [OPERATION + extra for extra in _ODDITY]

# A *way* is `2 * move + side`, where side 1 has the known operand on the right. To find the other one:
MINUS_KNOWN, KNOWN_MINUS, PLUS_KNOWN, OVER_KNOWN, KNOWN_OVER, TIMES_KNOWN = range(6)
TAKE_LOGARITHM, TAKE_ROOT, TAKE_POWER = range(6, 9)
INVERSES = [
    *(MINUS_KNOWN, MINUS_KNOWN, KNOWN_MINUS, PLUS_KNOWN, PLUS_KNOWN, KNOWN_MINUS),
    *(OVER_KNOWN, OVER_KNOWN, KNOWN_OVER, TIMES_KNOWN),
    *(TAKE_LOGARITHM, TAKE_ROOT) * 2,
    *(TAKE_POWER, TAKE_LOGARITHM) * 2,
]
WAYS = len(INVERSES)
WAYS_OF = [sum(1 << way for way in range(WAYS) if INVERSES[way] == inverse) for inverse in range(9)]
LEFT_WAYS = sum(1 << way for way in range(0, WAYS, 2))
EXPONENT_WAYS = WAYS_OF[TAKE_ROOT]
SUM_WAYS, PRODUCT_WAYS = 0b111111, 0b1111 << 2 * MULTIPLY
NOTHING, ONE_VALUE, ANY_VALUE, NO_MORE = range(4)  # what undoing a move can leave for the other operand

STEP_WORK = 30  # Work is counted in looks at a sieve, and one exact step is worth this many.


def is_folded(rules: Rules) -> bool:
    return rules.negatives and {"+", "-", "neg"} <= set(rules.operators)


def regroups(rules: Rules) -> bool:
    """Whether any sum or product may be put in any order and bracketed in any way."""
    return rules.order != "fixed" and rules.fractions and rules.zero and {*"+-*/"} <= set(rules.operators)


def allowed_moves(rules: Rules) -> list[int]:
    left_out = {NEGATE} if is_folded(rules) else {SUBTRACT_FROM, INVERSE_POWER, INVERSE_ROOT}
    if rules.order != "fixed":
        left_out.add(SUBTRACT_FROM)
    return [move for move, name in enumerate(OPERATOR_OF) if name in rules.operators and move not in left_out]


def ways(moves: list[int], *, left: bool, right: bool) -> int:
    """A bit for each way to join two parts, when the known part may stand on the given sides."""
    bits = 0
    for move in moves:
        if move < SQUARE_ROOT:
            mirrored = left and move in (ADD, MULTIPLY)
            bits |= left << (2 * move) | (right and not mirrored) << (2 * move + 1)
    return bits
