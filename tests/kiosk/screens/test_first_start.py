"""Setting an image up on its own screen, and an owner's way into the service menu."""

import json
from contextlib import closing
from datetime import datetime

import pytest

from hw import computer
from hw.computer import TimeSource
from kiosk.i18n.languages import languages
from tests.helpers.errands import Helper, new_card
from tests.helpers.playing import coin, knock

PASSWORD = 'Pa "s" \\word #1 '


@pytest.fixture
def helper(cabinet):
    with closing(Helper(cabinet)) as helper:
        new_card(cabinet)
        yield helper


def give_pin(cabinet, times=2):
    cabinet.click(*["key-2", "key-5", "key-8", "key-0", "accept"] * times)


def set_up(cabinet, helper, use, language="en"):
    cabinet.click("start", f"language-{language}", "turn", "accept", use)
    give_pin(cabinet, 2 * (use != "home"))
    cabinet.click("Europe", "Europe/Berlin", "accept")
    assert helper.request() == "scan"
    helper.say("file psk Zo's", "end listed")
    cabinet.click("wifi-Zo's")
    cabinet.type(PASSWORD + "\n")
    helper.configure()


@pytest.mark.parametrize("language", languages())
def test_the_answers_are_in_force_after_the_restart(cabinet, helper, language):
    set_up(cabinet, helper, "coins", language)
    config = cabinet.model.operator.config
    assert (config.cabinet.public, config.coins.per_game, config.display.rotation) == (True, 1, 90)
    assert (config.cabinet.time_zone, cabinet.app.ui.translator.language) == (
        "Europe/Berlin",
        language,
    )
    network = config.network
    assert (network.wifi, network.password, network.country) == ("Zo's", PASSWORD, "DE")
    assert b"# undo = true" in helper.body
    assert cabinet.state["faults"] == []


def test_it_is_still_locked_and_priced_once_the_store_is_lost(cabinet, helper):
    set_up(cabinet, helper, "coins")
    new_card(cabinet, lost=True)
    cabinet.click("start", "play")
    assert (cabinet.screen, "quit" in cabinet.targets) == ("menu", False)
    coin(cabinet)
    cabinet.click("play")
    assert cabinet.screen == "table"
    cabinet.restart()
    knock(cabinet)
    give_pin(cabinet, 1)
    assert cabinet.in_service


def test_a_kiosk_that_got_its_price_in_the_menu_gives_no_game_away_once_that_is_lost(
    cabinet, helper
):
    set_up(cabinet, helper, "kiosk")
    cabinet.model.operator.set("coins", per_game=1)
    new_card(cabinet, lost=True)
    cabinet.click("start", "play")
    assert cabinet.screen == "menu"


def test_a_card_made_public_in_the_menu_does_not_ask_once_its_store_is_lost(cabinet, helper):
    cabinet.model.operator.set("cabinet", public=True)
    new_card(cabinet, lost=True)
    cabinet.click("start")
    assert cabinet.screen == "menu"
    cabinet.click("setup", "service")
    assert cabinet.screen == "pin"


def test_the_password_reaches_no_screen_speech_or_export(cabinet, helper):
    cabinet.key("speech")
    cabinet.click("language-en", "accept", "home", "UTC", "accept")
    helper.request()
    helper.say("file psk Zo's", "end listed")
    pictures = []
    for password in "qqqqzzzz", "zzzzqqqq":
        cabinet.click(*["cancel"] * len(pictures), "wifi-Zo's")
        cabinet.type(password)
        pictures.append(cabinet.pixels())
    cabinet.type("\n")
    helper.configure()
    assert pictures[0] == pictures[1]
    assert "zzzz" not in json.dumps([cabinet.speech, cabinet.whole_export()])


def test_a_power_cut_asks_again_and_one_press_skips_it_for_good(cabinet, helper):
    cabinet.click("start", "language-en")
    cabinet.restart()
    cabinet.click("start", "skip")
    assert cabinet.screen == "menu"
    cabinet.restart()
    cabinet.click("start")
    assert (cabinet.screen, helper.request()) == ("menu", None)


def test_a_card_in_use_and_one_whose_file_says_anything_are_not_asked(cabinet):
    with closing(Helper(cabinet)):
        cabinet.configure("")
        cabinet.click("start")
        assert cabinet.screen == "menu"
        new_card(cabinet)
        cabinet.configure("[cabinet]\nvolume = 3")
        cabinet.click("start")
        assert cabinet.screen == "menu"


def test_the_date_is_set_in_the_chosen_zone(cabinet, helper):
    cabinet.time_source = TimeSource.NONE
    cabinet.click(
        "start", "language-en", "accept", "home", "Australia", "Australia/Perth", "calendar"
    )
    cabinet.type("202706011830\n")
    helper.request()
    helper.say("end listed")
    cabinet.click("none")
    helper.configure()
    assert cabinet.model.calendar.now() == datetime(2027, 6, 1, 18, 30)


def test_a_card_that_cannot_be_written_says_so_changes_nothing_and_leads_back(cabinet, helper):
    cabinet.model.operator.set("coins", per_game=2)
    cabinet.key("service")
    cabinet.click("place", "use", "home")
    helper.request()
    helper.say("end not_kept")
    assert cabinet.model.operator.config.coins.per_game == 2
    assert "cannot be written" in cabinet.top.narration()
    cabinet.click("back", "back")
    assert cabinet.screen == "place"


def test_the_use_is_changed_later_even_over_what_the_menu_has_set(cabinet, helper):
    set_up(cabinet, helper, "coins")
    cabinet.model.operator.set("coins", per_game=3)
    cabinet.key("service")
    cabinet.click("place", "use", "home")
    helper.configure()
    cabinet.click("start", "play")
    assert (cabinet.screen, cabinet.state["faults"]) == ("table", [])
    assert cabinet.model.operator.config.network.password == PASSWORD


def test_on_an_image_quit_offers_to_shut_down(cabinet, helper, monkeypatch):
    asked = []
    monkeypatch.setattr(computer, "power", asked.append)
    cabinet.click("start", "skip", "quit", "accept")
    assert (asked, cabinet.app.running) == (["poweroff"], True)


@pytest.mark.parametrize(
    ("file", "screen"),
    [
        ("", "service"),
        ('[service]\npin = "2580"', "pin"),
        ("[cabinet]\npublic = true", None),
        ("[coins]\nper_game = 1", None),
    ],
)
def test_setup_leads_to_the_service_menu_only_at_home(cabinet, file, screen):
    cabinet.configure(file)
    cabinet.click("start", "setup")
    assert ("service" in cabinet.targets) == bool(screen)
    if screen:
        cabinet.click("service")
        assert cabinet.screen == screen


def test_an_idle_table_at_home_goes_dark_and_the_first_key_only_lights_it(cabinet):
    cabinet.model.modes.sleeps = True
    cabinet.start("klondike", 4)
    cabinet.pass_time(1800)
    seconds = cabinet.session.seconds
    cabinet.pass_time(3600)
    assert (cabinet.app.is_dark, cabinet.session.seconds) == (True, seconds)
    cabinet.type("d")
    assert (cabinet.app.is_dark, cabinet.moves) == (False, [])
