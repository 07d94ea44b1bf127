"""Tables in memory, the screens that watch them, and whose seat is whose."""

import asyncio
import secrets
from dataclasses import dataclass, field
from time import monotonic

from fourfold.errors import BadInput
from fourfold.game import table as tables
from fourfold.game.table import Table
from fourfold.web.limits import Limits, Refusal
from fourfold.web.page import TableRequest
from fourfold.web.views import Json, table_view

CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ"  # no vowels, so that no code is a word
CODE_LENGTH = 5


@dataclass(eq=False)
class Screen:
    """One socket. It is sent the latest view whenever it can take one, so a slow one delays nobody."""

    token: str
    stale: asyncio.Event = field(default_factory=asyncio.Event)


class Room:
    def __init__(self, table: Table, settings: TableRequest, address: str) -> None:
        self.table, self.settings, self.address = table, settings, address
        self.screens: set[Screen] = set()
        self.used = monotonic()
        self.closed = False
        self._tokens: dict[str, str] = {}  # by player's name
        self._timer: asyncio.TimerHandle | None = None

    def connect(self, token: str | None, new_tab: bool) -> Screen:
        """A known token takes its seats back. A second tab beside a waiting player is a new player."""
        beside = new_tab and self.table.phase == "lobby" and any(s.token == token for s in self.screens)
        if token is None or token not in self._tokens.values() or beside:
            token = secrets.token_urlsafe(16)
        screen = Screen(token)
        self.screens.add(screen)
        self._mark_who_is_away()
        return screen

    def disconnect(self, screen: Screen) -> None:
        self.screens.discard(screen)
        self._mark_who_is_away()

    def sit(self, screen: Screen, name: str) -> None:
        table = tables.sit(self.table, name)
        self._tokens[table.seats[-1].name] = screen.token
        self.change(table)

    def stand(self, screen: Screen, name: str) -> None:
        """Anyone may clear the seat of a computer, or of a player who has gone."""
        vacant = [
            at
            for at, seat in enumerate(self.table.seats)
            if seat.name == name and (seat.computer or seat.away)
        ]
        self.change(tables.stand(self.table, vacant[0] if vacant else self.seat_of(screen, name)))
        self._tokens.pop(name, None)

    def seat_of(self, screen: Screen, name: str) -> int:
        if self._tokens.get(name) != screen.token:
            raise BadInput("That is not your seat.")
        return [seat.name for seat in self.table.seats].index(name)

    def view(self, screen: Screen) -> Json:
        mine = [name for name, token in self._tokens.items() if token == screen.token]
        return table_view(self.table, monotonic()) | {"type": "table", "mine": mine}

    def change(self, table: Table) -> None:
        self.used = monotonic()
        if table is not self.table:
            self._show(table)

    def is_left_for(self, seconds: float) -> bool:
        return not self.screens and monotonic() - self.used > seconds

    def close(self) -> None:
        self.closed = True
        self._show(self.table)

    def _show(self, table: Table) -> None:
        self.table = table
        for screen in self.screens:
            screen.stale.set()
        if self._timer is not None:
            self._timer.cancel()
        if (moment := tables.due(table)) is not None and not self.closed:
            self._timer = asyncio.get_running_loop().call_later(
                moment - monotonic(), lambda: self._show(tables.advance(self.table, monotonic()))
            )

    def _mark_who_is_away(self) -> None:
        present = {screen.token for screen in self.screens}
        away = {name for name, token in self._tokens.items() if token not in present}
        self.change(tables.mark_away(self.table, away, monotonic()))


class Rooms:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._rooms: dict[str, Room] = {}

    def require_space(self, address: str) -> None:
        self.sweep()
        limits = self._limits
        if len(self._rooms) >= limits.rooms:
            raise Refusal(429, "busy", f"This server has its {limits.rooms} tables open. Try again later.")
        own = {code: room for code, room in self._rooms.items() if room.address == address}
        if len(own) >= limits.rooms_an_address:
            # A class leaves many tables behind in a lesson, and they must not keep it from opening more.
            left = [code for code, room in own.items() if room.is_left_for(limits.crowded_room_seconds)]
            if not left:
                raise Refusal(429, "busy", f"One address may have {len(own)} tables open at a time.")
            self._rooms.pop(left[0]).close()

    def add(self, room: Room) -> str:
        self.require_space(room.address)
        while True:
            code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
            if self._rooms.setdefault(code, room) is room:
                return code

    def find(self, code: str) -> Room:
        if (room := self._rooms.get(code.upper())) is None:
            raise Refusal(404, "not_found", "No table has that code. It may have expired.")
        return room

    def sweep(self) -> None:
        limits = self._limits
        for code, room in list(self._rooms.items()):
            if (
                room.is_left_for(limits.empty_room_seconds)
                or monotonic() - room.used > limits.idle_room_seconds
            ):
                self._rooms.pop(code).close()
