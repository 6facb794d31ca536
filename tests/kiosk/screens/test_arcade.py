"""What makes the cabinet fair and lively for a stranger: few targets, warnings, and Rush."""

from datetime import datetime
from math import inf

import pytest
from pygame import Rect

from engine.games import game_named
from hw.rig import parts
from kiosk.model.play import deal_lists
from kiosk.model.scores.rush import RushScore
from kiosk.screens.table import celebration
from kiosk.ui import music, sounds
from kiosk.ui.ega.palette import DARK, GREY
from tests.helpers.playing import PUBLIC, coin, keep_name, win_deal
from tests.helpers.records import GAMES, win_of

PAID = PUBLIC.format("[coins]\nper_game = 1")


def start_rush(cabinet, game="tripeaks", *more):
    cabinet.click("start", "rush", game, *more, "play")
    cabinet.settle()


def beside_the_cards(cabinet):
    piles = {*cabinet.session.game.piles, "redeal"}
    return [each for each in cabinet.targets if each.partition(":")[0] not in piles]


def test_a_stranger_meets_few_targets(cabinet):
    cabinet.configure(PAID)
    cabinet.model.players.enrol("Ann")
    for kind in GAMES:
        record = win_of(kind.name)
        cabinet.start(kind.name, record["deal"], record["moves"][:1], options=record["options"])
        cabinet.click("movable")
        assert len(beside_the_cards(cabinet)) <= 5
    cabinet.click("menu")
    assert len(cabinet.targets) == 7


@pytest.mark.parametrize("way", ["", "rush", "today", "scores", "games", "statistics", "setup"])
def test_no_players_page_is_grey(cabinet, way):
    cabinet.click("start", *way.split())
    pixels = cabinet.pixels()
    assert pixels.count(GREY) + pixels.count(DARK) < len(pixels) / 50


@pytest.mark.parametrize(("config", "wait"), [(PUBLIC.format(""), 20), (PAID, 120)])
def test_a_game_under_way_asks_before_it_is_left_and_any_input_carries_on(cabinet, config, wait):
    cabinet.configure(config)
    coin(cabinet)
    cabinet.click("start", "play")
    cabinet.pass_time(59)
    calm = cabinet.pixels()
    assert cabinet.app.due <= cabinet.time + 1
    cabinet.pass_time(wait)
    assert (cabinet.screen, cabinet.sounds[-1]) == ("table", sounds.READY)
    assert sum(map(int.__ne__, calm, cabinet.pixels())) > 10_000
    cabinet.point((1, 1))
    cabinet.pass_time(59 + wait)
    assert cabinet.screen == "table"
    cabinet.pass_time(1)
    assert cabinet.screen == "attract"


def test_start_resumes_a_paid_game_after_attract_mode_and_spends_nothing(cabinet):
    cabinet.configure(PAID)
    coin(cabinet, 2)
    cabinet.click("start", "play", "stock")
    cabinet.pass_time(180)
    cabinet.key("start")
    widest = max(cabinet.targets, key=lambda name: cabinet.targets[name][2])
    cabinet.key("start")
    assert (widest, cabinet.moves, cabinet.state["credits"]) == ("resume", ["turn"], 1)


def test_a_second_tap_on_the_title_spends_no_credit(wired):
    wired.configure(PAID)
    finger = wired.plug(parts.TOUCHSCREEN)
    coin(wired)
    for _ in range(2):
        finger.touch(120, 260)
        finger.lift()
        wired.pass_time(0.6)
    assert (wired.screen, wired.state["credits"]) == ("menu", 1)


def test_nothing_that_costs_appears_where_the_last_button_was(cabinet):
    def press(name, *costly):
        pressed = Rect(cabinet.targets[name])
        cabinet.click(name)
        cabinet.settle()
        rects = [rect for each, rect in cabinet.targets.items() if each.startswith(costly)]
        assert rects
        assert pressed.collidelist(rects) < 0, name

    cabinet.click("start")
    press("today", "day", "play")
    cabinet.click("back", "games")
    press("klondike", "play")
    cabinet.click("back", "back")
    press("rush", "play")
    press("play", "skip")
    cabinet.pass_time(180)
    press("new", "skip")


def test_the_count_in_hides_the_cards_and_holds_the_clock(wired):
    finger = wired.plug(parts.TOUCHSCREEN)
    wired.click("start", "rush", "play")
    wired.pass_time(1)
    finger.touch(*wired.middle("stock"))
    finger.lift()
    assert (wired.moves, wired.state["rush"]["seconds"], wired.state["busy"]) == ([], 180, True)
    assert not any(" of " in wired.top.help_on(each) for each in wired.top.targets())
    wired.settle()
    assert wired.sounds[-1] == sounds.GO
    wired.pass_time(1)
    assert wired.state["rush"]["seconds"] == 179


def test_a_rush_that_runs_out_under_the_warning_still_shows_its_result(cabinet):
    cabinet.configure(PAID)
    coin(cabinet)
    start_rush(cabinet)
    cabinet.pass_time(10)
    cabinet.click("stock")
    for _ in range(20):
        cabinet.pass_time(10)
    assert cabinet.screen == "result"


