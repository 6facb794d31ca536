"""No score is unearned, and no customer gets another's game."""

import json
import sys
from datetime import datetime

import pytest

from engine.games import game_named
from engine.solve import solve
from kiosk.model import transfer
from kiosk.model.play import deal_lists
from kiosk.model.play.advice import question
from kiosk.model.scores.tables import Ranking
from kiosk.rig.gestures import until
from tests.helpers.playing import ELFER, PUBLIC, coin, leave, scores, tallies
from tests.helpers.records import win_of

PAID = PUBLIC.format("[coins]\nper_game = 1")
PYRAMID = win_of("pyramid")


def solution(cabinet):
    play = cabinet.session.play
    return {"moves": [*map(str, solve(play.game, play.start, lambda: False).solution)]}


def test_after_attract_mode_coin_and_start_deal_a_new_game_and_resume_remains(cabinet):
    cabinet.configure(PAID)
    cabinet.start("klondike", moves=["turn"])
    cabinet.pass_time(80)
    coin(cabinet)
    assert "resume" in cabinet.targets
    cabinet.key("start")
    assert (cabinet.screen, cabinet.moves, coin(cabinet, 0)) == ("table", [], 0)


def test_a_game_that_is_withdrawn_can_be_resumed_but_is_not_sold_again(cabinet):
    cabinet.configure(PAID)
    cabinet.start("klondike")
    cabinet.model.operator.set("cabinet", games=["astra"])
    coin(cabinet)
    cabinet.click("menu", "resume", "replay")
    assert (cabinet.screen, coin(cabinet, 0)) == ("table", 1)


def test_a_game_that_show_me_finishes_is_played_and_not_won(cabinet):
    cabinet.begin(ELFER)
    cabinet.click("show", "accept")
    cabinet.think()
    cabinet.wait(lambda state: state["screen"] == "won")
    last = cabinet.moves[-1]
    cabinet.click("undo")
    cabinet.gesture(last)
    assert (tallies(cabinet), scores(cabinet)) == ([("elfer", 1, 0)], [])
    assert "wins" not in cabinet.export()["audits"]["lifetime"]


def test_a_win_from_a_position_that_was_handed_in_counts_nowhere(cabinet):
    piles = game_named("elfer").deal(ELFER["deal"]).piles
    cabinet.start("elfer", piles=piles)
    cabinet.win(ELFER)
    assert (tallies(cabinet), scores(cabinet)) == ([], [])


@pytest.mark.parametrize("how", ["replay", "number", "after a restart and another game"])
def test_a_deal_that_the_player_had_advice_on_earns_no_score(cabinet, how):
    cabinet.begin(ELFER)
    cabinet.click("hint", "accept")
    if how == "replay":
        cabinet.click("replay")
    else:
        if how != "number":
            cabinet.start("elfer", 99)
            cabinet.restart()
            cabinet.click("start", "resume")
        cabinet.click("deal")
        cabinet.type(f"{ELFER['deal']}\n")
    assert "had hints" in cabinet.app.ui.notice.words
    cabinet.win(ELFER)
    assert (scores(cabinet), tallies(cabinet, "won", "best_seconds")) == ([], [(1, None)])


def test_the_next_customer_is_not_barred_by_it_even_if_they_replay_that_very_game(cabinet):
    cabinet.configure(PUBLIC.format(""))
    cabinet.begin(ELFER)
    cabinet.click("hint", "accept")
    cabinet.pass_time(80)
    cabinet.click("start", "replay")
    cabinet.win(ELFER)
    assert scores(cabinet, "game") == [("elfer",)]


@pytest.mark.parametrize(("away", "rows"), [(1, ["Cy"]), (60, ["Cy", "Bob", "Ann"])])
def test_a_game_that_is_left_signed_and_resumed_has_one_row_for_each_visit(cabinet, away, rows):
    cabinet.configure(PUBLIC.format(""))
    cabinet.click("start")
    cabinet.choose("pyramid")
    cabinet.click("daily")
    moves = iter(solution(cabinet)["moves"])
    for name in "Ann", "Bob", "Cy":
        for move in moves:
            cabinet.gesture(move)
            if move != "turn":
                break
        leave(cabinet)
        cabinet.click("scores", "name")
        cabinet.type(f"{name}\n")
        cabinet.click("accept")
        cabinet.pass_time(away)
        cabinet.click(*["start"] * (cabinet.screen == "attract"), "resume")
    assert scores(cabinet, "name", "daily") == [(name, True) for name in rows]


