"""The service menu."""

import pytest

from hw.inputs.hub import DeviceView, Held
from kiosk.model.machine.faults import Fault, FaultKind
from tests.helpers.playing import PUBLIC, coin, elfer_wins, knock, scores, tallies, win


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
        field = next(each for each in cabinet.top.fields() if each.id == "per_game")
        return field.value, field.note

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
    assert (price(), cabinet.model.operator.config.cabinet.volume) == (("2", "file"), 0)


def test_a_change_to_the_picture_goes_back_unless_it_is_kept(cabinet):
    rotations = []
    cabinet.monitor.adjust = lambda picture: rotations.append(picture.rotation)
    cabinet.key("service")
    cabinet.click("picture", "rotation", "rotation")
    cabinet.pass_time(15)
    cabinet.click("rotation", "accept", "picture", "rotation", "keep")
    cabinet.pass_time(15)
    assert rotations == [90, 180, 0, 90, 0, 90, 90]
    cabinet.restart()
    assert cabinet.model.operator.config.display.rotation == 90


def test_the_switch_test_marks_a_stuck_switch(cabinet):
    device = DeviceView("Panel", "panel", "", [Held("coin", "coin", cabinet.time)], {0: 0.5})
    cabinet.app.hardware.devices = lambda: [device]
    cabinet.key("service")
    cabinet.click("switches")
    green, red = 5, 11
    page = slice(30 * 640, None)  # under the heading, whose wings have both colours
    assert {green, red} & set(cabinet.pixels()[page]) == {green}
    cabinet.pass_time(5)
    assert red in cabinet.pixels()[page]
    cabinet.click((300, 200), button="right")
    assert cabinet.screen == "switches"


def test_the_latest_faults_outlast_a_restart_once_each(cabinet):
    for number in *range(20), 15, "\udcff":
        cabinet.model.faults.report(Fault(FaultKind.CANNOT_OPEN, str(number)))
        cabinet.pass_time(1)
        cabinet.restart()
    recent = cabinet.model.faults.log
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
    assert f"no {asked}" in str(cabinet.model.faults.holding[-1])


def test_the_date_can_be_set_and_dates_the_audits(cabinet):
    cabinet.key("service")
    cabinet.click("system", "calendar")
    cabinet.type("203102301200\n")
    assert cabinet.screen == "calendar"
    cabinet.type("\b" * 6 + "281200\n")
    coin(cabinet)
    assert cabinet.export()["audits"]["days"] == {"2031-02-28": {"coins": 1}}
