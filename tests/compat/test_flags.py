"""Every flag and command of release a804c44 is accepted, and does its job."""

import base64
import json
import os
import re
import struct

import pytest

from kiosk.rig.gestures import until
from tests.compat.support import FROZEN, lacking, lines_of, printed, reach, running, stop
from tests.helpers.commands import run
from tests.helpers.records import win_of

RECORD = {"game": "pyramid", "options": {"redeals": True}, "deal": 617, "moves": ["turn", "turn"]}
EXPORT_KEYS = {"format", "settings", "statistics", "scores", "audits", "credits", "current"}


@pytest.fixture
def no_devices(tmp_path):
    """An operator's file that leaves this computer's input devices alone."""
    (tmp_path / "cabinet.toml").write_text('[input]\ndevices = "none"\n')
    return tmp_path / "cabinet.toml"


def test_version_and_help():
    assert re.search(r"\d+\.\d+", printed("--version"))
    assert "--game" in printed("--help")


def test_game_deal_and_option_go_to_that_table_which_data_keeps(launch, tmp_path):
    cabinet = launch("--game", "klondike", "--deal", "617", "--option", "draw=1", "--fullscreen")
    cabinet.click("stock")
    record = {"game": "klondike", "options": {"draw": 1}, "deal": 617, "moves": ["turn"]}
    assert lacking(reach(cabinet, "table")["record"], record) == []
    stop(cabinet)
    export = json.loads(printed("--data", tmp_path / "data", "export"))
    assert export.keys() >= EXPORT_KEYS
    assert lacking(export["current"], record) == []


def test_record_goes_to_its_end_and_the_socket_takes_each_request(launch, tmp_path):
    (tmp_path / "game.json").write_text(json.dumps(RECORD))
    cabinet = launch("--record", tmp_path / "game.json")
    assert lacking(reach(cabinet, "table")["record"], RECORD) == []

    png = base64.b64decode(cabinet.ask({"ask": "screenshot"})["png"])
    assert struct.unpack(">4s12xIIxB", png[:26]) == (b"\x89PNG", 640, 350, 3)  # 3 is indexed
    assert "error" in cabinet.ask({"pointer": "nowhere"})

    at = cabinet.point("stock", "left")["pointer"]
    assert at == [*cabinet.middle("stock")]
    cabinet.ask({"pointer": at, "buttons": [], "cancel": True})
    assert cabinet.moves == RECORD["moves"]

    cabinet.click("hint", "accept")
    hint = cabinet.wait(lambda state: state["hint"])["hint"]
    assert hint in json.loads(printed("replay", tmp_path / "game.json"))["legal"]


def test_windowed_overrides_the_file_and_panel_adds_a_panel(launch, panel, no_devices, tmp_path):
    display = f'[display]\nbackend = "framebuffer"\ndevice = "{tmp_path}/absent"\n'
    no_devices.write_text(no_devices.read_text() + display)
    cabinet = launch("--config", no_devices, "--windowed", "--panel", panel.path)
    reach(cabinet, "title")
    panel.tap("primary")
    reach(cabinet, "menu")


def test_replay_answers_each_record_and_fails_after_a_bad_one():
    records = [RECORD, {"game": "no such game", "deal": 1}, win_of("klondike")]
    done = run("replay", text="\n".join(map(json.dumps, records)))
    playing, bad, won = lines_of(done.stdout)
    assert done.returncode == 1
    assert "error" in bad
    assert (playing["status"], playing["score"]) == ("playing", 0)
    assert "turn" in playing["legal"]
    assert len(playing["piles"]["waste"]) == 2
    assert (won["status"], won["score"], won["legal"]) == ("won", None, [])


def test_solve_gives_a_solution_that_wins(tmp_path):
    record = {"game": "elfer", "deal": win_of("elfer")["deal"]}
    (tmp_path / "game.json").write_text(json.dumps(record, indent=2))
    answer = json.loads(printed("solve", tmp_path / "game.json", "--seconds", "20"))
    assert answer["verdict"] == "winnable"
    assert 0 <= answer["seconds"] < 20
    solved = json.dumps(record | {"moves": answer["solution"]})
    assert json.loads(printed("replay", text=solved))["status"] == "won"


def test_import_replaces_the_store_and_keeps_the_old_file_beside_it(tmp_path):
    data = tmp_path / "data"
    data.mkdir()
    old = (FROZEN / "cabinet.sqlite").read_bytes()
    (data / "cabinet.sqlite").write_bytes(old)
    (tmp_path / "export.json").write_text('{"settings": {}, "statistics": [], "scores": []}')
    printed("import", tmp_path / "export.json", "--data", data)
    assert json.loads(printed("export", "--data", data))["scores"] == []
    assert any("Günther".encode() in path.read_bytes() for path in data.glob("cabinet.sqlite?*"))


def test_inputs_prints_a_recording():
    lines = lines_of(printed("inputs", "--recording", FROZEN / "mouse.evemu"))
    assert all(line.keys() >= {"t", "x", "y", "buttons"} for line in lines)
    presses = [(line["t"], line["buttons"]) for line in lines if line["buttons"]]
    assert presses == [(0.5, ["left"]), (1.0, ["right"])]


def test_inputs_prints_a_panels_named_button(panel, no_devices, tmp_path):
    flags = "--config", no_devices, "--data", tmp_path, "--panel", panel.path
    with running("inputs", *flags) as inputs:
        os.set_blocking(inputs.stdout.fileno(), False)
        line = until(lambda: panel.tap("hint") or inputs.stdout.readline(), pause=0.05)
    assert json.loads(line)["named"] == "hint"


def test_doctor_finds_a_panel(panel, no_devices, tmp_path):
    flags = "--config", no_devices, "--data", tmp_path, "--panel", panel.path
    with running("doctor", *flags) as doctor:
        until(lambda: panel.held() or doctor.poll() is not None, pause=0.05)
        said = [line.strip() for line in doctor.stdout]
    assert doctor.returncode == 0
    assert any(line.startswith("ok") and str(panel.path) in line for line in said)


def test_bench_measures(tmp_path):
    """Only as far as its first figure, as the whole takes half a minute."""
    environment = os.environ | {"PYTHONUNBUFFERED": "1", "TMPDIR": str(tmp_path)}
    with running("bench", env=environment) as bench:
        assert any(re.search(r"\d ms", line) for line in bench.stdout)
