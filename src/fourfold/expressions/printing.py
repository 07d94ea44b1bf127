# cython: annotation_typing=False, infer_types=False
"""Write a tree as infix text, with the fewest brackets that keep its meaning.

`a + (b - c)` and `a * (b / c)` lose their brackets. Read from the left they take other steps, but
none that is negative or a fraction unless the tree had one, so they stay legal in Countdown.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from fourfold.expressions.operators import ATOM, OPERATORS, POSTFIX, POWER, SIGN, SUM, Operator

if TYPE_CHECKING:
    from fourfold.expressions.tree import Expression

_SUM, _SIGN, _ATOM = SUM, SIGN, ATOM  # as C integers
_NEEDS = {POWER: (POSTFIX, SIGN), SIGN: (SIGN,), POSTFIX: (POSTFIX,), ATOM: (ATOM,)}


class _Form:
    """How one operator is written: the text around its operands, and how tightly each must bind."""

    def __init__(self, row: Operator, template: str) -> None:
        self.pieces = tuple(template.split("{}"))
        needs = _NEEDS.get(row.binding, (row.binding, row.binding + (row.name in ("-", "/"))))
        enclosed = [piece.endswith(("(", "{", ", ")) for piece in self.pieces[:-1]]
        self.needs = tuple([SUM if enclosed[place] else needs[place] for place in range(row.arity)])
        # A root sign or a fraction bar leaves it unclear what a ! or ^ after it applies to.
        drawn = template.startswith(("√", r"\sqrt", r"\frac"))
        self.binding = POWER if drawn else row.binding


class Notation:
    """A column of the operator table. A schoolbook one writes `5 − (−3)` rather than `5 − −3`."""

    def __init__(self, column: str, leaf: Callable[[str], str] | None = None) -> None:
        self._forms = {row: _Form(row, getattr(row, column)) for row in OPERATORS.values()}
        self._leaf = leaf
        self._schoolbook = column != "ascii"

    def write(self, node: Expression) -> str:
        if node._operator is None:
            text = node._text or str(node._value)
            return text if self._leaf is None else self._leaf(text)
        form = self._forms[node._operator]
        text = form.pieces[0]
        for place in range(len(node._operands)):
            operand = node._operands[place]
            part = self.write(operand)
            if self._needs_brackets(node, form, place, part):
                part = rf"\left({part}\right)" if r"\frac" in part else f"({part})"
            text = f"{text}{part}{form.pieces[place + 1]}"
        return text

    def _needs_brackets(self, node: Expression, form: _Form, place: int, part: str) -> bool:
        need = form.needs[place]
        if self._schoolbook and part[0] in "-−" and form.pieces[place].endswith((" ", "-", "−", "^")):
            return bool(form.pieces[place] != ", ")
        if part[-1] == "!" and form.pieces[place + 1].startswith("!"):
            return True  # twice the factorial is not the double factorial
        if part[0] == "√" and form.pieces[place] == "√" and node._operands[place].operator == "sqrt":
            return False
        operand = node._operands[place]
        if operand._operator is None and form.binding == _SUM:
            return False
        return self._binding(operand) < need

    def _binding(self, node: Expression) -> int:
        if node._operator is None:
            if node._text is not None:
                return _ATOM
            if type(node._value) is not int:
                return _SUM  # so that a given fraction stays in one piece within a product
            return _SIGN if node._value < 0 else _ATOM
        form = self._forms[node._operator]
        return form.binding


_ASCII = Notation("ascii")


def infix(expression: Expression) -> str:
    return _ASCII.write(expression)
