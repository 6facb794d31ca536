"""The two-button mouse at the table."""

import json
import random

import pytest

from engine.games import game_named
from engine.play import Play
from engine.record import read_record
from kiosk.model.play.deal_lists import playable
from kiosk.model.play.ways import ChosenDeal
from kiosk.ui import sounds
from kiosk.ui.ega.palette import SKY, YELLOW
from tests.helpers.playing import arranged
from tests.helpers.records import WINS, variant_name, win_of

FELT = 320, 300  # bare in Klondike


def framed_in(cabinet, colour):
    """The targets that have a frame of this colour."""
    picture = cabinet.picture()
    return {
        name
        for name, (x, y, _, height) in cabinet.targets.items()
        if y < 300 and picture.get_at_mapped((x - 1, y + height - 10)) == colour
    }


def test_the_way_from_the_title_to_a_table(cabinet):
    assert cabinet.screen == "title"
    cabinet.click("start", button="right")
    targets = "play rush today games aids setup statistics scores help quit"
    assert " ".join(cabinet.targets) == targets
    cabinet.choose("towers")
    cabinet.click("play")
    dealt = cabinet.state
    assert (dealt["screen"], dealt["busy"], dealt["record"]["game"]) == ("table", True, "towers")
    cabinet.click("menu", "replay")
    assert cabinet.state["record"] == dealt["record"]
    cabinet.click("menu", "quit")
    assert not cabinet.app.running


@pytest.mark.parametrize("button", ["left", "right"])
def test_either_button_drags_a_run_and_the_legal_places_light_up(cabinet, button):
    arranged(cabinet, "klondike", "stock", t1="2c 8H 7S", t2="9C", t3="9S", t4="3c 9D")
    cabinet.point("t1:2", button)
    cabinet.point(FELT, button)
    assert framed_in(cabinet, YELLOW) == {"t2", "t3"}
    cabinet.point("t3", button)
    cabinet.point("t3")
    cabinet.settle()
    assert cabinet.moves == ["t1 t3 2"]
    assert framed_in(cabinet, SKY) == {"t3", "t3:2"}


@pytest.mark.parametrize(("share", "partner"), [(0.4, "t22"), (0.6, "t23")])
def test_a_nine_dropped_across_two_fours_takes_the_one_it_overlaps_most(cabinet, share, partner):
    arranged(cabinet, "pyramid", "stock", t22="4C", t23="4D", t28="9H")
    (left, y), (right, _) = cabinet.middle("t22"), cabinet.middle("t23")
    cabinet.drag("t28", (round(left + (right - left) * share), y))
    assert cabinet.moves == [f"take {partner} t28"]


@pytest.mark.parametrize("where", ["t2", FELT])
def test_a_wrong_drop_flies_back_with_a_warning(cabinet, where):
    arranged(cabinet, "klondike", "stock", t1="8H", t2="9D")
    cabinet.drag("t1", where)
    assert (cabinet.moves, cabinet.sounds, cabinet.state["busy"]) == ([], [sounds.WARNING], True)
    assert cabinet.app.ui.notice.words


def test_with_a_card_held_a_stick_stops_only_at_its_places_its_own_and_the_buttons(cabinet):
    arranged(cabinet, "klondike", "stock", t1="8H", t2="9C", t3="9D")
    cabinet.point("t1", "left")
    table = cabinet.top
    assert {stop.id for stop in table.stops() if not table.button(stop.id)} == {"t1", "t2"}


def test_a_click_that_slips_a_little_is_still_a_click(cabinet):
    arranged(cabinet, "pyramid", "stock", t22="4C", t23="9D")
    for target in "t22", "stock":
        x, y = cabinet.middle(target)
        cabinet.drag(target, (x + 8, y))
    assert cabinet.moves == ["turn"]


def test_a_cancelled_drag_makes_no_move(cabinet):
    arranged(cabinet, "klondike", "stock", t1="8H", t2="9C")
    cabinet.point("t1", "left")
    cabinet.point("t2", "left")
    cabinet.ask({"pointer": cabinet.middle("t2"), "cancel": True})
    assert cabinet.settle()["record"]["moves"] == []


def test_a_click_prefers_the_foundation_then_a_card_then_a_cell(cabinet):
    arranged(cabinet, "towers", "t10", t1="AH", t2="2H", t3="9C", t4="8C", t5="5D")
    cabinet.click("t1", "t4", "t5")
    assert cabinet.moves == ["t1 f3", "t4 t3", "t5 c1"]