def test_the_touch_that_answers_the_warning_plays_no_card(wired):
    wired.configure(PUBLIC.format(""))
    finger = wired.plug(parts.TOUCHSCREEN)
    wired.start("klondike")
    wired.pass_time(65)
    finger.touch(*wired.middle("stock"))
    finger.lift()
    wired.pass_time(59)
    assert (wired.screen, wired.moves) == ("table", [])


def test_a_scripts_click_ends_the_count_in_and_counts(cabinet):
    cabinet.click("start", "rush", "play", "stock")
    assert cabinet.moves == ["turn"]


@pytest.mark.parametrize("game", ["tripeaks", "astra", "pyramid", "elfer"])
def test_a_card_that_cannot_move_costs_a_second_even_after_a_restart(cabinet, game):
    start_rush(cabinet, game)
    moving = {pile for move in cabinet.session.play.legal for pile in move.piles}
    dead = next(each for each in cabinet.targets if each[0] == "t" and each not in moving)
    cabinet.click(dead)
    cabinet.restart()
    cabinet.click("start", "resume")
    assert cabinet.state["rush"]["seconds"] == 179


@pytest.mark.parametrize("game", ["tripeaks", "astra", "pyramid", "elfer"])
def test_good_play_costs_no_second_and_a_cleared_deal_has_its_flourish(cabinet, game):
    start_rush(cabinet, game)
    win_deal(cabinet)
    assert (cabinet.state["rush"]["seconds"], sounds.FLOURISH in cabinet.sounds) == (210, True)


def test_the_score_to_beat_is_the_nearest_above_and_a_friends_comes_first(cabinet):
    for points in 50, 9000:
        cabinet.model.rush_scores.enter("elfer", RushScore("Bo", points, 1, 0, cabinet.date.date()))
    start_rush(cabinet, "elfer", "turns")
    assert cabinet.session.rival.points == 50
    win_deal(cabinet)
    first = cabinet.session.points
    assert cabinet.session.rival.points == 9000
    cabinet.pass_time(210)
    cabinet.click("new")
    assert cabinet.session.rival.points == first


def test_music_quickens_in_a_rush_and_is_off_at_a_table_or_by_its_switch(cabinet):
    cabinet.draw()
    start_rush(cabinet)
    for _ in range(18):
        cabinet.pass_time(10)
    title, silence, *rush, end = cabinet.music
    assert (title, silence, end) == (music.TITLE, None, None)
    assert [each.step for each in rush] == sorted({each.step for each in rush}, reverse=True)
    assert len(rush) == 5
    cabinet.click("menu", "play", "stock")
    cabinet.model.setup.change(music=False)
    cabinet.click("menu", "rush", "play")
    cabinet.settle()
    assert cabinet.music[len(rush) + 3 :] == []


def test_with_movement_off_a_result_stands_still(cabinet):
    cabinet.model.setup.change(movement=False)
    start_rush(cabinet, "elfer")
    win_deal(cabinet)
    cabinet.pass_time(210)
    cabinet.draw()
    assert (cabinet.screen, cabinet.app.due, cabinet.sounds[-1]) == ("result", inf, sounds.CHAMPION)


def win_grade(cabinet, grade, game="elfer", hint=False):
    cabinet.start(game, deal_lists.listed(game_named(game), grade)[0])
    if hint:
        cabinet.session.mark_advised()
    win_deal(cabinet)
    cabinet.settle()


def test_medals_are_for_unaided_wins_and_belong_to_their_winner(cabinet):
    cabinet.configure(PUBLIC.format(""))
    win_grade(cabinet, "medium", hint=True)
    win_grade(cabinet, "easy")
    win_grade(cabinet, "hard")
    assert cabinet.model.rewards.medals.of("elfer") == ["easy", "hard"]
    keep_name(cabinet, "Ann")
    cabinet.restart()
    assert cabinet.model.rewards.medals.of("elfer") == []
    cabinet.date = datetime(2019, 1, 1)
    cabinet.click("start", "player", "player-Ann")
    assert cabinet.model.rewards.medals.of("elfer") == ["easy", "hard"]


def test_a_game_with_no_grades_gives_a_medal_for_each_of_three_deals(cabinet):
    game, medals = game_named("fortythieves"), cabinet.model.rewards.medals
    first, second = deal_lists.listed(game, "easy")[:2]
    for deal in first, first, second:
        cabinet.start(game.name, deal)
        medals.award(cabinet.session.play)
    assert medals.of(game.name) == ["easy", "medium"]


def test_five_wins_in_a_row_have_five_celebrations(cabinet):
    cabinet.start("klondike")
    cards, settings = cabinet.top.view.scene.cards, cabinet.model.setup.settings
    kinds = {celebration.kind_for("klondike", wins) for wins in range(5)}
    frames = {tuple(celebration.frame(kind, 2, cards, settings)) for kind in kinds}
    assert len(frames) == 5


def test_a_finger_on_its_way_to_undo_buys_nothing_when_the_game_ends(cabinet):
    cabinet.configure(PUBLIC.format("[coins]\nper_game = 1"))
    coin(cabinet, 2)
    cabinet.start("pyramid", 253228485, ["take t27", *["turn"] * 20])
    undo = cabinet.middle("undo")
    while cabinet.settle()["screen"] == "table":
        cabinet.gesture(str(cabinet.session.play.legal[0]))
    cabinet.click(undo)
    assert (cabinet.state["record"]["deal"], cabinet.state["credits"]) == (253228485, 2)
