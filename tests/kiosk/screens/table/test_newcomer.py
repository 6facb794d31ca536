"""What a newcomer meets at the table: lessons, dead ends, endings and short cuts."""

from itertools import pairwise

import pygame
import pytest
from pygame import Rect
from pygame.transform import rotate

from hw.rig import parts
from kiosk.model.play.results import Target
from kiosk.ui.ega.palette import BLUE, MAROON
from kiosk.ui.ega.sheet import picture
from kiosk.ui.measures import HELP_LINE, STAGE
from tests.helpers.playing import arranged, coin, elfer_wins, scores, win
from tests.helpers.records import DEAD_KLONDIKE, GAMES, win_of


def hand(cabinet):
    """Where the lesson's hand points, if it is there. The place has a frame, drawn just before."""
    sprites = cabinet.app.sprites()
    hands = {pygame.image.tobytes(rotate(picture("hand"), 90 * n), "P") for n in range(4)}
    for (frame, at), (image, _) in pairwise(sprites):
        if image.width < 40 and pygame.image.tobytes(image, "P") in hands:
            return at[0] + frame.width // 2, at[1] + 6
    return None


@pytest.mark.parametrize("kind", GAMES, ids=lambda kind: kind.name)
def test_a_hand_leads_through_three_moves_once_and_bars_no_score(cabinet, kind):
    cabinet.model.setup.change(safe_cards=False)
    cabinet.click("start")
    cabinet.choose(kind.name)
    cabinet.click("play")
    for _ in range(12):
        cabinet.settle()
        if at := hand(cabinet):
            assert cabinet.top.announcement()
            cabinet.click(at)
    assert (len(cabinet.moves), cabinet.session.progress.assisted) == (3, False)
    cabinet.restart()
    cabinet.begin(win_of(kind.name))
    assert not hand(cabinet)
    cabinet.click("help", "lesson")
    assert hand(cabinet)


def test_each_player_at_a_public_cabinet_has_the_lesson(cabinet):
    cabinet.configure("[cabinet]\npublic = true")
    cabinet.start("pyramid", moves=["turn"] * 2)
    cabinet.click("stock")
    cabinet.pass_time(600)
    cabinet.click("start", "play")
    cabinet.settle()
    assert hand(cabinet)


def test_a_chosen_card_says_what_it_needs(cabinet):
    arranged(cabinet, "elfer", "stock", t1="4C", t2="JD", t3="KS", t4="7H")
    cabinet.click("t1")
    assert cabinet.top.announcement().endswith(": 7")
    cabinet.click("t1", "t2")
    assert cabinet.top.announcement().endswith(": Q + K")
    cabinet.click("t3")
    assert cabinet.top.announcement().endswith(": Q")


def test_a_dead_end_is_a_notice_with_three_ways_on_and_bars_no_score(cabinet):
    cabinet.start(**DEAD_KLONDIKE | {"moves": DEAD_KLONDIKE["moves"][:-1]})
    for _ in range(20):
        cabinet.pass_time(0.1)
    assert not cabinet.state["stuck"], "the stock has a card that has not been seen"
    cabinet.click("stock")
    assert cabinet.wait(lambda state: state["stuck"])["screen"] == "table"
    assert {"undo", "rewind", "new", "show"} <= cabinet.targets.keys()
    cabinet.click("redeal")
    assert (cabinet.state["stuck"], cabinet.session.progress.assisted) == (True, False)
    cabinet.click("undo", "undo")
    assert not cabinet.state["stuck"]


def test_rewind_before_any_move_says_that_the_deal_cannot_be_won(cabinet):
    arranged(cabinet, "astra", "waste", t1="KS", stock="5C")
    cabinet.click("hint", "accept")
    cabinet.think()
    cabinet.click("rewind")
    cabinet.think()
    assert cabinet.app.ui.notice.words == "This deal cannot be won."


