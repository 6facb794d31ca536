"""A venue's own cabinet: its logo, its hours, its turns and its names."""

import struct
from datetime import datetime

import pytest

from hw.computer import TimeSource
from hw.displays import backlight
from tests.helpers.playing import PUBLIC, coin, knock, scores, win
from tests.helpers.records import DATA

LOGO = (DATA / "logo.png").read_bytes()
HOURS = 'open_hours = ["Mon-Fri 09:00-17:00"]\nattract_after = 600\n'
FRIDAY_EVENING, MONDAY_MORNING = datetime(2027, 3, 5, 17), datetime(2027, 3, 8, 9)


def with_logo(cabinet, data):
    cabinet.data.with_name("logo.png").write_bytes(data)
    cabinet.configure('[cabinet]\nlogo = "logo.png"')


def test_a_logo_beside_the_file_is_shown_on_the_title(cabinet):
    plain = cabinet.pixels()
    with_logo(cabinet, LOGO)
    assert (cabinet.pixels() != plain, cabinet.state["faults"]) == (True, [])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (LOGO[:300], "is damaged"),
        (b"GIF89a" + LOGO, "is not a PNG"),
        (b"", "is not a PNG"),
        (LOGO + bytes(4 << 20), "is over 4 MiB"),
        (LOGO[:16] + struct.pack(">II", 60_000, 60_000) + LOGO[24:], "is over 2048 pixels"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_logo_is_a_named_fault_and_costs_only_the_logo(cabinet, data, cause):
    with_logo(cabinet, data)
    (fault,) = cabinet.state["faults"]
    assert f"logo.png {cause}" in fault
    cabinet.click("start", "play")
    assert cabinet.screen == "table"


def test_at_closing_a_game_may_finish_but_nothing_is_sold_and_credits_are_kept(cabinet):
    cabinet.configure(PUBLIC.format(HOURS + "[coins]\nper_game = 1"))
    coin(cabinet, 2)
    cabinet.click(*["start"] * (cabinet.screen == "title"), "play")
    deal = cabinet.settle()["record"]["deal"]
    cabinet.date = FRIDAY_EVENING
    cabinet.click("stock", "new")
    assert (cabinet.screen, cabinet.state["record"]["deal"]) == ("table", deal)
    cabinet.click("menu", "resume")
    assert cabinet.moves == ["turn"]
    cabinet.click("menu")
    cabinet.pass_time(60)
    assert cabinet.screen == "closed"
    cabinet.key("start")
    cabinet.restart()
    assert (cabinet.screen, cabinet.state["credits"]) == ("closed", 1)
    assert "Opens on Monday at 09:00" in cabinet.top.narration()
    cabinet.date = MONDAY_MORNING
    assert (cabinet.screen, cabinet.state["credits"]) == ("title", 1)


def test_a_closed_cabinet_goes_dark_until_it_is_touched_and_lets_its_operator_in(cabinet):
    cabinet.date = FRIDAY_EVENING
    cabinet.configure(PUBLIC.format(HOURS))
    cabinet.pass_time(60)
    assert cabinet.app.is_dark
    cabinet.click((300, 200))
    assert (cabinet.screen, cabinet.app.is_dark) == ("closed", False)
    knock(cabinet)
    cabinet.type("2580")
    cabinet.pass_time(60)
    assert (cabinet.screen, cabinet.app.is_dark) == ("closed", True)
    knock(cabinet)
    cabinet.type("2580\n")
    assert cabinet.in_service


def test_a_board_that_does_not_know_the_time_stays_open(cabinet):
    cabinet.date, cabinet.time_source = FRIDAY_EVENING, TimeSource.NONE
    cabinet.configure(PUBLIC.format(HOURS))
    cabinet.click("start", "play")
    assert cabinet.screen == "table"


def test_a_backlight_is_switched(tmp_path, monkeypatch):
    monkeypatch.setattr(backlight, "BACKLIGHTS", tmp_path)
    (tmp_path / "panel").mkdir()
    (power := tmp_path / "panel" / "bl_power").touch()
    for on, value in (False, "4"), (True, "0"):
        backlight.switch_backlights(on)
        assert power.read_text() == value


def test_time_is_called_in_free_play_and_the_game_is_kept(cabinet):
    cabinet.configure(PUBLIC.format("attract_after = 600\n[coins]\nminutes = 5"))
    cabinet.click("start", "play")
    cabinet.pass_time(200)
    cabinet.click("new")  # a new deal does not begin a new turn
    cabinet.settle()
    cabinet.click("stock")
    cabinet.pass_time(45)
    assert "nearly over" in cabinet.app.ui.notice.words
    cabinet.pass_time(60)
    assert cabinet.screen == "time-up"
    cabinet.click("accept")
    cabinet.restart()
    cabinet.click("start", "resume")
    cabinet.pass_time(200)
    assert (cabinet.screen, cabinet.moves) == ("table", ["turn"])


def test_a_rush_is_played_out_and_time_is_called_before_the_next(cabinet):
    cabinet.configure(PUBLIC.format("attract_after = 600\n[coins]\nminutes = 1"))
    cabinet.click("start", "rush", "play")
    cabinet.settle()
    cabinet.pass_time(181)
    cabinet.wait(lambda state: state["screen"] == "result")
    cabinet.click("new")
    assert cabinet.screen == "time-up"


@pytest.mark.parametrize(
    ("names", "shown"), [("full", "Ann Lee"), ("initials", "A.L."), ("none", "")]
)
def test_score_tables_show_as_much_of_a_name_as_is_allowed(cabinet, names, shown):
    win(cabinet)
    cabinet.click("name")
    cabinet.type("Ann Lee\n")
    cabinet.configure(f'[cabinet]\nnames = "{names}"')
    cabinet.click("start", "scores")
    assert f"1: {shown} 1:0".replace("  ", " ") in cabinet.top.narration()
    assert scores(cabinet, "name") == [("Ann Lee",)]


def test_with_no_names_none_is_asked_for(cabinet):
    cabinet.configure('[cabinet]\nnames = "none"')
    win(cabinet)
    assert "name" not in cabinet.targets
