"""The one operator table that the parser, printer, rules, search and judge all read."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum

from fourfold.expressions import values
from fourfold.expressions.values import Value


class Plainness(IntEnum):
    """What a person tries first comes first."""

    BASIC = 0
    POWERS = 1  # and concatenation
    ROOTS = 2  # and factorials
    DECIMALS = 3
    EXOTIC = 4  # repeating decimals and the operators that no preset has


SUM, PRODUCT, SIGN, POWER, POSTFIX, ATOM = range(6)  # how tightly each form binds


@dataclass(frozen=True, eq=False, slots=True)
class Operator:
    name: str  # its key in the table and in `Rules.operators`
    words: str
    arity: int
    binding: int
    plainness: Plainness
    ascii: str
    apply: Callable[..., Value]


OPERATORS = {
    row.name: row
    for row in (
        Operator("+", "addition", 2, SUM, Plainness.BASIC, "{} + {}", values.add),
        Operator("-", "subtraction", 2, SUM, Plainness.BASIC, "{} - {}", values.subtract),
        Operator("*", "multiplication", 2, PRODUCT, Plainness.BASIC, "{} * {}", values.multiply),
        Operator("/", "division", 2, PRODUCT, Plainness.BASIC, "{} / {}", values.divide),
        Operator("^", "powers", 2, POWER, Plainness.POWERS, "{}^{}", values.power),
        Operator("neg", "negation", 1, SIGN, Plainness.BASIC, "-{}", values.negate),
        Operator("sqrt", "square roots", 1, ATOM, Plainness.ROOTS, "sqrt({})", values.square_root),
        Operator("!", "factorials", 1, POSTFIX, Plainness.ROOTS, "{}!", values.factorial),
        Operator("!!", "double factorials", 1, POSTFIX, Plainness.ROOTS, "{}!!", values.double_factorial),
        Operator("%", "percent", 1, POSTFIX, Plainness.EXOTIC, "{}%", values.percent),
        Operator("gamma", "the gamma function", 1, ATOM, Plainness.EXOTIC, "gamma({})", values.gamma),
        Operator("root", "nth roots", 2, ATOM, Plainness.EXOTIC, "root({}, {})", values.root),  # degree first
    )
}
