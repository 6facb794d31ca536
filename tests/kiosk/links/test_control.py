"""The control socket, with clients that behave badly."""

import json
import socket
import stat

from kiosk.links.line_server import MAX_CLIENTS


def connect(cabinet):
    client = socket.socket(socket.AF_UNIX)
    client.connect(str(cabinet.path))
    return client


def test_the_socket_is_its_owners_alone_and_answers_each_bad_request_with_an_error(launch):
    cabinet = launch()
    assert stat.S_IMODE(cabinet.path.stat().st_mode) == 0o600
    bad = [
        b"hello",
        b"{}",
        b"[]",
        b"\xff\xfe",
        b'{"ask": "\xff"}',
        b'{"ask": "more"}',
        b'{"pointer": [1]}',
        b'{"pointer": [1, 1], "buttons": ["middle"]}',
        b'{"pointer": [1e99, 0]}',
        b"[" * 4000,
        b"x" * 200_000,
    ]
    with connect(cabinet) as client:
        client.sendall(b"\r\n".join([*bad, b"", b'{"pointer": [-5, 999]}']))
        client.shutdown(socket.SHUT_WR)
        *errors, state = map(json.loads, client.makefile("rb"))
    assert [[*error] for error in errors] == [["error"]] * len(bad)
    assert state["pointer"] == [0, 349]


def test_clients_that_never_read_or_never_finish_do_not_stall_the_game(launch):
    cabinet = launch("--game", "klondike")
    with connect(cabinet) as deaf, connect(cabinet) as mute:
        deaf.sendall(b'{"ask": "screenshot"}\n' * 2000)
        mute.sendall(b'{"ask": ')
        for _ in range(MAX_CLIENTS * 2):
            connect(cabinet).close()
            assert cabinet.screen == "table"
        cabinet.click("stock")
    assert cabinet.moves == ["turn"]
