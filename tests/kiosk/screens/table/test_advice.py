"""Hints, the lamp, Show me, the way back, and winnable deals, with the real solver process."""

import os
import sys
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path

import pytest

from engine.games import game_named, kind_named
from engine.moves import parse_move
from engine.solve import solve
from kiosk.model.play import deal_lists
from kiosk.rig.gestures import until
from kiosk.screens.table.hint_words import describe
from tests.helpers.playing import scores
from tests.helpers.records import SOME_GAMES, flags_for, win_of

LOST_ELFER = 2553


def verdict_of(play):
    return solve(play.game, play.position, lambda: False).verdict


def notice(cabinet):
    return str(cabinet.app.ui.notice.words)


def solvers(pid):
    children = (task / "children" for task in Path(f"/proc/{pid}/task").iterdir())
    found = []
    with suppress(OSError):  # a thread may end while it is being read
        for file in children:
            found += map(int, file.read_text().split())
    return found


@pytest.mark.parametrize("name", SOME_GAMES)
def test_a_game_is_won_by_following_hints_alone_through_the_socket(launch, name):
    kind = kind_named(name)
    deal = (deal_lists.listed(kind(), "easy") or [win_of(kind.name)["deal"]])[0]
    cabinet = launch(*flags_for({"game": kind.name, "options": {}, "deal": deal}))
    cabinet.click("hint")
    assert cabinet.screen == "assist"
    cabinet.click("accept")
    for _ in range(800):
        state = cabinet.wait(lambda state: state["hint"])
        cabinet.gesture(state["hint"])
        if "hint" not in cabinet.targets:
            break
        cabinet.click("hint")
    cabinet.wait(lambda state: state["screen"] == "won")


def test_declining_the_warning_leaves_the_game_fit_for_a_high_score(cabinet):
    cabinet.begin(win_of("elfer"))
    cabinet.click("hint", "cancel", "show", "cancel")
    cabinet.win(win_of("elfer"))
    assert scores(cabinet, "game") == [("elfer",)]


def test_where_no_win_is_left_a_hint_says_that_it_is_a_guess(cabinet):
    cabinet.start("elfer", LOST_ELFER)
    cabinet.click("hint", "accept")
    assert cabinet.think()["hint"]
    assert "guess" in cabinet.top.announcement()


def test_show_me_plays_until_any_press_and_then_to_a_win_with_no_high_score(cabinet):
    cabinet.begin(win_of("astra"))
    cabinet.click("show", "accept")
    until(lambda: cabinet.pass_time(0.1) is not None and len(cabinet.moves) == 3)
    cabinet.click("stock")
    assert len(cabinet.settle()["record"]["moves"]) == 3
    cabinet.click("show")
    until(lambda: cabinet.pass_time(0.3) is not None and cabinet.screen == "won")
    assert scores(cabinet) == []


def test_the_lamp_says_so_first_and_follows_each_move(cabinet):
    cabinet.click("start", "setup", "games", "lamp")
    assert cabinet.screen == "assist"
    cabinet.click("accept", "accept")
    cabinet.begin(win_of("astra"))
    shown = []
    for _ in range(16):
        cabinet.think()
        shown.append(cabinet.app.navigator.stack[0].coach.verdict)
        assert shown[-1] == verdict_of(cabinet.session.play)
        if shown[-1] == "unwinnable":
            break
        cabinet.click("stock")
    assert (shown[0], shown[-1]) == ("winnable", "unwinnable")
    assert cabinet.session.progress.assisted


def lose(cabinet):
    while cabinet.settle()["screen"] == "table":
        cabinet.gesture(str(cabinet.session.play.legal[-1]))
    cabinet.click("rewind", "accept")
    cabinet.think()


