"""Public mode, attract mode, credits and the service menu."""

import csv
import json
import os
import time
from math import inf

import pytest

from hw.inputs.device import BOUNCE
from hw.inputs.hub import DeviceView, Held
from kiosk import sounds
from kiosk.faults import log_of
from kiosk.language import Message
from kiosk.service.hardware import Parts
from tests.drivers import run, until, win_of
from tests.test_books import elfer_wins, scores, tallies, win

PUBLIC = '[cabinet]\npublic = true\n{}\n[service]\npin = "2580"\n'
CORNER = 4, 4


def coin(cabinet, closures=1):
    for _ in range(closures):
        cabinet.key("coin")
    until(lambda: cabinet.app.store.settled)
    return cabinet.state["credits"]


def knock(cabinet):
    cabinet.point(CORNER, "left")
    cabinet.pass_time(3)
    cabinet.point(CORNER)


def test_with_no_keys_set_the_desktop_game_shows_none_of_it(cabinet):
    knock(cabinet)
    assert (cabinet.screen, cabinet.app.due, coin(cabinet)) == ("menu", inf, 0)
    cabinet.click("play")
    cabinet.pass_time(86400)
    assert cabinet.screen == "table"


def test_in_public_nothing_quits_or_erases(cabinet):
    cabinet.configure(PUBLIC.format(""))
    cabinet.click("start")
    cabinet.key("exit")
    assert cabinet.app.running
    for page in [], ["statistics"], ["accept", "scores"], ["accept", "help", "index", "about"]:
        cabinet.click(*page)
        assert not {"quit", "clear", "register"} & set(cabinet.targets)


def test_a_players_setup_goes_back_to_the_operators_when_the_cabinet_falls_idle(cabinet):
    cabinet.configure(
        PUBLIC.format('first_game = "shift"\n[cabinet.setup]\nlanguage = "de"\nback = 3')
    )
    cabinet.click("start", "setup", "language", "speed", "accept", "games", "astra")
    assert (cabinet.app.settings.language, cabinet.app.settings.speed) == ("en", 6)
    cabinet.pass_time(60)
    cabinet.click("start")
    assert (cabinet.app.settings.back, cabinet.app.settings.speed) == (3, 5)
    assert cabinet.app.screen.button("play").label == "Spielen"
    cabinet.click("play")
    assert cabinet.state["record"]["game"] == "shift"


def test_attract_wins_a_demonstration_in_silence_that_counts_nowhere(cabinet):
    cabinet.configure(PUBLIC.format('games = ["elfer"]'))
    cabinet.start("elfer", 4, win_of("elfer")["moves"][:2])
    cabinet.pass_time(60)
    before, attract = cabinet.export(), cabinet.app.screen
    until(lambda: attract._question.answer)
    pictures = []
    for _ in range(2):
        pictures.append(cabinet.picture().subsurface(0, 0, 640, 310).copy().get_buffer().raw)
        cabinet.pass_time(8)
    assert cabinet.state["busy"]
    assert len(set(pictures)) == 2
    while cabinet.app.busy:
        cabinet.pass_time(0.02)
    cabinet.point((30, 337), "left")  # where Play is about to be
    assert cabinet.point((30, 337))["screen"] == "menu"
    assert (cabinet.export(), cabinet.sounds) == (before, [])
    cabinet.click("resume")
    assert (len(cabinet.moves), cabinet.app.session.seconds) == (2, 60)


def test_an_unfinished_game_is_kept_until_the_operators_time_and_then_all_goes_dark(cabinet):
    cabinet.configure(PUBLIC.format("keep_game = 100\ndark_after = 200"))
    cabinet.start("astra", moves=["turn"])
    cabinet.pass_time(60)
    cabinet.pass_time(99)
    assert cabinet.export()["current"]
    cabinet.pass_time(101)
    assert (cabinet.export()["current"], tallies(cabinet)) == (None, [("astra", 1, 0)])
    assert (set(cabinet.pixels()), cabinet.app.due) == ({0}, inf)
    cabinet.point((300, 200))
    assert len(set(cabinet.pixels())) > 1


def test_a_deal_or_a_replay_takes_the_price_and_resuming_is_free(cabinet):
    cabinet.configure("[coins]\nper_game = 2\npulses = 3\n")
    cabinet.click("start", "play")
    assert (cabinet.screen, coin(cabinet, 5)) == ("menu", 1)
    cabinet.restart()
    assert (coin(cabinet, 7), sounds.COIN in cabinet.sounds) == (4, True)
    cabinet.click("start", "play", "new")
    cabinet.key("start")
    assert (cabinet.screen, coin(cabinet, 0)) == ("confirm", 2)
    cabinet.click("cancel", "replay", "accept", "replay", "new", "menu", "resume")
    assert (cabinet.screen, coin(cabinet, 0)) == ("table", 0)
    assert cabinet.export()["audits"]["lifetime"] == {
        "coins": 4, "credits_bought": 4, "credits_used": 4, "plays": 2, "plays/pyramid": 2
    }  # fmt: skip


