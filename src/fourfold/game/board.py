"""The tiles in front of a player, who combines two at a time."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from fourfold.errors import BadInput
from fourfold.expressions import Expression, Rational, number, operation, parse
from fourfold.game.cards import Task
from fourfold.rules import Rules, as_number, forbidden_kind

Board = tuple[Expression | None, ...]  # A used place stays, empty, so that tiles do not jump about.

_KINDS = {
    "fractions": "is not a whole number",
    "negatives": "is below zero",
    "zero": "is zero",
}


@dataclass(frozen=True)
class Combine:
    """Work out `first operator second`. Both are places, and the result takes the second."""

    first: int
    operator: str
    second: int


Steps = tuple[Combine, ...]


def board_after(task: Task, steps: Steps) -> Board:
    board: Board = tuple(map(number, task.numbers))
    for step in steps:
        board = combine(board, step, task.rules)
    return board


def tiles(board: Board) -> list[Expression]:
    return [tile for tile in board if tile is not None]


def value_of(tile: Expression) -> Rational:
    assert isinstance(tile.value, Rational)
    return tile.value


def tile_operators(rules: Rules) -> list[str]:
    return [name for name in rules.operators if name in ("+", "-", "*", "/")]


def combine(board: Board, step: Combine, rules: Rules) -> Board:
    """The board after a step. `BadInput` says why the rules do not allow it."""
    places = dict(enumerate(board))
    first, second = places.get(step.first), places.get(step.second)
    if first is None or second is None or step.first == step.second:
        raise BadInput("Pick two different numbers.")
    if step.operator not in tile_operators(rules):
        raise BadInput("These rules do not have that operation.")
    alone = operation(step.operator, *map(number, map(value_of, (first, second))))
    try:
        kind = forbidden_kind(rules, alone.value)
    except BadInput as error:
        raise BadInput(f"{alone.unicode()} {error}.") from None
    if kind is not None:
        raise BadInput(f"{alone.unicode()} {_KINDS[kind]}, which these rules do not allow.")
    return tuple((places | {step.first: None, step.second: operation(step.operator, first, second)}).values())


def typed_steps(text: str, board: Board, rules: Rules) -> Steps:
    """The steps that an expression takes with these tiles, or none if it does not fit them."""
    work, _, claim = text.partition("=")
    for reading in dict.fromkeys((_with_fractions_bracketed(work, board), work)):
        with suppress(BadInput):
            expression = parse(reading)
            for _, _, steps in _placings(expression, board, frozenset(), rules):
                if steps and (not claim.strip() or as_number(claim) == expression.value):
                    return steps
    return ()


def _with_fractions_bracketed(text: str, board: Board) -> str:
    """Whoever has a tile 1/3 and types `8 / 1/3` means `8 / (1/3)`."""
    for shown in {str(tile.value) for tile in tiles(board)}:
        if "/" in shown:
            text = re.sub(rf"(?<![\d.]){re.escape(shown.lstrip('-'))}(?![\d.])", r"(\g<0>)", text)
    return text


def _placings(
    node: Expression, board: Board, taken: frozenset[int], rules: Rules
) -> Iterator[tuple[int, Board, Steps]]:
    """Each way to make `node` from tiles not yet taken: where it ends up, the board then, and the steps."""
    written = re.sub(r"[ ()]", "", str(node))  # `-3` and `8/3` may each be one tile
    for place, tile in enumerate(board):
        if tile is not None and place not in taken and str(tile.value) == written:
            yield place, board, ()
            break  # Equal tiles are as good as each other.
    if node.operator is not None and len(node.operands) == 2:
        for first, after_left, left in _placings(node.operands[0], board, taken, rules):
            for second, after_right, right in _placings(node.operands[1], after_left, taken | {first}, rules):
                step = Combine(first, node.operator, second)
                yield second, combine(after_right, step, rules), (*left, *right, step)
