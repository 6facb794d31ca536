"""Setup, statistics and scores."""

import pytest

from engine.games import GAMES, game_named
from engine.solve import solve
from kiosk import sounds
from tests.drivers import win_of
from tests.test_rules import VARIANTS

ELFER = win_of("elfer")


def win(cabinet, record=ELFER, seconds=60):
    cabinet.begin(record)
    cabinet.pass_time(seconds)
    cabinet.win(record)


def elfer_wins(count):
    game = game_named("elfer")
    lines = ((deal, solve(game, game.deal(deal), lambda: False).solution) for deal in range(1, 99))
    wins = [ELFER | {"deal": deal, "moves": [*map(str, line)]} for deal, line in lines if line]
    return wins[:count]


def tallies(cabinet, *keys):
    keys = keys or ("game", "played", "won")
    return [tuple(tally[key] for key in keys) for tally in cabinet.export()["statistics"]]


def scores(cabinet, *keys):
    return [tuple(row[key] for key in keys) for row in cabinet.export()["scores"]]


def leave(cabinet):
    cabinet.click((2, 2), (2, 2), button="right")


def test_setup_is_kept_by_accept_and_forgotten_by_cancel(cabinet):
    cabinet.click("start", "setup", *["speed"] * 6, "left_handed", "accept")
    cabinet.click("setup", "sound", "language", "cancel")
    cabinet.restart()
    settings = cabinet.export()["settings"]
    assert [settings[key] for key in ("speed", "left_handed", "sound", "language")] == [
        1,
        True,
        True,
        None,
    ]


def test_a_left_click_shows_the_next_back_and_a_right_click_takes_it(cabinet):
    cabinet.click("start", "setup", "back", *[(320, 150)] * 11)
    cabinet.click((320, 150), button="right")
    cabinet.click("accept")
    assert cabinet.app.settings.back == 2


def test_a_change_of_rules_takes_effect_at_the_next_deal(cabinet):
    cabinet.start("klondike")
    cabinet.click("menu", "setup", "games", "draw", "passes", "accept", "resume")
    assert cabinet.state["record"]["options"] == {}
    cabinet.click("new")
    assert cabinet.state["record"]["options"] == {"draw": 1, "passes": 1}


@pytest.mark.parametrize(
    ("off", "heard"), [("sound", [sounds.WARNING]), ("warning_beep", [sounds.MOVE])]
)
def test_sound_and_the_warning_beep_are_switched_separately(cabinet, off, heard):
    cabinet.app.change_settings(**{off: False})
    cabinet.start("klondike")
    cabinet.click("stock")
    cabinet.drag("t1", (320, 300))
    assert cabinet.sounds == heard


def test_with_card_movement_off_nothing_is_ever_animated(cabinet):
    cabinet.click("start", "setup", "movement", "accept", "play")
    assert not cabinet.state["busy"]
    record = win_of("pyramid")
    cabinet.begin(record)
    for move in record["moves"]:
        if cabinet.screen == "table":
            cabinet.gesture(move)
            assert not cabinet.state["busy"]
    assert cabinet.screen == "won"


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


@pytest.mark.parametrize("before", [["resume"], ["resume", "undo"]])
def test_new_asks_first_in_a_game_that_was_left_and_resumed(cabinet, before):
    cabinet.start("klondike", moves=["turn"])
    leave(cabinet)
    cabinet.click(*before, "new")
    assert cabinet.screen == "confirm"


@pytest.mark.parametrize("barred_by", ["cheat", "time_counter", "record"])
def test_some_wins_reach_no_high_score_and_no_best_time(cabinet, barred_by):
    cabinet.app.change_settings(time_counter=barred_by != "time_counter")
    cabinet.start("elfer", ELFER["deal"], ELFER["moves"][: barred_by == "record"])
    if barred_by == "cheat":
        cabinet.click("cheat", "cheat")
    cabinet.win(ELFER)
    assert (scores(cabinet), tallies(cabinet, "won", "best_seconds")) == ([], [(1, None)])


def test_a_name_is_entered_on_either_keyboard_stays_text_and_is_offered_again(cabinet):
    first, second = elfer_wins(2)
    win(cabinet, first)
    cabinet.click("name", "key-J", "key-Ö", "shift", "key-R")
    cabinet.type("');-- {0}%s and more\n")
    win(cabinet, second, 70)
    cabinet.click("name")
    assert cabinet.app.screen.entry == "JöR');-- {0}"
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
    while (shown := cabinet.app.screen.key_shown) not in seen:
        seen.append(shown)
        cabinet.click("toggle")
    assert len(seen) == len(VARIANTS) + len(GAMES)  # a game has a deal of the day as well


def test_register_shows_the_owner_in_the_product_information(cabinet):
    cabinet.click("start", "help", "index", "about", "register")
    cabinet.type("Corner Café\n")
    assert "Registered to Corner Café" in cabinet.app.screen.words()
