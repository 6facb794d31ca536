"""The real command: its flags, its control socket, and how it stops."""

import json
import os
import signal
import socket
import stat

import pytest

from kiosk.line_server import MAX_CLIENTS
from tests.drivers import run


def test_flags_go_straight_to_a_table_that_is_already_dealt(launch):
    state = launch("--game", "Klondike", "--deal", "617", "--option", "Draw=1").state
    assert (state["screen"], state["busy"], state["credits"]) == ("table", False, 0)
    assert state["record"] == {"game": "klondike", "options": {"draw": 1}, "deal": 617, "moves": []}


def test_a_record_goes_to_the_table_at_its_end(launch, tmp_path):
    record = {"game": "pyramid", "options": {"redeals": True}, "deal": 617, "moves": ["turn"]}
    (tmp_path / "game.json").write_text("\ufeff" + json.dumps(record, indent=1), newline="\r\n")
    assert launch("--record", tmp_path / "game.json").state["record"] == record


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--game", "poker"], "unknown game"),
        (["--deal", "0"], "out of range"),
        (["--game", "astra", "--option", "wrap"], "KEY=VALUE"),
        (["--game", "astra", "--option", "wrap=maybe"], "false, true"),
        (["--record", "nowhere.json"], "No such file"),
        (["--record", os.devnull], "not JSON"),
        (["--control", "/nowhere/socket"], "cannot listen"),
    ],
)
def test_a_bad_flag_names_the_cause(tmp_path, flags, cause):
    done = run("--data", tmp_path, *flags)
    assert (done.returncode, cause in done.stderr) == (1, True)


def test_with_no_sound_device_it_plays_in_silence(launch):
    cabinet = launch(env={"SDL_AUDIODRIVER": "none-such"})
    cabinet.click("start", "play", "stock")
    assert cabinet.moves == ["turn"]


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_stops_it_cleanly(launch, stop):
    cabinet = launch()
    assert cabinet.screen == "title"
    cabinet.process.send_signal(stop)
    assert (cabinet.process.wait(), cabinet.path.exists()) == (0, False)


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
