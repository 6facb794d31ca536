"""Setup, and the product information."""

import pytest

from kiosk.ui import sounds
from tests.helpers.records import win_of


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
    assert cabinet.model.setup.settings.back == 2


def test_a_change_of_rules_takes_effect_at_the_next_deal(cabinet):
    cabinet.start("klondike")
    cabinet.click("menu", "setup", "games", "draw", "passes", "accept", "resume")
    assert cabinet.state["record"]["options"] == {}
    cabinet.click("new")
    assert cabinet.think()["record"]["options"] == {"draw": 1, "passes": 1}


@pytest.mark.parametrize(
    ("off", "heard"), [("sound", [sounds.WARNING]), ("warning_beep", [sounds.MOVE])]
)
def test_sound_and_the_warning_beep_are_switched_separately(cabinet, off, heard):
    cabinet.model.setup.change(**{off: False})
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


def test_register_shows_the_owner_in_the_product_information(cabinet):
    cabinet.click("start", "help", "index", "about", "register")
    cabinet.type("Corner Café\n")
    assert "Registered to Corner Café" in cabinet.top.words()