def test_with_a_real_choice_a_click_picks_up_and_a_second_places(cabinet):
    cabinet.start("calculation")
    cabinet.click("stock")
    cabinet.settle()
    assert (cabinet.moves, framed_in(cabinet, YELLOW)) == ([], {"t1", "t2", "t3", "t4", "t5"})
    cabinet.click("stock", "t2", "stock", "t4")
    assert cabinet.moves == ["stock t4"]


def test_a_double_click_on_a_card_with_no_move_records_nothing(cabinet):
    arranged(cabinet, "klondike", "stock", t1="8H")
    cabinet.click("t1", "t1")
    assert (cabinet.moves, cabinet.sounds) == ([], [sounds.WARNING] * 2)


def test_with_single_click_off_it_takes_a_double_click_except_on_the_stock(cabinet):
    cabinet.model.setup.change(single_click=False)
    arranged(cabinet, "klondike", "stock", t1="AH", t2="2c 9D")
    cabinet.click("t1")
    cabinet.pass_time(1)
    cabinet.click("t1")
    cabinet.pass_time(1)
    assert cabinet.moves == []
    cabinet.click("t1", "t1", "stock", "stock")
    assert cabinet.moves == ["t1 f3", "turn", "turn"]


def test_in_elfer_a_click_selects_or_deselects_and_a_whole_set_is_taken(cabinet):
    arranged(cabinet, "elfer", "stock", t1="JH", t2="QS", t3="KC", t4="4D", t5="7D")
    cabinet.click("t4", "t4", "t5", "t5", "t3", "t1")
    assert cabinet.moves == []
    cabinet.click("t2")
    assert cabinet.moves == ["take t1 t2 t3"]


def test_pyramid_cards_go_by_the_card_count(cabinet):
    arranged(cabinet, "pyramid", "stock", t22="4C", t23="5D", t24="KS", t28="9H", waste="6C 7C")
    table = cabinet.top

    def at_the_count():
        return [card.card for card in table.view.scene.piles["count"]]

    cabinet.click("t22")
    assert at_the_count() == ["4C"]
    cabinet.click("count")
    assert at_the_count() == []
    cabinet.click("t22", "t23")
    assert (at_the_count(), cabinet.moves, cabinet.sounds[-1]) == ([], [], sounds.WARNING)
    cabinet.click("t28", "t22", "t24", "waste", "waste")
    assert cabinet.moves == ["take t22 t28", "take t24", "take waste waste"]


def test_pyramid_shows_only_uncovered_cards_unless_set_to(cabinet):
    for face_up, shown in (False, 7), (True, 28):
        cabinet.model.setup.change(face_up=face_up)
        cabinet.start("pyramid")
        assert sum(card.face_up for card in cabinet.top.view.scene.cards) == shown


def test_taking_a_pair_again_after_undo_gains_nothing(cabinet):
    arranged(cabinet, "pyramid", "stock", t22="4C", t23="5D", t28="9H")
    cabinet.click("t22", "t28", "undo", "t22", "t28", "undo", "redo")
    assert cabinet.session.play.position.score == 20


def test_a_right_click_asks_and_right_again_leaves(cabinet):
    cabinet.start("klondike")
    for answer, button, screen in (
        (FELT, "left", "table"),
        ("cancel", "left", "table"),
        (FELT, "right", "menu"),
    ):
        cabinet.click("t3", button="right")
        assert cabinet.screen == "leave"
        cabinet.click(answer, button=button)
        assert cabinet.screen == screen
    cabinet.click("resume")
    cabinet.click(FELT, button="right")
    cabinet.click("leave")
    assert cabinet.screen == "menu"


@pytest.mark.parametrize(
    "way", [["new"], ["replay"], ["menu", "play"], ["menu", "games", "klondike", "play"]]
)
def test_another_deal_in_mid_play_asks_first(cabinet, way):
    cabinet.start("klondike", moves=["turn"])
    cabinet.click(*way)
    assert (cabinet.screen, len(cabinet.session.play.moves)) == ("confirm", 1)
    cabinet.click("accept")
    assert (cabinet.screen, cabinet.moves) == ("table", [])


