"""Write a tree as text."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fourfold.expressions.operators import ATOM, OPERATORS, POSTFIX, POWER, PRODUCT, SIGN

if TYPE_CHECKING:
    from fourfold.expressions.tree import Expression


def infix(expression: Expression) -> str:
    """ASCII with the fewest brackets that keep the meaning."""
    if expression.operator is None:
        return str(expression)
    row = OPERATORS[expression.operator]
    parts = []
    for place, operand in enumerate(expression.operands):
        text = infix(operand)
        if row.binding == ATOM:
            bare = True
        elif row.binding in (SIGN, POSTFIX) or (row.binding == POWER and place == 0):
            bare = _binding(operand) > row.binding
        else:
            bare = _binding(operand) >= row.binding + (place == 1 and row.name in "-/")
        parts.append(text if bare else f"({text})")
    return row.ascii.format(*parts)


def _binding(expression: Expression) -> int:
    if expression.operator is not None:
        return OPERATORS[expression.operator].binding
    text = str(expression)
    return PRODUCT if "/" in text else SIGN if text[0] == "-" else ATOM
