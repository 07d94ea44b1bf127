"""Two to four players and one card. The first to slap answers; a miss locks them out and reopens it."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace
from hashlib import blake2b
from itertools import islice
from typing import Any, Literal

from fourfold.errors import BadInput
from fourfold.game.board import Board, Combine
from fourfold.game.cards import Card
from fourfold.game.solo import Answer, Note, Round, play

MIN_SEATS, MAX_SEATS = 2, 4
MAX_NAME = 16
USUAL_CARDS, MAX_CARDS = 10, 50
MIN_SECONDS, USUAL_SECONDS, MAX_SECONDS = 3, 15, 120  # to answer, after a slap
READY_SECONDS = 2.0  # before each card is turned over
OPEN_SECONDS = 120.0  # before a card that nobody slaps is given up
SHOWN_SECONDS = 3.5  # to read the answer
COMPUTER_SECONDS = 2.0  # to give an answer, or to notice that a card is open again
THINKING_SECONDS = {"easy": 15.0, "medium": 25.0, "hard": 40.0, "expert": 70.0}
COMPUTER_NAMES = ("Ada", "Blaise", "Carl", "Emmy")

Phase = Literal["lobby", "ready", "open", "answering", "shown", "over"]
SeatMove = Combine | Answer | Literal["slap", "pass", "undo"]


@dataclass(frozen=True)
class Seat:
    name: str
    computer: bool = False
    score: int = 0
    locked: bool = False
    away: bool = False


@dataclass(frozen=True)
class Table:
    cards: tuple[Card, ...]
    seconds: int
    seats: tuple[Seat, ...] = ()
    phase: Phase = "lobby"
    since: float = 0.0  # when this phase began
    place: int = 0  # of the present card
    open_for: float = 0.0  # how long the present card had been open before this phase
    holder: int | None = None  # the seat that is answering, or has taken the card
    turn: Round | None = None
    note: Note | None = None

    @property
    def card(self) -> Card:
        return self.cards[self.place]

    @property
    def winners(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.score == max(each.score for each in self.seats)]


def new_table(cards: Iterable[Card], count: int, seconds: int) -> Table:
    if not 1 <= count <= MAX_CARDS:
        raise BadInput(f"A table plays 1 to {MAX_CARDS} cards.")
    if not MIN_SECONDS <= seconds <= MAX_SECONDS:
        raise BadInput(f"The time to answer is {MIN_SECONDS} to {MAX_SECONDS} seconds.")
    return Table(tuple(islice(cards, count)), seconds)


def sit(table: Table, name: str) -> Table:
    visible = (letter for letter in name if unicodedata.category(letter)[0] != "C" or letter.isspace())
    name = " ".join(unicodedata.normalize("NFC", "".join(visible)).split())
    if not 1 <= len(name) <= MAX_NAME:
        raise BadInput(f"A name needs 1 to {MAX_NAME} characters.")
    if _is_taken(table, name):
        raise BadInput(f"There is already a {name} at this table.")
    return _seated(table, Seat(name))


def add_computer(table: Table) -> Table:
    name = next((name for name in COMPUTER_NAMES if not _is_taken(table, name)), "")
    return _seated(table, Seat(name, computer=True))


def stand(table: Table, seat: int) -> Table:
    _require_lobby(table)
    return replace(table, seats=table.seats[:seat] + table.seats[seat + 1 :])


def start(table: Table, now: float) -> Table:
    _require_lobby(table)
    if len(table.seats) < MIN_SEATS:
        raise BadInput(f"A table needs at least {MIN_SEATS} players. A computer can be one.")
    return replace(table, phase="ready", since=now)


def rematch(table: Table, cards: tuple[Card, ...]) -> Table:
    seats = tuple(replace(seat, score=0, locked=False) for seat in table.seats)
    return Table(cards, table.seconds, seats)


def mark_away(table: Table, names: set[str], now: float) -> Table:
    """Say who has dropped out. They keep their seats and scores."""
    table = advance(table, now)
    if table.phase == "open":
        table = _reopened(table, now, table.note)
    seats = tuple(replace(seat, away=seat.name in names) for seat in table.seats)
    return advance(replace(table, seats=seats), now)


def board(table: Table) -> Board:
    return (table.turn or Round(table.card.task)).board


def act(table: Table, seat: int, move: SeatMove, now: float) -> Table:
    """A player's move. One that is out of turn, like the slower of two slaps, changes nothing."""
    table = advance(table, now)
    if table.phase == "open" and not table.seats[seat].locked:
        if move == "slap":
            return _slapped(table, seat, now)
        if move == "pass":
            return advance(_reopened(_with_seat(table, seat, locked=True), now, None), now)
    elif table.phase == "answering" and table.holder == seat and move != "slap":
        return advance(_answering(table, "finish" if move == "pass" else move, now), now)
    return table


