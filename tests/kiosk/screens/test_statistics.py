"""When a game counts in the statistics."""

import pytest

from engine.games import game_named
from kiosk.i18n.translator import Translator
from kiosk.model.scores.statistics import Tally
from kiosk.screens.shared.wording import tally_lines
from tests.helpers.playing import ELFER, leave, tallies, win


def test_a_game_counts_once_when_it_is_left_after_a_move(cabinet):
    cabinet.start("astra")
    leave(cabinet)
    cabinet.click("play")
    assert tallies(cabinet) == []
    cabinet.click("stock")
    leave(cabinet)
    assert tallies(cabinet) == [("astra", 1, 0)]
    cabinet.click("resume", "stock", "new", "accept")
    assert tallies(cabinet) == [("astra", 1, 0)]


def test_a_game_that_was_left_and_is_won_after_all_keeps_the_streak(cabinet):
    win(cabinet)
    cabinet.click("replay")
    cabinet.gesture(ELFER["moves"][0])
    leave(cabinet)
    assert tallies(cabinet, "played", "won", "streak") == [(2, 1, 0)]
    cabinet.click("resume")
    cabinet.win(ELFER)
    assert tallies(cabinet, "played", "won", "streak") == [(2, 2, 2)]


def test_a_win_counts_once_through_undo_restart_and_a_press_in_the_celebration(cabinet):
    win(cabinet)
    cabinet.click("undo")
    cabinet.restart()
    cabinet.click("start", "resume")
    cabinet.win(ELFER)
    assert cabinet.state["busy"]
    cabinet.click("replay")
    cabinet.win(ELFER)
    assert tallies(cabinet) == [("elfer", 2, 2)]


def test_clear_resets_the_statistics_only_with_accept(cabinet):
    win(cabinet)
    cabinet.click("menu", "statistics", "clear", "clear", "accept")
    assert tallies(cabinet) == [("elfer", 1, 1)]
    cabinet.click("statistics", "clear", "accept", "play")
    assert tallies(cabinet) == []


@pytest.mark.parametrize("before", [["resume"], ["resume", "undo"]])
def test_new_asks_first_in_a_game_that_was_left_and_resumed(cabinet, before):
    cabinet.start("klondike", moves=["turn"])
    leave(cabinet)
    cabinet.click(*before, "new")
    assert cabinet.screen == "confirm"


@pytest.mark.parametrize(
    ("won", "played", "shown"), [(199, 200, "99%"), (1, 300, "1%"), (3, 3, "100%"), (0, 3, "0%")]
)
def test_a_win_rate_is_all_or_nothing_only_if_it_really_is(won, played, shown):
    tally = Tally("elfer", {}, played, won)
    assert ("Win rate", shown) in tally_lines(game_named("elfer"), tally, Translator("en"))