@pytest.mark.parametrize("restart", [False, True])
def test_a_stranger_cannot_sign_the_last_players_score(cabinet, restart):
    cabinet.configure(PAID)
    cabinet.begin(PYRAMID)
    cabinet.model.setup.change(name="Ann")
    cabinet.gesture(PYRAMID["moves"][0])
    cabinet.pass_time(80)
    if restart:
        cabinet.restart()
        cabinet.click("start")
    coin(cabinet)
    cabinet.click("play", "menu", "scores")
    assert ("name" in cabinet.targets, scores(cabinet, "name", "score")) == (False, [("Ann", 20)])


def test_a_stray_tap_on_cheat_bars_nothing(cabinet):
    cabinet.begin(ELFER)
    cabinet.click("cheat", "cheat")
    cabinet.win(ELFER)
    assert scores(cabinet, "game") == [("elfer",)]


def test_but_a_look_at_a_hidden_card_does(cabinet):
    cabinet.begin(PYRAMID)
    cabinet.click("cheat", "t22", "count")
    assert not cabinet.session.progress.assisted
    cabinet.click("t1")
    assert cabinet.session.progress.assisted


@pytest.mark.parametrize("button", ["new", "deal", "hint", "help", "pause"])
def test_the_clock_stands_under_any_dialog_and_no_card_can_be_studied_there(cabinet, button):
    pictures = set()
    for deal in 1, 2:
        cabinet.start("towers", deal, ["t3 c1"])
        cabinet.click(button)
        cabinet.type("1")
        cabinet.pass_time(100)
        assert cabinet.session.seconds == 0
        pictures.add(cabinet.picture().subsurface(0, 0, 640, 310).copy().get_buffer().raw)
    assert len(pictures) == 1


def test_the_clock_stands_while_the_window_is_hidden(cabinet):
    cabinet.start("towers")
    for hidden, seconds in (True, 100), (False, 7):
        cabinet.app.set_hidden(hidden)
        cabinet.pass_time(seconds)
    assert cabinet.session.seconds == 7


def test_the_clock_is_saved_between_moves_but_only_once_a_minute(cabinet):
    def saved():
        until(lambda: cabinet.model.saved)
        return json.loads(transfer.export(cabinet.data))["progress"]["seconds"]

    cabinet.start("towers")
    seen = set()
    for seconds in [1] * 300:
        cabinet.pass_time(seconds)
        seen.add(stored := saved())
        assert cabinet.session.seconds - stored <= 60
    assert sorted(seen) == [0, 5, 65, 125, 185, 245]


def test_a_daily_score_under_a_wrong_date_leaves_the_days_table(cabinet):
    cabinet.click("start")
    for day in datetime(2027, 3, 1, 12), datetime(2001, 1, 1):
        cabinet.model.calendar.set(day)
        cabinet.choose("elfer")
        cabinet.click("daily")
        cabinet.win(solution(cabinet))
        cabinet.click("menu")
    cabinet.model.calendar.set(datetime(2027, 3, 1, 13))
    assert ("2027-03-01", deal_lists.of_the_day("elfer", cabinet.date.date())) in scores(
        cabinet, "date", "deal"
    )
    assert len(cabinet.model.scores.table(Ranking(game_named("elfer"), daily=True))) == 1


def test_the_service_menu_closes_by_itself_where_it_is_not_public_too(cabinet):
    cabinet.key("service")
    cabinet.pass_time(299)
    assert cabinet.screen == "service"
    cabinet.pass_time(1)
    assert cabinet.screen == "title"


def test_the_date_is_read_from_its_digits_whatever_the_mask(cabinet, monkeypatch):
    cabinet.key("service")
    cabinet.click("system", "calendar")
    monkeypatch.setattr(cabinet.top, "_", lambda text: text.replace("YYYY-MM-DD ", "AAAA/MM/JJ, "))
    cabinet.type("203102281230\n")
    assert cabinet.model.calendar.now() == datetime(2031, 2, 28, 12, 30)


def test_a_solver_that_fails_prints_no_traceback(cabinet, monkeypatch, capfd):
    monkeypatch.setattr(question, "_COMMAND", (sys.executable, "-c", "1 / 0"))
    cabinet.begin(ELFER)
    cabinet.click("hint", "accept")
    cabinet.think()
    assert "no answer" in cabinet.app.ui.notice.words
    assert "Traceback" not in capfd.readouterr().err