def advance(table: Table, now: float) -> Table:
    """Let everything happen that is due by `now`, each at its own moment."""
    while (moment := due(table)) is not None and moment <= now:
        table = _next(table, moment)
    return table


def due(table: Table) -> float | None:
    """When the table next changes if nobody moves."""
    match table.phase:
        case "ready":
            return table.since + READY_SECONDS
        case "shown":
            return table.since + SHOWN_SECONDS
        case "open":
            return _next_on_open_card(table)[0]
        case "answering":
            assert table.holder is not None
            return table.since + (COMPUTER_SECONDS if table.seats[table.holder].computer else table.seconds)
    return None


def thinking_time(card: Card, name: str) -> float:
    """How long a computer looks at a card: half to one and a half times the usual time for its level."""
    luck = blake2b(f"{name} {card.task.numbers} {card.task.target}".encode(), digest_size=1).digest()[0] / 255
    return THINKING_SECONDS[card.level] * len(card.task.numbers) / 4 * (0.5 + luck)


def _next(table: Table, now: float) -> Table:
    if table.phase == "ready":
        return replace(table, phase="open", since=now)
    if table.phase == "open":
        seat = _next_on_open_card(table)[1]
        if seat is not None:
            return _slapped(table, seat, now)
        task = table.card.task
        return _shown(
            table, now, Note("plain", f"Nobody takes it: {table.card.solution.unicode()} = {task.target}")
        )
    if table.phase == "answering":
        assert table.holder is not None
        computer = table.seats[table.holder].computer
        return _answering(table, Answer(str(table.card.solution)) if computer else "wait", now)
    if table.place + 1 == len(table.cards):
        return replace(table, phase="over", since=now, holder=None, turn=None, note=None)
    seats = tuple(replace(seat, locked=False) for seat in table.seats)
    return Table(table.cards, table.seconds, seats, "ready", now, table.place + 1)


def _next_on_open_card(table: Table) -> tuple[float, int | None]:
    """When a computer slaps, and which. With no seat, when the card is given up."""
    racing = {at: seat for at, seat in enumerate(table.seats) if not seat.locked}
    people = [seat for seat in racing.values() if not seat.computer]
    # Nobody waits for a player who has dropped out, but one reload must not throw a card away.
    contested = any(not seat.away for seat in people) or not any(seat.locked for seat in table.seats)
    waits: dict[int | None, float] = {
        at: max(thinking_time(table.card, seat.name) - table.open_for if contested else 0, COMPUTER_SECONDS)
        for at, seat in racing.items()
        if seat.computer
    }
    waits[None] = OPEN_SECONDS - table.open_for if contested or waits else 0
    first = min(waits, key=lambda seat: waits[seat])
    return table.since + waits[first], first


def _slapped(table: Table, seat: int, now: float) -> Table:
    turn = Round(table.card.task, deadline=now + table.seconds)
    open_for = table.open_for + now - table.since
    return replace(table, phase="answering", since=now, open_for=open_for, holder=seat, turn=turn, note=None)


def _answering(table: Table, move: Combine | Answer | Literal["undo", "finish", "wait"], now: float) -> Table:
    assert table.holder is not None and table.turn is not None
    holder, turn, seat = table.holder, play(table.turn, move, now), table.seats[table.holder]
    table = replace(table, turn=turn, note=turn.note)
    if turn.note is None or turn.note.tone == "refused":
        return table
    if turn.note.tone == "right":
        table = _with_seat(table, holder, score=seat.score + table.card.dots)
        return _shown(table, now, Note("right", f"{seat.name} takes it: {turn.note.text}"))
    why = {"wait": "Time is up.", "finish": "No answer."}[move] if isinstance(move, str) else turn.note.text
    table = _with_seat(table, holder, locked=True)
    return _reopened(table, now, Note("wrong", f"{seat.name} is locked out. {why}"))


def _reopened(table: Table, now: float, note: Note | None) -> Table:
    open_for = table.open_for + (now - table.since if table.phase == "open" else 0)
    return replace(table, phase="open", since=now, open_for=open_for, holder=None, turn=None, note=note)


def _shown(table: Table, now: float, note: Note) -> Table:
    return replace(table, phase="shown", since=now, note=note)


def _with_seat(table: Table, seat: int, **changes: Any) -> Table:
    seats = list(table.seats)
    seats[seat] = replace(seats[seat], **changes)
    return replace(table, seats=tuple(seats))


def _is_taken(table: Table, name: str) -> bool:
    return any(seat.name.casefold() == name.casefold() for seat in table.seats)


def _seated(table: Table, seat: Seat) -> Table:
    _require_lobby(table)
    if len(table.seats) == MAX_SEATS:
        raise BadInput(f"This table is full: it has {MAX_SEATS} seats.")
    return replace(table, seats=(*table.seats, seat))


def _require_lobby(table: Table) -> None:
    if table.phase != "lobby":
        raise BadInput("This game has already begun.")