def test_a_loss_says_why_and_hides_no_card(cabinet):
    sets = "8 12,1 3 10,1 3,3 4,1 2 7,2 3,1 2,2 5,3 6,3 10,1 7 11,1 3,3 7,3 10,1 3,1 4,1 7,1 5"
    cabinet.start("elfer", 2, [f"take t{each.replace(' ', ' t')}" for each in sets.split(",")])
    cabinet.point((0, 0))
    assert (cabinet.screen, cabinet.top.announcement()[:17]) == ("lost", "A set still shows")
    cards = [card.rect for card in cabinet.top.scene.cards]
    over = [*cabinet.top.draw()][1 + len(cabinet.top.scene.sprites(None)) :]
    assert all(Rect(at, image.size).collidelist(cards) < 0 for image, at in over)


def test_nothing_lies_over_the_celebration_and_then_comes_the_place_to_beat(cabinet):
    first, second = elfer_wins(2)
    win(cabinet, first, 60)
    win(cabinet, second, 90)
    assert not any(STAGE.colliderect(rect) for rect in cabinet.targets.values())
    assert picture("trophy") not in dict(cabinet.app.sprites())
    cabinet.settle()
    assert picture("trophy") in dict(cabinet.app.sprites())
    best = scores(cabinet, "seconds")[0][0]
    assert (cabinet.session.place, cabinet.session.target) == (2, Target(1, None, best))


@pytest.mark.parametrize(("price", "starts_on_it"), [(0, True), (1, False)])
def test_the_stick_starts_on_play_again_only_if_that_is_free(cabinet, price, starts_on_it):
    cabinet.configure(f"[coins]\nper_game = {price}")
    win(cabinet)
    assert (cabinet.top.home() == cabinet.top.button("new").rect) == starts_on_it


def test_only_bad_news_is_red(cabinet):
    def strip():
        return cabinet.picture().get_at_mapped(HELP_LINE.midleft)

    cabinet.configure("[coins]\nper_game = 2")
    cabinet.click("start", "play")
    assert strip() == MAROON
    coin(cabinet)
    assert strip() == BLUE


def test_safe_cards_go_home_only_if_that_is_chosen_and_come_back_with_undo(cabinet):
    for chosen in False, True:
        cabinet.model.setup.change(safe_cards="always" if chosen else "usual")
        arranged(cabinet, "towers", "t9", t1="2S AS 9H", t9="QD")
        cabinet.drag("t1", "c1")
        assert cabinet.moves == ["t1 c1", *["t1 f4"] * 2 * chosen]
        cabinet.click("undo")
        assert cabinet.moves == []


def test_a_gap_fetches_its_card(cabinet):
    cabinet.start("tidyup")
    move = cabinet.session.play.legal[0]
    cabinet.click(move.target)
    assert cabinet.moves == [str(move)]


def test_a_whole_row_slides_as_single_moves(cabinet):
    cabinet.start("shift")
    assert not cabinet.piles["t14"]
    cabinet.click("t11")
    assert cabinet.moves == ["t13 t14", "t12 t13", "t11 t12"]


def tap(wired, finger, place, times, pause=0.1):
    at = wired.middle(place)
    for _ in range(times):
        finger.touch(*at)
        finger.lift()
        wired.pass_time(pause)


def test_a_double_tap_never_falls_through_to_the_next_screen(wired):
    finger = wired.plug(parts.TOUCHSCREEN)
    tap(wired, finger, (120, 260), 2)
    assert wired.screen == "menu"
    tap(wired, finger, (120, 260), 1)
    assert wired.screen == "table"


def test_a_double_tap_plays_one_card_but_all_count_on_the_stock_and_through_the_socket(wired):
    finger = wired.plug(parts.TOUCHSCREEN)
    wired.model.setup.change(movement=False)
    arranged(wired, "klondike", "stock", waste="4S 3S 2S AS", options={"draw": 1}, t1="5d KD")
    tap(wired, finger, "waste", 2)
    assert len(wired.moves) == 1
    wired.click("waste", "waste")
    tap(wired, finger, "stock", 2)
    assert wired.moves == [*["waste f4"] * 3, "turn", "turn"]


def test_no_screen_says_click_or_press_to_a_finger(wired):
    wired.plug(parts.TOUCHSCREEN)
    assert wired.top.coin_slot.invitation() == "Touch the screen"
    for kind in GAMES:
        wired.begin(win_of(kind.name))
        words = " ".join(map(wired.top.help_on, wired.top.targets())).lower()
        assert not {"click", "press"} & {word[:5] for word in words.split()}