def test_a_paid_game_that_was_won_is_not_left_for_the_next_player(cabinet):
    cabinet.configure(PUBLIC.format("[coins]\nper_game = 1"))
    win(cabinet, seconds=1)
    cabinet.click("undo")
    cabinet.pass_time(60)
    cabinet.click("start")
    assert "resume" not in cabinet.targets


def test_nor_is_one_that_was_lost(cabinet):
    cabinet.configure(PUBLIC.format("[coins]\nper_game = 1"))
    cabinet.start("astra")
    while (session := cabinet.app.session).status == "playing":
        cabinet.gesture(str(session.play.legal[-1]))
    assert cabinet.settle()["screen"] == "lost"
    cabinet.pass_time(60)
    cabinet.click("start")
    assert "resume" not in cabinet.targets


def test_new_deals_the_game_that_was_resumed_and_the_menu_names_one_on_offer(cabinet):
    cabinet.configure(PUBLIC.format("attract_after = 0"))
    cabinet.start("klondike")
    cabinet.pass_time(60)
    assert (cabinet.screen, cabinet.app.dealer.next_game.name) == ("title", "pyramid")
    cabinet.click("start", "resume", "new")
    assert cabinet.state["record"]["game"] == "klondike"
    cabinet.app.operator.set("cabinet", games=["shift"])
    assert cabinet.app.dealer.next_game.name == "shift"


def test_the_coin_that_ends_attract_mode_counts(cabinet):
    cabinet.configure(PUBLIC.format("[coins]\nper_game = 1"))
    cabinet.pass_time(60)
    assert (cabinet.screen, coin(cabinet), cabinet.screen) == ("attract", 1, "menu")


def test_a_credit_buys_so_many_minutes_and_another_buys_more(cabinet):
    cabinet.configure("[coins]\nper_game = 1\nminutes = 3\n")
    coin(cabinet)
    cabinet.click("start", "play", "stock")
    cabinet.pass_time(180)
    cabinet.click("resume", "menu", "resume")
    assert cabinet.screen == "time-up"
    coin(cabinet)
    cabinet.click("resume")
    cabinet.pass_time(179)
    assert (cabinet.screen, cabinet.moves, coin(cabinet, 0)) == ("table", ["turn"], 0)


def test_the_operator_may_withhold_undo_hints_and_cheat(cabinet):
    cabinet.configure("[cabinet]\nundo = false\nhints = false\ncheat = false\n")
    cabinet.start("astra", moves=["turn"])
    for name in "undo", "hint":
        cabinet.key(name)
    assert (cabinet.screen, cabinet.moves) == ("table", ["turn"])
    assert not {"undo", "redo", "hint", "show", "cheat"} & set(cabinet.targets)


def test_wrong_pins_bring_a_delay_that_a_restart_does_not_end(cabinet):
    cabinet.configure(PUBLIC.format(""))
    knock(cabinet)
    for wait in 2, 4, 0:
        cabinet.type("1111\n")
        cabinet.pass_time(wait)
    cabinet.restart()
    knock(cabinet)
    cabinet.type("2580\n")
    assert cabinet.screen == "pin"
    cabinet.pass_time(5)
    cabinet.click("accept")
    assert cabinet.screen == "service"


def test_a_pin_set_in_the_menu_is_stored_hashed_and_replaces_the_files(cabinet):
    cabinet.configure(PUBLIC.format(""))
    cabinet.key("service")
    cabinet.click("system", "pin")
    cabinet.type("73195028\n73195028\n")
    cabinet.restart()
    assert b"73195028" not in (cabinet.data / "cabinet.sqlite").read_bytes()
    knock(cabinet)
    cabinet.type("2580\n")
    assert cabinet.screen == "pin"
    cabinet.pass_time(2)
    cabinet.type("73195028\n")
    assert cabinet.screen == "service"


