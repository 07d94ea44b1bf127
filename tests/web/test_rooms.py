"""A table's socket, spoken to directly."""

from contextlib import contextmanager

import pytest
from starlette.websockets import WebSocketDisconnect

from fourfold.game import table as tables


def new_room(client):
    return client.post("/page/rooms", json={"cards": 1}).json()["code"]


@contextmanager
def screen(client, code, name=None, headers=None, **hello):
    with client.websocket_connect(f"ws://127.0.0.1:8024/page/rooms/{code}", headers=headers or {}) as socket:
        socket.send_json(hello)
        socket.token = socket.receive_json()["token"]
        if name:
            socket.send_json({"type": "sit", "name": name})
            until(socket, mine=[name])
        yield socket


def until(socket, **fields):
    while True:
        if fields.items() <= (message := socket.receive_json()).items():
            return message


def test_a_player_cannot_act_for_another(client, monkeypatch):
    monkeypatch.setattr(tables, "READY_SECONDS", 0)
    code = new_room(client)
    with screen(client, code, "Ann") as ann, screen(client, code.lower(), "Ben") as ben:
        ben.send_json({"type": "stand", "name": "Ann"})
        assert until(ben, type="refused")["message"] == "That is not your seat."
        ben.send_json({"type": "start"})
        assert ann.token not in str(until(ben, phase="open"))
        ben.send_json({"type": "play", "name": "Ann", "place": 0, "move": "slap"})
        assert until(ben, type="refused")["message"] == "That is not your seat."
        ann.send_json({"type": "play", "name": "Ann", "place": 7, "move": "pass"})  # meant for another card
        ann.send_json({"type": "play", "name": "Ann", "place": 0, "move": "slap"})
        assert until(ben, phase="answering")["holder"] == 0
        with screen(client, code, token="a guess") as stranger:
            assert stranger.receive_json()["mine"] == []


def test_a_token_takes_its_seat_back_unless_it_is_a_second_tab(client):
    code = new_room(client)
    with screen(client, code, "Ann") as ann, screen(client, code, token=ann.token, new_tab=True) as tab:
        assert tab.receive_json()["mine"] == []
    with screen(client, code, token=ann.token, new_tab=True) as back:
        assert back.receive_json()["mine"] == ["Ann"]


def test_another_sites_page_cannot_join(client):
    with (
        pytest.raises(WebSocketDisconnect),
        screen(client, new_room(client), headers={"Origin": "http://other.example"}),
    ):
        pass


def test_nonsense_is_refused_and_a_flood_is_cut_off(client):
    with screen(client, new_room(client)) as socket:
        for nonsense in ("", "[]", '{"type": "play"}', '{"type": "sit", "name": "\\ud800"}'):
            socket.send_text(nonsense)
            assert "cannot read" in until(socket, type="refused")["message"]
        for _ in range(600):
            socket.send_json({"type": "again"})
        with pytest.raises(WebSocketDisconnect) as closed:
            until(socket, type="never")
    assert "20 messages a second" in closed.value.reason


def test_rooms_expire_and_make_space(client_with):
    client = client_with(rooms=1, screens_a_room=1, empty_room_seconds=1, idle_room_seconds=1)
    with screen(client, code := new_room(client)) as idle:
        assert "1 tables open" in client.post("/page/rooms", json={}).text
        with pytest.raises(WebSocketDisconnect) as crowded, screen(client, code):
            pass
        with pytest.raises(WebSocketDisconnect) as expired:
            until(idle, type="never")
    assert "1 screens" in crowded.value.reason and "expired" in expired.value.reason
    assert client.get(f"/page/rooms/{code}/qr.svg").status_code == 404
    assert new_room(client)


def test_a_table_that_was_left_gives_way_to_a_new_one(client_with):
    client = client_with(rooms_an_address=2, crowded_room_seconds=0)
    with screen(client, playing := new_room(client)):
        codes = [playing, new_room(client), new_room(client)]
        assert [client.get(f"/page/rooms/{code}/qr.svg").status_code for code in codes] == [200, 404, 200]