def test_where_did_i_go_wrong_rewinds_to_the_last_winnable_position(cabinet):
    cabinet.start("astra", win_of("astra")["deal"], win_of("astra")["moves"][:12])
    lose(cabinet)
    play = cabinet.session.play
    assert (cabinet.screen, len(play.moves) >= 12, verdict_of(play)) == ("table", True, "winnable")
    better, made = parse_move(cabinet.state["hint"]), play.undone[-1]
    assert solve(play.game, play.game.play(play.position, better), lambda: False).solution
    for move in better, made:
        assert describe(move, play.position, cabinet.top._) in cabinet.top.announcement()
    cabinet.click("redo")
    assert verdict_of(play) == "unwinnable"


def test_where_did_i_go_wrong_says_so_if_the_deal_never_could_be_won(cabinet):
    cabinet.start("elfer", LOST_ELFER)
    lose(cabinet)
    assert (cabinet.screen, "could never be won" in notice(cabinet)) == ("lost", True)


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_the_solver_starts_late_runs_low_and_the_game_outlives_it(launch):
    cabinet = launch("--game", "kingnace", "--deal", "1")
    pid = cabinet.process.pid
    cabinet.click("hint")
    assert not solvers(pid)
    cabinet.click("accept")
    (solver,) = until(lambda: solvers(pid))
    until(lambda: os.getpriority(os.PRIO_PROCESS, solver) == 19)
    os.kill(solver, 9)
    cabinet.wait(lambda state: not state["busy"])
    cabinet.click("hint")
    until(lambda: solvers(pid))
    cabinet.gesture("turn")
    until(lambda: not solvers(pid))
    assert cabinet.moves == ["turn"]


def test_a_winnable_deal_comes_at_once_from_the_list_of_its_grade(cabinet):
    cabinet.click("start", "setup", "games", "deals", "deals", "accept", "play")
    assert cabinet.state["record"]["deal"] in deal_lists.listed(game_named("pyramid"), "medium")


def test_for_other_options_the_solver_finds_a_winnable_deal(cabinet):
    cabinet.model.setup.change(deals="easy", rules={"klondike": {"passes": 3}})
    cabinet.click("start")
    cabinet.choose("klondike")
    cabinet.click("play")
    assert cabinet.screen == "searching"
    assert cabinet.think()["record"]["options"] == {"passes": 3}
    assert verdict_of(cabinet.session.play) == "winnable"


def test_the_deal_of_the_day_changes_daily_and_has_its_own_top_five(cabinet):
    days = [date(2027, 3, day) for day in range(1, 31)]
    assert len({deal_lists.of_the_day("elfer", day) for day in days}) == 30
    cabinet.model.calendar.set(datetime(2027, 3, 1, 12))
    cabinet.click("start")
    cabinet.choose("elfer")
    cabinet.click("daily")
    play = cabinet.session.play
    assert play.deal == deal_lists.of_the_day("elfer", days[0])
    record = {"moves": [*map(str, solve(play.game, play.position, lambda: False).solution)]}
    for name in "Ann", "Ann", "Bob", "Bob":
        cabinet.win(record)
        cabinet.click("name")
        cabinet.type(f"{name}\n")
        cabinet.click("replay")
    assert scores(cabinet, "name", "daily") == [("Ann", True), ("Bob", True)]
    cabinet.click("menu", "scores")
    assert "row2" in cabinet.targets
    cabinet.model.calendar.set(datetime(2027, 3, 2, 12))
    assert "row1" not in cabinet.targets


def test_one_switch_comes_to_a_hints_cards_first(cabinet):
    cabinet.start("freecell", 2)
    cabinet.click("hint", "accept")
    source, target = cabinet.think()["hint"].split()[:2]
    first, second, *_ = (stop.id for stop in cabinet.top.stops())
    assert (first.partition(":")[0], second) == (source, target)


def test_a_cheat_that_is_undone_leaves_no_trace_in_the_hints(cabinet):
    cabinet.start("freecell", 1, ["cheat t2 t5"])
    cabinet.click("hint")
    cabinet.think()
    cabinet.click("undo", "hint")
    assert parse_move(cabinet.think()["hint"]) in cabinet.session.play.legal
