"""Every text fits its box in every language. Text that is cut is an error."""

import re
from collections import deque

import pytest
from pygame import Rect

from hw.declaration import settings_of
from kiosk.i18n.languages import languages
from kiosk.i18n.translator import Translator
from kiosk.model.machine.modes import Mode
from kiosk.rig.gestures import until
from kiosk.screens.help.rules_page import page_on
from kiosk.settings.operator import MENU_TABLES, Config
from kiosk.ui.ega import text
from kiosk.ui.measures import HELP_LINE, SCREEN
from tests.helpers.playing import knock, win
from tests.helpers.records import GAMES, win_of

every_language = pytest.mark.parametrize("code", languages())
COINS = "[coins]\nper_game = 1\nminutes = "
MONEY = """currency = "SEK"\nvalues = { coin = 1000, coin4 = 5000 }\ncashless = "coin4"
tiers = { 1000 = 1, 2000 = 3 }\nfree_hours = "Mon 1:00-2:00"\nvenue_share = 100\n"""
MENU_PATHS = {
    f"{table}.{key}"
    for table in MENU_TABLES
    for key in settings_of(settings_of(Config)[table].type)
}
NOT_PRESSED = {"quit", "restart", "shutdown", "language", "show", "rewind", "factory"}


def test_text_that_overflows_its_box_fails_a_test():
    with pytest.raises(text.TextOverflowWarning):
        text.label("Rückgängig", Rect(0, 0, 40, 24), 0)
    with pytest.raises(text.TextOverflowWarning):
        text.paragraph("one two three", Rect(0, 0, 40, 24), 0)


def look_at(cabinet):
    screen = cabinet.top
    for button in screen.buttons():
        assert SCREEN.contains(button.rect)
        assert min(button.rect.size) >= 36, button.id
    for target in screen.targets():
        assert screen.target_at(target.rect.center).id == target.id
        assert text.width(screen.help_on(target)) <= HELP_LINE.width - 8
    cabinet.point(HELP_LINE.midleft)


def explore(cabinet, arrive):
    """Presses each button of each screen that can be reached, and returns the screens' names."""
    seen, ways = {}, deque([()])
    while ways:
        way = ways.popleft()
        arrive()
        for name in way:
            cabinet.top.push(name)
        screen = cabinet.top
        words = getattr(screen, "heading", str)() + screen.caption()
        look = screen.name, re.sub(r"\d", "", words)  # each collection has a number of its own
        look += tuple(
            each.help
            for each in screen.buttons()
            if each.id == "next" and screen.topic == "service"
        )
        cabinet.draw()
        if look not in seen:
            seen[look] = screen.name
            look_at(cabinet)
            pressed = (each.id for each in screen.buttons() if each.action)
            # One family stands for all, since other tests look at each game's page and table.
            pressed = (name for name in pressed if not re.match("key-|family-(?!golf)", name))
            ways += [(*way, name) for name in pressed if name not in NOT_PRESSED]
    return set(seen.values())


@every_language
def test_every_screen_fits_its_text_and_has_buttons_big_enough(cabinet, code):
    keys = f'venue = "{"W" * 28}"\nsetup.language = "{code}"\nsetup.lamp = true'
    tables = '[fleet]\nbroker = "mqtt://a.example"\n[network]\nupdate = "http://a.example"'
    cabinet.helper = cabinet.data / "none"
    cabinet.configure(f'[cabinet]\n{keys}\n{COINS}60\n{MONEY}[service]\npin = "2580"\n{tables}')
    model = cabinet.model
    model.ledger.count(service_credits=99999)
    model.insert_coin(), model.insert_coin("coin4"), model.cash_box.collect(99999999)
    until(lambda: cabinet.state["credits"])
    look_at(cabinet)
    knock(cabinet)
    look_at(cabinet)
    model.setup.change(lamp=False, name="W" * 12)
    model.setup.register("W" * 28)
    win(cabinet, win_of("pyramid"))
    look_at(cabinet)
    settings = model.setup.settings

    def menu():
        model.setup.adopt(settings)
        cabinet.start("pyramid", moves=["turn"])
        model.modes.enter(Mode.MENU)

    def service():
        model.operator.unset(MENU_PATHS)
        model.modes.enter(Mode.SERVICE)

    assert explore(cabinet, menu) >= {
        "menu", "games", "game", "setup", "backs", "statistics", "scores", "help", "about", "name",
        "table", "confirm", "pause", "deal", "assist",
    }  # fmt: skip
    assert explore(cabinet, service) >= {
        "service", "switches", "controls", "picture", "pattern", "prices", "offered", "audits",
        "system", "calendar", "pin", "sure", "fleet", "stick", "collect", "collections",
        "collection", "refunds", "amount", "tiers", "free-hours", "new-hours", "time",
    }  # fmt: skip


@every_language
@pytest.mark.parametrize("large", [False, True])
def test_every_table_and_its_dialogs_fit_their_text(cabinet, code, large):
    for kind in GAMES:
        cabinet.model.setup.change(language=code, lamp=True, large=large, letters="kndk")
        cabinet.start(kind.name, 2**31 - 1)
        cabinet.pass_time(36000)
        look_at(cabinet)
        cabinet.model.setup.change(lamp=False)
        cabinet.click((0, 0), button="right")
        look_at(cabinet)


@every_language
def test_every_games_page_in_the_chooser_and_its_help_fit_their_text(cabinet, code):
    cabinet.model.setup.change(language=code)
    cabinet.click("start")
    for kind in GAMES:
        cabinet.choose(kind.name)
        look_at(cabinet)
        cabinet.click("help")
        while "next" in cabinet.targets:
            cabinet.click("next")
        cabinet.click("accept", "back")
        look_at(cabinet)
        while cabinet.screen != "menu":
            cabinet.click("back")


@every_language
def test_the_title_and_the_main_options_fit_their_text_in_public(cabinet, code):
    cabinet.configure(f'[cabinet]\npublic = true\nsetup.language = "{code}"\n{COINS}0')
    look_at(cabinet)
    cabinet.click("start")
    look_at(cabinet)


@every_language
def test_the_rarer_dialogs_fit_their_text(cabinet, code):
    cabinet.configure(f'[cabinet]\nattract_after = 900\nsetup.language = "{code}"\n{COINS}1')
    cabinet.model.ledger.count(service_credits=10)
    until(lambda: cabinet.state["credits"])
    cabinet.start("pyramid", 253228485, ["take t27", *["turn"] * 20])
    while cabinet.settle()["screen"] == "table":
        cabinet.gesture(str(cabinet.session.play.legal[0]))
    look_at(cabinet)
    assert {"name", "rewind"} <= set(cabinet.targets)
    cabinet.click("new")
    for seconds, screen in (60, "time-up"), (1020, "attract"), (8, "attract"):
        cabinet.pass_time(seconds)
        assert cabinet.screen == screen


def test_every_game_has_a_help_page_with_its_layout_rules_strategy_and_a_picture():
    for kind in GAMES:
        topic = page_on(kind.name, Translator("en"))
        assert {each.text for each in topic.body if each.heading} == {"Layout", "Rules", "Strategy"}
        assert topic.picture
