# cython: annotation_typing=False, infer_types=False
"""The immutable expression tree. tree.pxd gives it C types; it runs as plain Python too."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from fourfold.expressions import printing
from fourfold.expressions.operators import OPERATORS, Operator
from fourfold.expressions.values import Rational, Value, tidy


class Expression:
    """A number, or an operator with its operands. `parse` and the searches make them."""

    _operator: Operator | None
    _operands: tuple[Expression, ...]
    _value: Value | None
    _text: str | None

    @property
    def operator(self) -> str | None:
        """The outermost operator's name, or None for a number."""
        return None if self._operator is None else self._operator.name

    @property
    def operands(self) -> tuple[Expression, ...]:
        return self._operands

    @property
    def value(self) -> Value:
        """The exact value. Raises a `BadInput` if it is undefined or too large."""
        return self._evaluate()

    def _evaluate(self) -> Value:
        if self._value is None:
            assert self._operator is not None
            first: Expression = self._operands[0]
            last: Expression = self._operands[-1]
            if len(self._operands) == 1:
                self._value = self._operator.apply(first._evaluate())
            else:
                self._value = self._operator.apply(first._evaluate(), last._evaluate())
        return self._value

    def __str__(self) -> str:
        if self._operator is None:
            return self._text or str(self._value)
        return printing.infix(self)

    def __repr__(self) -> str:
        return f"<Expression {self}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Expression) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def _identity(self) -> object:
        return (self.operator, self._operands) if self._operands else str(self)

    def __reduce__(self) -> tuple[object, ...]:
        if self._operands:
            return operation, (self.operator, *self._operands)
        return (numeral, (self._text,)) if self._text else (number, (self._value,))


def number(value: Rational) -> Expression:
    """A leaf for a given number, which may be negative or a fraction."""
    return _node(None, (), value, None)


def numeral(text: str) -> Expression:
    """A leaf written with digits: `44`, `.4`, `4.4`, or `.(4)` where the bracketed digits repeat."""
    fixed, _, repeating = text.removesuffix(")").partition("(")
    whole, _, decimals = fixed.partition(".")
    value = Fraction(int(whole + decimals or "0"))
    if repeating:
        value += Fraction(int(repeating), int("9" * len(repeating)))
    return _node(None, (), tidy(value / int("1" + "0" * len(decimals))), text)


def operation(name: str, *operands: Expression) -> Expression:
    """Apply a row of the operator table. Nothing is worked out until `.value` is read."""
    return _node(OPERATORS[name], operands, None, None)


def nodes(expression: Expression) -> Iterator[Expression]:
    """Every node in the order it is worked out: operands first, left to right."""
    for operand in expression.operands:
        yield from nodes(operand)
    yield expression


def _node(
    operator: Operator | None, operands: tuple[Expression, ...], value: Value | None, text: str | None
) -> Expression:
    node = Expression.__new__(Expression)
    node._operator = operator
    node._operands = operands
    node._value = value
    node._text = text
    return node
