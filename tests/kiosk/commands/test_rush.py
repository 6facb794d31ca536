"""A Rush through the real command."""

import csv
import json
import os
import time

import pytest

from hw.inputs.device import BOUNCE
from kiosk.rig.gestures import until
from tests.helpers.commands import launch_with_panel, run
from tests.helpers.playing import PUBLIC


def test_the_flag_goes_straight_to_a_free_rush_with_that_first_deal(launch, tmp_path):
    (config := tmp_path / "cabinet.toml").write_text("[coins]\nper_game = 1")
    state = launch("--config", config, "--game", "astra", "--rush", "--deal", "7").state
    assert (state["screen"], state["record"]["deal"], state["rush"]["deals"]) == ("table", 7, 1)
    assert 0 < state["rush"]["seconds"] <= 180


@pytest.mark.parametrize(
    ("flags", "cause"),
    [("--game klondike", "has no Rush"), ("--game astra --option wrap=true", "default options")],
)
def test_a_rush_that_there_is_not_is_refused(tmp_path, flags, cause):
    done = run("--data", tmp_path, "--rush", *flags.split())
    assert (done.returncode, cause in done.stderr) == (1, True)


def test_a_paid_rush_for_two_through_a_panel_survives_a_kill_and_balances(launch, tmp_path):
    config, (panel, port) = tmp_path / "cabinet.toml", os.openpty()
    config.write_text(PUBLIC.format('games = ["elfer"]\n[coins]\nper_game = 1'))

    def switch_on():
        return launch_with_panel(launch, config, panel, port)

    def press(name):
        os.write(panel, f"HELD {name}\nHELD\n".encode())

    def choose(target):
        """With the panel's trackball and button. A quick second press would be a double click."""
        goal, since = [*cabinet.middle(target)], time.monotonic()
        while (at := cabinet.state["pointer"]) != goal:
            os.write(panel, f"MOVE {goal[0] - at[0]} {goal[1] - at[1]}\n".encode())
            cabinet.wait(lambda state, at=at: state["pointer"] != at)
        until(lambda: time.monotonic() > since + max(0.4, 2 * BOUNCE))
        press("primary")

    def take_a_set():
        record = json.dumps(cabinet.state["record"])
        points = cabinet.state["rush"]["points"]
        for pile in json.loads(run("replay", text=record).stdout)["legal"][0].split()[1:]:
            choose(pile)
        return cabinet.wait(lambda state: state["rush"]["points"] > points)

    def run_down_the_clock():
        """Skipping spares the test all but the last ten seconds."""
        while "skip" in cabinet.targets:
            cabinet.click("skip")
        cabinet.wait(lambda state: state["screen"] == "result")

    def insert_coin():
        credits = cabinet.state["credits"]
        press("coin")
        cabinet.wait(lambda state: state["credits"] == credits + 1)

    cabinet = switch_on()
    insert_coin()
    press("start")
    cabinet.wait(lambda state: state["screen"] == "menu")
    choose("rush")
    cabinet.wait(lambda state: state["screen"] == "rush")
    choose("turns")
    press("start")
    cabinet.wait(lambda state: state["rush"] and not state["busy"])
    take_a_set()
    run_down_the_clock()
    insert_coin()
    press("start")
    cabinet.wait(lambda state: state["rush"] and not state["busy"])
    take_a_set()
    before = take_a_set()
    insert_coin()  # which is on the disk only after the move
    cabinet.kill()

    cabinet = switch_on()
    press("start")
    cabinet.wait(lambda state: state["screen"] == "menu")
    press("start")
    after = cabinet.wait(lambda state: state["rush"] and not state["busy"])
    assert (after["record"], after["rush"]["points"]) == (
        before["record"],
        before["rush"]["points"],
    )
    assert after["rush"]["seconds"] <= before["rush"]["seconds"] + 0.5
    run_down_the_clock()
    insert_coin()
    cabinet.kill()

    data = tmp_path / "data"
    assert len(json.loads(run("export", "--data", data).stdout)["documents"]["rush/elfer"]) == 2
    table = csv.DictReader(run("export", "--csv", "--data", data).stdout.splitlines())
    meters = {(row["period"], row["game"], row["meter"]): row["value"] for row in table}
    names = "coins", "credits_used", "plays", "plays_rush", "plays_single"
    assert [meters["lifetime", "", name] for name in names] == ["4", "2", "2", "2", "0"]
    assert meters["now", "", "credits"] == "2"
