"""States of the game as the page receives them."""

from dataclasses import asdict
from typing import Any

from fourfold.game import table as tables
from fourfold.game.board import Board, tile_operators
from fourfold.game.cards import Card
from fourfold.game.solo import near_misses_score
from fourfold.game.table import Table
from fourfold.rules import PRESETS
from fourfold.rules.words import how_to_play

Json = dict[str, Any]


def games_view() -> Json:
    return {
        name: {
            "words": " ".join(how_to_play(rules)),
            "dealt": bool(rules.pool),
            "tileOperators": tile_operators(rules),
            "rules": {
                field: value for field, value in asdict(rules).items() if field not in ("pool", "targets")
            },
        }
        for name, rules in PRESETS.items()
    }


def card_view(card: Card) -> Json:
    """Everything but the solution."""
    task = card.task
    return {
        "task": {"game": task.rules.name, "numbers": task.numbers, "target": task.target},
        "level": card.level,
        "dots": card.dots,
        "nearMisses": near_misses_score(task),
    }


def board_view(board: Board) -> list[Json | None]:
    return [
        None if tile is None else {"value": str(tile.value), "made": tile.unicode() if tile.operands else ""}
        for tile in board
    ]


def table_view(table: Table, now: float) -> Json:
    face_up = table.phase in ("open", "answering", "shown")
    # Only clocks that players may know of: when a computer will slap is not one.
    ends = table.turn.deadline if table.phase == "answering" and table.turn else None
    return {
        "phase": table.phase,
        "game": table.card.task.rules.name,
        "seats": list(map(vars, table.seats)),
        "place": table.place,
        "cards": len(table.cards),
        "seconds": table.seconds,
        "secondsLeft": None if ends is None else max(ends - now, 0),
        "holder": table.holder,
        "card": card_view(table.card) if face_up else None,
        "board": board_view(tables.board(table)) if face_up else None,
        "note": table.note and vars(table.note),
        "winners": [seat.name for seat in table.winners] if table.phase == "over" else [],
    }
