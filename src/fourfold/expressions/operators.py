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
    apply: Callable[..., Value]
    ascii: str  # Each notation has {} where an operand goes.
    unicode: str
    latex: str


_BASIC, _POWERS, _ROOTS, _, _EXOTIC = Plainness

OPERATORS = {
    row.name: row
    for row in (
        Operator("+", "addition", 2, SUM, _BASIC, values.add, "{} + {}", "{} + {}", "{} + {}"),
        Operator("-", "subtraction", 2, SUM, _BASIC, values.subtract, "{} - {}", "{} − {}", "{} - {}"),
        Operator("*", "multiplication", 2, PRODUCT, _BASIC, values.multiply,
                 "{} * {}", "{} × {}", r"{} \times {}"),
        Operator("/", "division", 2, PRODUCT, _BASIC, values.divide, "{} / {}", "{} ÷ {}", r"\frac{{}}{{}}"),
        Operator("^", "powers", 2, POWER, _POWERS, values.power, "{}^{}", "{}^{}", "{}^{{}}"),
        Operator("neg", "negation", 1, SIGN, _BASIC, values.negate, "-{}", "−{}", "-{}"),
        Operator("sqrt", "square roots", 1, ATOM, _ROOTS, values.square_root,
                 "sqrt({})", "√{}", r"\sqrt{{}}"),
        Operator("!", "factorials", 1, POSTFIX, _ROOTS, values.factorial, "{}!", "{}!", "{}!"),
        Operator("!!", "double factorials", 1, POSTFIX, _ROOTS, values.double_factorial,
                 "{}!!", "{}!!", "{}!!"),
        Operator("%", "percent", 1, POSTFIX, _EXOTIC, values.percent, "{}%", "{}%", r"{}\%"),
        Operator("gamma", "the gamma function", 1, ATOM, _EXOTIC, values.gamma,
                 "gamma({})", "Γ({})", r"\Gamma({})"),
        Operator("root", "nth roots", 2, ATOM, _EXOTIC, values.root,  # degree first
                 "root({}, {})", "root({}, {})", r"\sqrt[{{}}]{{}}"),
    )
}  # fmt: skip
