# cython: annotation_typing=False, infer_types=False
"""Read infix text that is already in plain ASCII, by recursive descent.

sum     = product {("+" | "-") product}
product = factor {["*" | "/"] factor}
factor  = "-" factor | atom {"!" | "!!" | "%"} [("^" | "**") factor]
atom    = numeral | "(" sum ")" | function
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from fourfold.errors import TooLarge, Unreadable
from fourfold.expressions import limits, tree
from fourfold.expressions.operators import ATOM, OPERATORS, Operator

if TYPE_CHECKING:
    from fourfold.expressions.tree import Expression

_ADD, _SUBTRACT, _MULTIPLY, _DIVIDE, _POWER, _NEGATE = (OPERATORS[name] for name in [*"+-*/^", "neg"])
_FUNCTIONS = {name: row for name, row in OPERATORS.items() if row.binding == ATOM} | {"frac": _DIVIDE}
_MAX_NESTING, _MAX_OPERATIONS = limits.MAX_NESTING, limits.MAX_OPERATIONS  # as C integers
NUMERAL = r"[0-9]*+\.(?:[0-9]*+\([0-9]++\)|[0-9]++)|[0-9]++"


def is_plain(text: str) -> bool:
    """Whether the text holds only whole numbers, brackets and signs, and so needs no respelling."""
    for sign in text:  # noqa: SIM110 (this loop compiles to C)
        if sign not in "0123456789 +-*/()^!":
            return False
    return True


def reader_of(text: str, twice: bool = False) -> Reader:
    """With `twice`, `3!!` is the factorial of a factorial."""
    reader = Reader.__new__(Reader)
    reader._text, reader._at, reader._end = text, 0, len(text)
    reader._nesting = reader._operations = 0
    reader._closed, reader._twice = False, twice
    reader.bracketed = []
    return reader


class Reader:
    """One pass over one text."""

    _text: str
    _at: int
    _end: int
    _nesting: int
    _operations: int
    _closed: bool  # The last thing read was a closing bracket.
    _twice: bool
    bracketed: list[Expression]  # The nodes that stood in brackets of their own.

    def whole(self) -> Expression:
        node = self._sum()
        self._peek()
        if self._at < self._end:
            raise self._unexpected()
        return node

    def _sum(self) -> Expression:
        if self._peek() == "+":
            self._at += 1
        node = self._product()
        while True:
            sign = self._peek()
            if sign not in "+-":
                return node
            self._at += 1
            node = self._apply(_ADD if sign == "+" else _SUBTRACT, (node, self._product()))

    def _product(self) -> Expression:
        node = self._factor()
        while True:
            sign = self._peek()
            if sign in "*/":
                self._at += 1
            elif sign == "f" and not self._closed and self._text.startswith("frac", self._at):
                raise Unreadable("has a number just before a fraction; put + or * between them")
            elif not (sign in "([{" or "a" <= sign <= "z" or (self._closed and "0" <= sign <= "9")):
                return node
            node = self._apply(_DIVIDE if sign == "/" else _MULTIPLY, (node, self._factor()))

    def _factor(self) -> Expression:
        self._descend()
        if self._peek() == "-":
            self._at += 1
            node = self._apply(_NEGATE, (self._factor(),))
        else:
            node = self._atom()
            sign = self._peek()
            while sign in "!%":
                name = "!!" if self._text.startswith("!!", self._at) and not self._twice else str(sign)
                self._at += len(name)
                self._closed = False
                node = self._apply(OPERATORS[name], (node,))
                sign = self._peek()
            if sign == "^" or (sign == "*" and self._text.startswith("**", self._at)):
                self._at += 1 if sign == "^" else 2
                node = self._apply(_POWER, (node, self._factor()))
        self._nesting -= 1
        return node

    def _atom(self) -> Expression:
        sign = self._peek()
        if "0" <= sign <= "9" or sign == ".":
            return self._numeral()
        if sign in "([{":
            node: Expression = self._group(1)[0]
            self.bracketed.append(node)
            return node
        if "a" <= sign <= "z":
            return self._function()
        raise self._unexpected()

    def _numeral(self) -> Expression:
        self._closed = False
        start, value, digit = self._at, 0, self._here()
        while "0" <= digit <= "9" and self._at - start < 18:
            value = 10 * value + ord(digit) - 48
            self._at += 1
            digit = self._here()
        if not ("0" <= digit <= "9" or digit == "."):
            padded = self._at - start > 1 and self._text[start] == "0"
            return tree._node(None, (), value, self._text[start : self._at] if padded else None)
        found = re.compile(NUMERAL).match(self._text, start)
        if found is None:
            raise self._unexpected()
        self._at = found.end()
        return tree.numeral(limits.short_numeral(found[0]))

    def _function(self) -> Expression:
        """`sqrt 4`, `sqrt(4)`, `root(3, 8)`, and LaTeX's `root[3]{8}` and `frac{8}{3}`."""
        name = re.compile("[a-z_]+").match(self._text, self._at)[0]  # type: ignore[index]
        if name not in _FUNCTIONS:
            raise Unreadable(f"has the word {name[:20]!r}, which is not a number or a sign")
        self._at += len(name)
        row = _FUNCTIONS[name]
        self._descend()
        operands: tuple[Expression, ...] = ()
        while len(operands) < row.arity:
            operands += self._group(row.arity - len(operands)) if self._peek() in "([{" else (self._atom(),)
        self._nesting -= 1
        return self._apply(row, operands)

    def _group(self, most: int) -> tuple[Expression, ...]:
        """What stands in a pair of brackets: up to `most` sums, with commas between them."""
        opening = self._here()
        closing = ")" if opening == "(" else "]" if opening == "[" else "}"
        self._at += 1
        node = self._sum()
        found: tuple[Expression, ...] = (node,)
        while len(found) < most and self._peek() == ",":
            self._at += 1
            found += (self._sum(),)
        if self._peek() != closing:
            if self._at == self._end:
                raise Unreadable(f"opens a bracket {opening} and never closes it")
            if self._here() in ")]}":
                raise Unreadable(f"opens a bracket with {opening} but closes it with {self._here()}")
            raise self._unexpected()
        self._at += 1
        self._closed = True
        return found

    def _apply(self, operator: Operator, operands: tuple[Expression, ...]) -> Expression:
        self._operations += 1
        if self._operations > _MAX_OPERATIONS:
            raise TooLarge(limits.TOO_MANY_OPERATIONS)
        return tree._node(operator, operands, None, None)

    def _descend(self) -> int:
        self._nesting += 1
        if self._nesting > _MAX_NESTING + 1:
            raise TooLarge(f"is nested more than {_MAX_NESTING} deep")
        return 0

    def _peek(self) -> str:
        """The next character that is not a space."""
        sign = self._here()
        while sign == " " or (sign != "\0" and sign.isspace()):
            self._at += 1
            sign = self._here()
        return sign

    def _here(self) -> str:
        if self._at < self._end:
            return self._text[self._at]
        return "\0"

    def _unexpected(self) -> Unreadable:
        before = " ".join(self._text[: self._at].split())
        after = f" after {'...' * (len(before) > 20)}{before[-20:]}" if before else " at the start"
        if self._at == self._end:
            return Unreadable(f"needs a number{after}" if before else "is empty")
        sign = self._text[self._at : self._at + 1]
        if sign in "0123456789":
            return Unreadable(f"needs a sign such as + or *{after}")
        if sign in ")]}" and self._nesting == 0:
            return Unreadable(f"closes a bracket{after} that it never opened")
        if sign in "+-*/^!%)]}":
            return Unreadable(f"needs a number{after}, not {sign}")
        return Unreadable(f"has {sign!r}{after}, which does not belong there")
