"""The work behind the page. A solo browser sends its state with each move, so nothing is kept here."""

import secrets
from collections.abc import Iterator
from dataclasses import asdict, replace
from datetime import date
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from fourfold.game import grid
from fourfold.game.board import Combine
from fourfold.game.cards import MAX_NUMBERS, Card, Task, daily_card, deal_cards, named_card
from fourfold.game.solo import Move, Round, Tally, other_solutions, play
from fourfold.game.table import USUAL_CARDS, USUAL_SECONDS, Table, new_table
from fourfold.puzzles import Level, deal
from fourfold.rules import Rules
from fourfold.web.schema import DealRequest, DealtName, PresetName
from fourfold.web.views import Json, board_view, card_view

MOST_SHOWN = 12


class TaskFields(BaseModel):
    game: DealtName
    numbers: tuple[int, ...]
    target: int


class CardRequest(BaseModel):
    """The card of a link, or else of a day, or else a new one."""

    game: DealtName
    numbers: str | None = None
    target: str | None = None
    day: date | None = None
    level: Level | None = None
    seen: list[TaskFields] = Field([], max_length=100)


class RoundFields(BaseModel):
    deadline: float | None = None
    steps: tuple[Combine, ...] = Field((), max_length=MAX_NUMBERS)
    hints: Annotated[int, Field(ge=0)] = 0
    revealed: bool = False


class MoveRequest(BaseModel):
    task: TaskFields
    round: RoundFields
    tally: Tally
    move: Move
    now: float


class GridRequest(BaseModel):
    game: PresetName
    year: Annotated[int, Field(ge=1000, le=9999)]

    def chosen_grid(self) -> grid.Grid:
        rules = Rules.preset(self.game)
        return grid.Grid(rules, grid.usual_numbers(rules, self.year))


class EntryRequest(GridRequest):
    text: str


class HintRequest(GridRequest):
    square: Annotated[int, Field(ge=grid.SQUARES[0], le=grid.SQUARES[-1])]
    grade: Annotated[int, Field(ge=1)]


class TableRequest(BaseModel):
    game: DealtName = "24"
    level: Level | None = None
    cards: int = USUAL_CARDS
    seconds: int = USUAL_SECONDS


class SheetRequest(DealRequest):
    title: Annotated[str, Field(max_length=80)] = ""
    paper: Literal["a4", "letter"] = "a4"


def chosen_card(request: CardRequest) -> Json:
    rules = Rules.preset(request.game)
    if request.numbers is not None:
        card = named_card(rules, request.numbers, request.target)
    elif request.day is not None:
        card = daily_card(rules, request.day)
    else:
        card = _unseen(deal_cards(rules, request.level), {_task(fields) for fields in request.seen})
    return card_view(card) | {"board": board_view(Round(card.task).board)}


def moved(request: MoveRequest) -> Json:
    state = play(Round(_task(request.task), **dict(request.round)), request.move, request.now)
    view = {
        "round": RoundFields.model_validate(state, from_attributes=True).model_dump(),
        "board": board_view(state.board),
        "note": state.note and asdict(state.note),
    }
    if (result := state.result) is None:
        return view
    others = [each.unicode() for each in other_solutions(state, MOST_SHOWN + 1)]
    return view | {
        "result": asdict(replace(result, answer=None)),
        "tally": asdict(request.tally.after(result)),
        "others": others[:MOST_SHOWN],
        "more": len(others) > MOST_SHOWN,
    }


def entered(request: EntryRequest) -> Json:
    return asdict(grid.enter(request.chosen_grid(), request.text))


def hinted(request: HintRequest) -> Json:
    return asdict(grid.hint_for(request.chosen_grid(), request.square, request.grade))


def dealt_table(request: TableRequest) -> Table:
    return new_table(deal_cards(Rules.preset(request.game), request.level), request.cards, request.seconds)


def worksheet(request: SheetRequest) -> bytes:
    from fourfold.sheets import worksheet_pdf

    rules = request.rules
    seed = secrets.randbelow(1_000_000) if request.seed is None else request.seed
    puzzles = list(deal(rules, difficulty=request.difficulty, count=request.count, seed=seed))
    return worksheet_pdf(puzzles, rules=rules, title=request.title or None, paper=request.paper, seed=seed)


def _task(fields: TaskFields) -> Task:
    return Task(Rules.preset(fields.game), fields.numbers, fields.target)


def _unseen(cards: Iterator[Card], seen: set[Task]) -> Card:
    for card in cards:
        if card.task not in seen:
            break
    return card
