"""The real command: its flags, and how it stops."""

import json
import os
import signal

import pytest

from engine.games import game_named
from kiosk.model.play.deal_lists import listed
from kiosk.rig.client import COMMAND
from tests.helpers.commands import run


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


def test_under_nohup_it_goes_on_after_a_hang_up(launch):
    cabinet = launch(command=["nohup", COMMAND])
    cabinet.process.send_signal(signal.SIGHUP)
    cabinet.click("start", "games")
    assert cabinet.screen == "games"


@pytest.mark.parametrize("grade", ["auto", "hard"])
def test_a_game_that_is_named_is_dealt_as_play_would_deal_it(launch, tmp_path, grade):
    (config := tmp_path / "cabinet.toml").write_text(f'[cabinet.setup]\ndeals = "{grade}"')
    record = launch("--config", config, "--game", "pyramid").state["record"]
    assert record["deal"] in listed(game_named("pyramid"), "easy" if grade == "auto" else grade)


def test_options_with_no_list_get_a_deal_that_can_be_won(launch):
    record = launch("--game", "klondike", "--option", "passes=3").state["record"]
    assert json.loads(run("solve", text=json.dumps(record)).stdout)["verdict"] == "winnable"
