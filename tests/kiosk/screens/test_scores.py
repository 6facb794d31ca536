"""High scores: earning, signing and clearing them."""

import pytest

from engine.games import CODED
from tests.helpers.playing import ELFER, elfer_wins, leave, scores, tallies, win
from tests.helpers.records import VARIANTS, win_of


def test_the_top_five_rank_by_time_and_a_deal_holds_only_its_best(cabinet):
    records = elfer_wins(6)
    for record, seconds in zip(
        [*records, records[0], records[1]], [50, 40, 30, 60, 70, 80, 20, 90], strict=True
    ):
        win(cabinet, record, seconds)
    assert scores(cabinet, "deal", "seconds") == [
        (records[index]["deal"], seconds)
        for index, seconds in [(0, 20), (2, 30), (1, 40), (3, 60), (4, 70)]
    ]
    assert tallies(cabinet, "best_seconds") == [(20,)]
    cabinet.click("menu", "scores", "row2")
    assert cabinet.state["record"]["deal"] == records[2]["deal"]


def test_pyramid_ranks_by_points_won_or_not(cabinet):
    record = win_of("pyramid")
    cabinet.begin(record)
    cabinet.gesture(record["moves"][0])
    cabinet.click("new", "accept", "menu", "scores", "name")
    cabinet.type("Eve\n")
    assert scores(cabinet, "name", "score", "deal") == [("Eve", 20, record["deal"])]


def test_a_record_with_a_cheat_reaches_no_high_score(cabinet):
    record = win_of("pyramid")
    cabinet.start("pyramid", record["deal"], [record["moves"][0], "cheat stock waste"])
    leave(cabinet)
    assert (scores(cabinet), tallies(cabinet)) == ([], [("pyramid", 1, 0)])


@pytest.mark.parametrize("barred_by", ["cheat", "time_counter", "record"])
def test_some_wins_reach_no_high_score_and_no_best_time(cabinet, barred_by):
    cabinet.model.setup.change(time_counter=barred_by != "time_counter")
    cabinet.start("elfer", ELFER["deal"], ELFER["moves"][: barred_by == "record"])
    if barred_by == "cheat":
        cabinet.click("cheat")
        cabinet.drag("t1", "out")
        cabinet.click("cheat", "undo")
    cabinet.win(ELFER)
    assert (scores(cabinet), tallies(cabinet, "won", "best_seconds")) == ([], [(1, None)])


def test_a_name_is_entered_on_either_keyboard_stays_text_and_is_offered_again(cabinet):
    first, second = elfer_wins(2)
    win(cabinet, first)
    cabinet.click("name", "key-J")
    assert not {"key-Ö", "key-1"} & cabinet.targets.keys()
    cabinet.type("ö")
    cabinet.click("shift", "key-R", "figures", "key-1", "erase")
    cabinet.type("');-- {0}%s and more\n")
    win(cabinet, second, 70)
    cabinet.click("name")
    assert cabinet.top.entry == "JöR');-- {0}"
    cabinet.click("accept")
    assert scores(cabinet, "name") == [("JöR');-- {0}",)] * 2


def test_a_score_can_still_be_signed_after_a_restart_and_more_deals(cabinet):
    win(cabinet)
    cabinet.restart()
    cabinet.click("start", "play", "new", "menu", "scores", "name")
    cabinet.type("Eve\n")
    assert scores(cabinet, "name") == [("Eve",)]


def test_clear_empties_only_the_table_shown_and_can_be_reversed(cabinet):
    win(cabinet, win_of("astra"))
    win(cabinet)
    cabinet.click("menu", "scores", "clear", "astra", "clear", "clear", "accept")
    assert scores(cabinet, "game") == [("astra",)]


def test_toggle_steps_through_every_table(cabinet):
    cabinet.click("start", "scores")
    seen = []
    while (shown := cabinet.top.ranking.key) not in seen:
        seen.append(shown)
        cabinet.click("toggle")
    assert len(seen) == len(VARIANTS) + len(CODED)  # which have a deal of the day as well
