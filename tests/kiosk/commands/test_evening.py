"""The real command through a paid evening, with a serial panel and power cuts."""

import csv
import json
import os
import time

from hw.inputs.device import BOUNCE
from kiosk.rig.gestures import until
from tests.helpers.commands import launch_with_panel, run
from tests.helpers.playing import PUBLIC


def test_a_whole_evening_through_a_serial_panel_balances_to_the_coin(launch, tmp_path):
    config = tmp_path / "cabinet.toml"
    panel, port = os.openpty()

    def switch_on(attract_after):
        keys = 'games = ["elfer"]\nsetup.deals = "easy"\n[coins]\nper_game = 1'
        config.write_text(PUBLIC.format(f"attract_after = {attract_after}\n{keys}"))
        return launch_with_panel(launch, config, panel, port)

    def press(name):
        os.write(panel, f"HELD {name}\nHELD\n".encode())

    def insert(coins):
        for _ in range(coins):
            credits = cabinet.state["credits"]
            since = time.monotonic()  # with no gap, two closures are one that bounces
            until(lambda since=since: time.monotonic() > since + 2 * BOUNCE)
            press("coin")
            cabinet.wait(lambda state, credits=credits: state["credits"] == credits + 1)

    def start(screen):
        press("start")
        return cabinet.wait(lambda state: state["screen"] == screen)

    def solution():
        record = json.dumps(cabinet.state["record"] | {"moves": []})
        return {"moves": json.loads(run("solve", text=record).stdout)["solution"]}

    cabinet = switch_on(attract_after=0)
    insert(3)
    start("menu")
    start("table")
    cabinet.win(solution())
    start("table")
    second = solution()
    cabinet.gesture(second["moves"][0])
    cabinet.wait(lambda state: state["credits"] == 1)
    insert(1)
    cabinet.kill()

    cabinet = switch_on(attract_after=2)
    assert cabinet.wait(lambda state: state["screen"] == "attract")["credits"] == 2
    insert(1)
    cabinet.kill()

    cabinet = switch_on(attract_after=0)
    start("menu")
    cabinet.click("resume")  # the cabinet has been idle, so Start would be a newcomer's
    assert cabinet.moves == second["moves"][:1]
    cabinet.win(second)
    press("service")
    cabinet.wait(lambda state: state["screen"] == "service")
    cabinet.click("prices", "credit", "accept", "audits", "reset", "accept", "accept", "accept")
    cabinet.wait(lambda state: state["credits"] == 4)
    start("table")
    cabinet.wait(lambda state: state["credits"] == 3)
    cabinet.kill()

    table = csv.DictReader(run("export", "--csv", "--data", tmp_path / "data").stdout.splitlines())
    meters = {(row["period"], row["game"], row["meter"]): row["value"] for row in table}
    names = "coins", "credits_bought", "service_credits", "credits_used", "plays", "wins"
    assert [meters["lifetime", "", name] for name in names] == ["5", "5", "1", "3", "3", "2"]
    assert [meters["since_reset", "", name] for name in names] == ["0", "0", "0", "1", "1", "0"]
    assert (meters["now", "", "credits"], meters["lifetime", "elfer", "wins"]) == ("3", "2")