def test_the_menu_comes_before_the_file_and_shows_which_is_in_force(cabinet):
    def price():
        field = next(each for each in cabinet.app.screen.fields() if each.id == "per_game")
        return field.value, cabinet.app.screen.source(field)

    cabinet.configure("[coins]\nper_game = 2\n")
    cabinet.key("service")
    cabinet.click("prices")
    assert price() == ("2", "file")
    cabinet.click("per_game", "credit", "games", "pyramid", "accept")
    cabinet.restart()
    cabinet.click("start", "games")
    assert ("pyramid" in cabinet.targets, cabinet.state["credits"]) == (False, 1)
    cabinet.key("service")
    cabinet.click("prices")
    assert price() == ("3", "menu")
    cabinet.click("accept", "picture", "volume", "accept", "prices", "file", "accept")
    assert (price(), cabinet.app.config.cabinet.volume) == (("2", "file"), 0)


def test_a_change_to_the_picture_goes_back_unless_it_is_kept(cabinet):
    rotations = []
    cabinet.app.parts = Parts(adjust=lambda picture: rotations.append(picture.rotation))
    cabinet.key("service")
    cabinet.click("picture", "rotation", "rotation")
    cabinet.pass_time(15)
    cabinet.click("rotation", "accept", "picture", "rotation", "keep")
    cabinet.pass_time(15)
    assert rotations == [90, 180, 0, 90, 0, 90, 90]
    cabinet.restart()
    assert cabinet.app.config.display.rotation == 90


def test_the_switch_test_marks_a_stuck_switch(cabinet):
    device = DeviceView("Panel", "panel", "", [Held("coin", "coin", cabinet.time)], {0: 0.5})
    cabinet.app.parts = Parts(devices=lambda: [device])
    cabinet.key("service")
    cabinet.click("switches")
    green, red = 5, 11
    assert {green, red} & set(cabinet.pixels()) == {green}
    cabinet.pass_time(5)
    assert red in cabinet.pixels()
    cabinet.click((300, 200), button="right")
    assert cabinet.screen == "switches"


def test_the_latest_faults_outlast_a_restart_once_each(cabinet):
    for number in *range(20), 15, "\udcff":
        cabinet.app.faults.report(Message("Fault {}", str(number)))
        cabinet.pass_time(1)
        cabinet.restart()
    recent = log_of(cabinet.app.store).recent
    assert [each.detail for each in recent] == ["?", "15", "19", "18", "17", "16", "14", "13"]


def test_the_operator_deletes_one_score_or_all_or_everything(cabinet):
    cabinet.configure(PUBLIC.format("attract_after = 0"))
    for record, seconds in zip(elfer_wins(3), (10, 20, 30), strict=True):
        win(cabinet, record, seconds)
    cabinet.key("service")
    cabinet.click("system", "scores", "row1", "cancel", "scores", "row2", "accept")
    assert scores(cabinet, "seconds") == [(10,), (30,)]
    cabinet.click("scores", "all", "accept", "factory", "cancel")
    assert (scores(cabinet), tallies(cabinet)) == ([], [("elfer", 3, 3)])
    cabinet.click("factory", "accept")
    export = cabinet.export()
    assert (cabinet.screen, export["statistics"], export["audits"]["lifetime"]) == ("title", [], {})


@pytest.mark.parametrize(("button", "asked"), [("restart", "reboot"), ("shutdown", "poweroff")])
def test_restart_and_shut_down_ask_systemd_and_report_a_refusal(
    cabinet, tmp_path, monkeypatch, button, asked
):
    (tmp_path / "systemctl").write_text('#!/bin/sh\necho "no $1" >&2\nexit 1\n')
    (tmp_path / "systemctl").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    cabinet.key("service")
    cabinet.click("system", button, "accept")
    assert f"no {asked}" in str(cabinet.app.faults.holding[-1])


def test_the_date_can_be_set_and_dates_the_audits(cabinet):
    cabinet.key("service")
    cabinet.click("system", "calendar")
    cabinet.type("203102301200\n")
    assert cabinet.screen == "calendar"
    cabinet.type("\b" * 6 + "281200\n")
    coin(cabinet)
    assert cabinet.export()["audits"]["days"] == {"2031-02-28": {"coins": 1}}


def test_a_whole_evening_through_a_serial_panel_balances_to_the_coin(launch, tmp_path):
    config = tmp_path / "cabinet.toml"
    panel, port = os.openpty()

    def switch_on(attract_after):
        keys = 'games = ["elfer"]\nsetup.deals = "easy"\n[coins]\nper_game = 1'
        config.write_text(PUBLIC.format(f"attract_after = {attract_after}\n{keys}"))
        cabinet = launch("--config", config, "--panel", os.ttyname(port))
        until(
            lambda: os.write(panel, b"HELD\nMOVE 1 0\n") and cabinet.state["pointer"] != [320, 175]
        )
        return cabinet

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
    assert start("table")["record"]["moves"] == second["moves"][:1]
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
