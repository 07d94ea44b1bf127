"""The notations besides ASCII infix: Unicode, LaTeX, Reverse Polish, and step-by-step working."""

from __future__ import annotations

import re

from fourfold.expressions import tree
from fourfold.expressions.printing import Notation
from fourfold.expressions.values import Rational, bits
from fourfold.expressions.work import Allowance

MAX_STEP_BITS = 200
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def unicode(expression: tree.Expression) -> str:
    text = _UNICODE.write(expression)
    return re.sub(r"\^(\d++)(?![.!%^])", lambda power: power[1].translate(_RAISED), text)


def latex(expression: tree.Expression) -> str:
    # The braces that guard a root's degree are needed only if it holds a ] of its own.
    return re.sub(r"\[\{([^][]*)\}\]", r"[\1]", _LATEX.write(expression))


def rpn(expression: tree.Expression) -> str:
    return " ".join([node.operator or str(node) for node in tree.nodes(expression)])


def steps(expression: tree.Expression) -> list[str]:
    """A line for each operation. A sign, or a result with no short exact form, stays in the next line."""
    lines = []

    def work_out(node: tree.Expression) -> tree.Expression:
        if node.operator is None:
            return node
        step = tree.operation(node.operator, *map(work_out, node.operands))
        value = tree.step_value(node)
        is_short = isinstance(value, Rational) and bits(value) <= MAX_STEP_BITS
        if not is_short or (node.operator == "neg" and node is not expression):
            return step
        assert isinstance(value, Rational)
        lines.append(f"{step} = {value}")
        return tree.number(value)

    with Allowance():
        last = work_out(expression)
    return [*lines, str(last)] if last.operands or not lines else lines


def _latex_leaf(text: str) -> str:
    return re.sub(r"\((\d+)\)", r"\\overline{\1}", re.sub(r"(\d+)/(\d+)", r"\\frac{\1}{\2}", text))


_UNICODE = Notation("unicode", lambda text: text.replace("-", "−"))
_LATEX = Notation("latex", _latex_leaf)
