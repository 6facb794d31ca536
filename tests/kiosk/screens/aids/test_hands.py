"""An unsteady hand, one switch, and the simple table."""

import pytest

from hw.rig import parts
from tests.helpers.aided import OneSwitch, Tremor, win_by
from tests.helpers.playing import PUBLIC, coin, win
from tests.helpers.records import DEAD_KLONDIKE, GAMES, win_of


def wobble(cabinet, target, pixels):
    x, y = cabinet.middle(target)
    for at in (x, y), (x + pixels, y), (x + 2, y):
        cabinet.point(at, "left")
    cabinet.point((x + 2, y))


@pytest.mark.parametrize(("pixels", "moves"), [(14, 1), (35, 1), (80, 0)])
def test_a_press_that_ends_on_its_card_is_a_click_unless_it_went_well_away(cabinet, pixels, moves):
    cabinet.start("klondike", 4)
    wobble(cabinet, "t5", pixels)
    assert cabinet.moves[:1] == ["t5 t1"] * moves


@pytest.mark.parametrize("game", ["pyramid", "klondike"])
def test_a_tremor_wins_by_touch(wired, game):
    wired.configure("[cabinet.setup]\nsteady = true")
    win_by(Tremor(wired).choose, wired, win_of(game))


def test_a_tremor_spends_one_credit_and_a_long_press_does_nothing(wired):
    wired.configure(PUBLIC.format("[coins]\nper_game = 1\n[cabinet.setup]\nsteady = true"))
    coin(wired, 3)
    tremor = Tremor(wired)
    wired.click(*["start"] * (wired.screen == "title"))
    tremor.choose("play")
    wired.settle()
    finger = wired.plug(parts.TOUCHSCREEN)
    finger.touch(400, 20)
    wired.pass_time(2)
    finger.lift()
    assert (wired.screen, wired.state["credits"]) == ("table", 2)


@pytest.mark.parametrize("game", ["pyramid", "tripeaks"])
def test_one_switch_wins(wired, game):
    win_by(OneSwitch(wired).choose, wired, win_of(game))


def test_a_scan_visits_what_can_act_with_the_buttons_behind_one_stop(wired):
    player = OneSwitch(wired)
    wired.start("klondike", 4)
    assert {each.id for each in wired.top.stops()} == {"stock", "t1", "t2", "t5", "more"}
    for target in "stock", "more", "undo":
        player.choose(target)
    assert (wired.screen, wired.moves) == ("table", [])


@pytest.mark.parametrize("kind", GAMES, ids=lambda kind: kind.name)
def test_a_scan_reaches_the_first_move_of_every_game(wired, kind):
    OneSwitch(wired)
    wired.begin(win_of(kind.name))
    wired.settle()
    first = wired.session.play.legal[0]
    assert (first.piles or ["stock"])[0] in {each.id.split(":")[0] for each in wired.top.stops()}


def test_setup_sets_the_pace_of_the_scan(wired):
    player = OneSwitch(wired)
    wired.model.setup.change(scan_seconds=5)
    player.press()
    wired.pass_time(0)
    first = wired.at
    wired.pass_time(4.9)
    assert wired.at == first
    wired.pass_time(0.2)
    assert wired.at != first


def test_a_simple_table_has_three_buttons_an_easy_deal_and_no_way_to_lose_it(cabinet):
    cabinet.click("start", "aids", "simple", "back")
    cabinet.choose("klondike")
    cabinet.click("play")
    deal = cabinet.settle()["record"]["deal"]
    assert cabinet.session.way.grade == "easy"
    cabinet.click("stock")
    assert [each.id for each in cabinet.top.buttons()] == ["undo", "hint", "menu"]
    cabinet.click((2, 290), button="right")
    for name in "new", "replay", "hint":
        cabinet.key(name)
    assert (cabinet.screen, cabinet.state["record"]["deal"]) == ("table", deal)
    assert cabinet.moves == ["turn"]


def test_a_simple_table_offers_a_new_deal_at_a_dead_end_and_after_a_win(cabinet):
    cabinet.model.setup.change(simple=True)
    cabinet.start(**DEAD_KLONDIKE)
    cabinet.wait(lambda state: state["stuck"])
    cabinet.click("new")
    assert (cabinet.think()["screen"], cabinet.moves) == ("table", [])
    win(cabinet)
    assert {*cabinet.targets} == {"new", "undo", "menu"}
