"""One screen's talk with its room. Messages are handled in the order they arrive, which settles slaps."""

import asyncio
from contextlib import suppress
from time import monotonic
from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter, ValidationError
from starlette.websockets import WebSocket, WebSocketDisconnect

from fourfold.errors import BadInput
from fourfold.game import table as tables
from fourfold.web.limits import Allowance, Limits, Refusal
from fourfold.web.page import dealt_table
from fourfold.web.rooms import Room, Rooms, Screen
from fourfold.web.workers import Workers

HELLO_SECONDS = 10
REFUSED = 4000  # plus an HTTP status is the close code. The page does not reconnect after one.
GONE = (WebSocketDisconnect, RuntimeError)  # Starlette raises the second for a send after a close.


class Hello(BaseModel):
    token: str | None = None
    new_tab: bool = False


class Seating(BaseModel):
    type: Literal["sit", "stand"]
    name: str


class Order(BaseModel):
    type: Literal["computer", "start", "again"]


class Play(BaseModel):
    type: Literal["play"]
    name: str
    place: int  # of the card it was meant for, so that a slow slap does not land on the next
    move: tables.SeatMove


MESSAGE: TypeAdapter[Seating | Order | Play] = TypeAdapter(
    Annotated[Seating | Order | Play, Field(discriminator="type")]
)


async def converse(socket: WebSocket, code: str, rooms: Rooms, workers: Workers, limits: Limits) -> None:
    await socket.accept()
    with suppress(*GONE):
        try:
            hello = await _hello(socket)
            room = rooms.find(code)
            if len(room.screens) >= limits.screens_a_room:
                raise Refusal(429, "busy", f"A table can be open on {limits.screens_a_room} screens at most.")
            screen = room.connect(hello.token, hello.new_tab)
            showing = asyncio.create_task(_keep_showing(socket, room, screen))
            try:
                await _listen(socket, room, screen, workers, limits)
            finally:
                showing.cancel()
                room.disconnect(screen)
        except Refusal as refusal:
            await socket.close(REFUSED + refusal.status, str(refusal))


async def _hello(socket: WebSocket) -> Hello:
    try:
        return Hello.model_validate_json(await asyncio.wait_for(_receive(socket), HELLO_SECONDS))
    except (TimeoutError, ValidationError):
        raise Refusal(400, "bad_input", "This is not the page's greeting. Reload the page.") from None


async def _receive(socket: WebSocket) -> str:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("text") or ""


async def _keep_showing(socket: WebSocket, room: Room, screen: Screen) -> None:
    with suppress(*GONE):
        await socket.send_json({"type": "welcome", "token": screen.token})
        while not room.closed:
            screen.stale.clear()
            await socket.send_json(room.view(screen))
            await screen.stale.wait()
        await socket.close(REFUSED + 404, "This table was left idle, and has expired.")


async def _listen(socket: WebSocket, room: Room, screen: Screen, workers: Workers, limits: Limits) -> None:
    allowance = Allowance(limits.messages_a_second, limits.message_burst, monotonic())
    while True:
        text = await _receive(socket)
        if not allowance.spend(monotonic()):
            rate = limits.messages_a_second
            raise Refusal(429, "busy", f"A screen may send {rate:g} messages a second. Reload to rejoin.")
        try:
            await _obey(MESSAGE.validate_json(text), room, screen, workers)
        except ValidationError:
            await socket.send_json({"type": "refused", "message": "The server cannot read that message."})
        except (BadInput, Refusal) as error:
            await socket.send_json({"type": "refused", "message": str(error)})


async def _obey(message: Seating | Order | Play, room: Room, screen: Screen, workers: Workers) -> None:
    match message:
        case Play():
            seat, now = room.seat_of(screen, message.name), monotonic()
            table = tables.advance(room.table, now)
            room.change(tables.act(table, seat, message.move, now) if message.place == table.place else table)
        case Seating(type="sit"):
            room.sit(screen, message.name)
        case Seating(type="stand"):
            room.stand(screen, message.name)
        case Order(type="computer"):
            room.change(tables.add_computer(room.table))
        case Order(type="start"):
            room.change(tables.start(room.table, monotonic()))
        case Order(type="again") if room.table.phase == "over":
            fresh = await workers.run(dealt_table, room.settings)
            if room.table.phase == "over":  # Another screen may have asked meanwhile.
                room.change(tables.rematch(room.table, fresh.cards))
