"""Read an answer as it was typed: drop its decoration, and split it into steps and their sides."""

import re
from fractions import Fraction
from math import gcd
from typing import NamedTuple

from fourfold.errors import TooLarge, Unreadable
from fourfold.expressions import Expression, Rational, limits, nodes
from fourfold.expressions.infix import reader_of
from fourfold.expressions.spelling import fold, respell
from fourfold.rules import Hand

MAX_SIDES = 2 * limits.MAX_OPERATIONS

_LEAD_IN = r"(?:the )?(?:final )?(?:answer|solution|expression|equation|result)(?: is)?"
_DECORATION = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in (
        (r"\\\\|\r\n?|[\v\f\x85\u2028\u2029]", "\n"),
        (r"[^\S\n]+", " "),
        (r"^ ?```[a-z]{0,12} ?$", ""),
        (r"(?<![\w)\]}! ]) ?\*\*(?!\*)|(?<=:) \*\*|\*\*(?= ?(?:[.:=]|$)(?!\d))", " "),  # Markdown's bold
        (r" !=", " ≠"),
        (r"\((?:left|remaining):[-\d ,./]{0,200}\)", ""),
        (r"^ {0,3}step \d{1,3} ?[:.)]?", ""),
        (rf"\b{_LEAD_IN} {{0,3}}[:=]?|\b(?:steps|working) ?:", "\n"),
        (r"\b(?:and|then|so|first|next|finally|therefore|thus)\b[,:]?|[、。]|\.(?= |$)", ";"),
    )
]
_LIST_MARKER = re.compile(r"^ *+(?:\d{1,3}[.)]|[-*•]) (?=.*=)", re.MULTILINE)


class Step(NamedTuple):
    work: Expression
    claims: tuple[Expression, ...]  # what the work is said to equal


class Working(NamedTuple):
    steps: list[Step]
    bracketed: list[Expression]


def read(answer: str, hand: Hand, *, twice: bool = False) -> Working:
    """With `twice`, `3!!` is the factorial of a factorial."""
    working = Working([], [])
    lines = [[side for side in line.split("=") if side.strip(" ?")] for line in _lines(answer)]
    if sum(map(len, lines)) > MAX_SIDES:
        raise TooLarge(limits.TOO_MANY_OPERATIONS)
    operations = 0
    fractions = {str(abs(given)) for given in hand if type(given) is not int}
    for line in filter(None, lines):
        readers = [reader_of(_fractions_kept_whole(side, fractions), twice) for side in line]
        sides = [reader.whole() for reader in readers]
        work = sides.pop(max(range(len(sides)), key=lambda place: _substance(sides[place])))
        working.steps.append(Step(work, tuple(sides)))
        fractions |= {str(abs(value)) for value in map(literal, sides) if isinstance(value, Fraction)}
        working.bracketed.extend(node for reader in readers for node in reader.bracketed)
        operations += sum(bool(node.operands) for node in nodes(work))
    if operations > limits.MAX_OPERATIONS:
        raise TooLarge(limits.TOO_MANY_OPERATIONS)
    if not working.steps:
        raise Unreadable("is empty")
    for step in working.steps[:-1]:
        if not step.claims:
            raise Unreadable("has several parts; write one expression, or steps such as 1 + 2 = 3")
    return working


def literal(node: Expression) -> Rational | None:
    """The number that a node spells, if it is one: `3`, `0.2`, `-3`, `8/3`, but not `8/4`."""
    if node.operator is None:
        assert isinstance(node.value, Rational)
        return node.value
    first, last = node.operands[0], node.operands[-1]
    if node.operator == "neg" and first.operator != "neg":
        size = literal(first)
        return -size if size is not None and size > 0 else None
    if node.operator == "/" and first.operator != "/" and last.operator is None:
        top, bottom = literal(first), last.value
        if type(top) is int and type(bottom) is int and bottom > 1 and gcd(top, bottom) == 1:
            return Fraction(top, bottom)
    return None


def _fractions_kept_whole(side: str, known: set[str]) -> str:
    """`8 ÷ 1/3` divides by a third, if 1/3 is a given number or the result of an earlier step."""
    if not known:
        return side
    starts = re.compile(r"(?<=[*/])(?=[ -]*+(\d++/\d++)(?![.!^]))")
    for found in reversed(list(starts.finditer(side))):
        if found[1] in known and side[found.start(1) : found.end(1)] == found[1]:
            side = f"{side[: found.start(1)]}({found[1]}){side[found.end(1) :]}"
    return side


def _substance(side: Expression) -> int:
    """The side of an equation with the most of this is its work."""
    if literal(side) is None:
        return 2 + sum(1 for _ in nodes(side))
    return 1 if side.operands else 0


def _lines(answer: str) -> list[str]:
    text = fold(limits.short_text(answer)).strip()
    if len(_LIST_MARKER.findall(text)) > 1:  # One alone is more likely a minus sign.
        text = _LIST_MARKER.sub("", text)
    for pattern, replacement in _DECORATION:
        text = pattern.sub(replacement, text)
    text = _unboxed(respell(text))
    # A line that starts or ends with a sign goes on from, or into, its neighbour.
    text = re.sub(r"(?<=[-+*/^=])\s++|(?<!\s)\s++(?=[+*/^=])", " ", text)
    text = re.sub(r"(= *+-?[\d./]++) ++(?=\d)", r"\1;", text)  # steps with only a space between them
    return [line for piece in _split(text, r"[;\n]|,(?!\d)") for line in _settle_commas(piece)]


def _unboxed(text: str) -> str:
    """Drop brackets that hold a whole equation, as `\\boxed{4 * 6 = 24}` leaves."""
    if "=" not in text:
        return text
    characters, opened = list(text), []
    last_equals = -1
    for mark in re.finditer(r"[][(){}=]", text):
        if mark[0] == "=":
            last_equals = mark.start()
        elif mark[0] in "([{":
            opened.append(mark.start())
        elif opened and (start := opened.pop()) < last_equals:
            before, after = text[:start].rstrip(" ([{"), text[mark.end() :].lstrip(" )]}")
            if before[-1:] in ";,\n" and after[:1] in ";,\n":
                characters[start] = characters[mark.start()] = " "
    return "".join(characters)


def _split(text: str, separator: str) -> list[str]:
    """Split where the separator stands outside all brackets."""
    pieces, start, depth = [], 0, 0
    for mark in re.finditer(rf"([(\[{{])|([)\]}}])|{separator}", text):
        if mark.lastindex:
            depth += 1 if mark[1] else -1
        elif depth == 0:
            pieces.append(text[start : mark.start()])
            start = mark.end()
    return [*pieces, text[start:]]


def _settle_commas(piece: str) -> list[str]:
    """A comma between digits parts two steps, or marks thousands, or is a decimal point."""
    if "," not in piece or "root" in piece:
        return [piece]
    parts = _split(piece, ",")
    if (
        len(parts) > 1
        and all("=" in part for part in parts)
        and re.search(r"\d *[-+*/^!]", parts[1].split("=")[0])
    ):
        return parts
    piece = re.sub(r"(?<![\d.,])[1-9]\d{0,2}(?:,\d{3})++(?![\d,])", lambda n: n[0].replace(",", ""), piece)
    return [re.sub(r"(?<![\d.,])(\d++),(\d++)(?![.,])", r"\1.\2", piece)]