@pytest.mark.parametrize("record", WINS, ids=variant_name)
def test_fast_play_and_undo_while_cards_fly_end_in_the_picture_of_the_position(cabinet, record):
    cabinet.model.setup.change(time_counter=False)
    play = Play(game_named(record["game"], record["options"]), record["deal"])
    cabinet.model.dealer.start(ChosenDeal(play))
    for move in record["moves"][:9]:
        cabinet.gesture(move)
        cabinet.pass_time(0.05)
    cabinet.click("undo", "undo", "redo")
    cabinet.settle()
    cabinet.pass_time(1)  # for the points that are still rising
    flown = cabinet.pixels()
    assert cabinet.moves == record["moves"][:8]
    cabinet.restart()
    cabinet.click("start", "resume")
    cabinet.point("redo")
    assert cabinet.pixels() == flown


def test_with_nothing_left_to_decide_it_finishes_itself_and_undo_takes_all_that_back(cabinet):
    record = win_of("towers")
    cabinet.begin(record)
    cabinet.win(record)
    won = cabinet.moves
    cabinet.click("undo")
    assert cabinet.settle()["screen"] == "table"
    assert len(cabinet.moves) < len(won) - 5
    cabinet.click("redo")
    assert cabinet.wait(lambda state: state["screen"] == "won")["record"]["moves"] == won


def test_astra_runs_the_rest_of_its_stock_onto_the_waste(cabinet):
    arranged(cabinet, "astra", "stock", t1="4C", waste="5D")
    cabinet.click("t1")
    cabinet.wait(lambda state: state["screen"] == "won")
    assert (cabinet.moves, len(cabinet.app.navigator.stack[0].view.scene.piles["waste"])) == (
        ["t1 waste"],
        52,
    )


def test_any_press_ends_the_celebration(cabinet):
    cabinet.begin(win_of("elfer"))
    cabinet.win(win_of("elfer"))
    assert cabinet.state["busy"]
    assert cabinet.pass_time(0.1)
    state = cabinet.point((5, 5), "right")
    assert (state["busy"], state["screen"]) == (False, "won")
    assert cabinet.sounds[-2:] == [sounds.CHAMPION, sounds.TALLY]


def test_a_lost_game_says_so_and_offers_a_way_on(cabinet):
    cabinet.start("elfer", 2553)
    while cabinet.settle()["screen"] == "table":
        cabinet.gesture(str(cabinet.session.play.legal[0]))
    assert cabinet.screen == "lost"
    assert {"new", "replay", "undo"} <= set(cabinet.targets)
    cabinet.click("undo")
    assert cabinet.settle()["screen"] == "table"


def test_a_new_deal_is_never_lost_before_its_first_move():
    elfer = game_named("elfer")
    chance = random.Random(1)
    assert {elfer.status(elfer.deal(playable(elfer, chance))) for _ in range(1000)} == {"playing"}


def test_a_cheat_is_undone_saved_and_replayed_like_any_move(cabinet):
    cabinet.start("klondike")
    cabinet.click("cheat")
    cabinet.drag("t7", "f1")
    cabinet.click("t6", "t1", "undo")
    cabinet.restart()
    cabinet.click("start", "resume", "redo")
    assert cabinet.moves == ["cheat t7 f1", "cheat t6 t1"]
    assert read_record(json.dumps(cabinet.export()["current"])).position.piles == cabinet.piles


def test_pause_hides_the_cards_and_stops_the_clock(cabinet):
    pictures = set()
    for deal in 1, 2:
        cabinet.start("towers", deal)
        cabinet.pass_time(10)
        cabinet.key("pause")
        cabinet.pass_time(100)
        pictures.add(cabinet.pixels())
        cabinet.key("pause")
        cabinet.pass_time(5)
        assert cabinet.session.seconds == 15
    assert len(pictures) == 1


def test_a_deal_number_can_be_typed_on_either_keyboard(cabinet):
    cabinet.start("shift")
    cabinet.click("deal", "key-6", "key-1", "key-8", "erase")
    cabinet.type("x7\n")
    assert cabinet.state["record"]["deal"] == 617
    cabinet.click("deal")
    cabinet.type("2147483648\n")
    assert cabinet.screen == "deal"


def test_the_hot_keys(cabinet):
    cabinet.start("klondike", moves=["turn"])
    cabinet.key("undo")
    assert cabinet.moves == []
    cabinet.key("redo")
    cabinet.key("help")
    assert (cabinet.screen, cabinet.top.heading()[:8]) == ("help", "Klondike")
    cabinet.click("accept")
    cabinet.key("new")
    assert cabinet.screen == "confirm"
    cabinet.key("exit")
    assert not cabinet.app.running
