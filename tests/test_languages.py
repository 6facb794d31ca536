"""Every text is translated, and fits its box in every language. Text that is cut is an error."""

import re
from collections import deque

import pytest
from pygame import Rect

from engine.games import GAMES
from kiosk import language
from kiosk.ega import text
from kiosk.ega.palette import SCREEN
from kiosk.ega.sheet import has_picture
from kiosk.help.topics import topics
from kiosk.screens.base import HELP_LINE
from tests.drivers import until, win_of
from tests.test_arcade import knock
from tests.test_books import win
from tools import translate

every_language = pytest.mark.parametrize("code", language.languages())
every_translation = pytest.mark.parametrize("code", language.languages()[1:])
COINS = "[coins]\nper_game = 1\nminutes = "
NOT_PRESSED = {"quit", "restart", "shutdown", "language", "show", "rewind", "factory"}


def test_german_is_among_the_languages():
    assert "de" in language.languages()


@every_translation
def test_nothing_is_left_untranslated(code):
    catalog = translate.read(code)
    assert {each.id for each in catalog if each.id and each.string} == set(translate.english())
    assert translate.compiled(catalog) == translate.source_of(code).with_suffix(".mo").read_bytes()


@every_translation
def test_a_translation_keeps_its_blanks_and_needs_only_letters_that_the_font_has(code):
    for message in filter(lambda each: each.id, translate.read(code)):
        blanks = (sorted(re.findall(r"\{\w*\}", side)) for side in (message.id, message.string))
        assert next(blanks) == next(blanks)
        assert all(has_picture(f"font/{letter}") for letter in message.id + message.string)


@pytest.mark.parametrize(
    ("system", "label"),
    [("de_AT.UTF-8", "Spielen"), ("fr_FR:de", "Spielen"), ("ja_JP", "Play"), ("C", "Play")],
)
def test_the_language_is_the_systems_or_else_english(cabinet, monkeypatch, system, label):
    monkeypatch.setenv("LANGUAGE", system)
    cabinet.restart()
    cabinet.click("start")
    assert cabinet.app.screen.button("play").label == label


def test_the_language_changes_at_once(cabinet):
    cabinet.click("start", "setup", "language")
    assert cabinet.app.screen.button("accept").label == "Übernehmen"


@every_language
def test_every_sentence_for_the_help_line_fits_it(code):
    """Those that need a rare moment to be shown, such as each reason for refusing a move."""
    wrapped = {words for topic in topics().values() for words in topic.texts()}
    language.choose(code)
    for words in set(translate.english()) - wrapped:
        in_a_dialog = words.startswith("Erase all scores")
        assert in_a_dialog or text.width(language._(words)) <= HELP_LINE.width - 8, words


def test_text_that_overflows_its_box_fails_a_test():
    with pytest.raises(text.TextOverflowWarning):
        text.label("Rückgängig", Rect(0, 0, 40, 24), 0)
    with pytest.raises(text.TextOverflowWarning):
        text.paragraph("one two three", Rect(0, 0, 40, 24), 0)


def look_at(cabinet):
    screen = cabinet.app.screen
    for button in screen.buttons():
        assert SCREEN.contains(button.rect)
        assert button.rect.width >= 32, button.id
        assert button.rect.height >= 24, button.id
    for target in screen.targets():
        assert screen.target_at(target.rect.center).id == target.id
        assert text.width(screen.help_on(target)) <= HELP_LINE.width - 8
    cabinet.point((0, 312))


def explore(cabinet, arrive):
    """Presses each button of each screen that can be reached, and returns the screens' names."""
    seen, ways = {}, deque([()])
    while ways:
        way = ways.popleft()
        arrive()
        for name in way:
            cabinet.app.screen.push(name)
        screen = cabinet.app.screen
        look = screen.name, getattr(screen, "heading", str)(), screen.caption()
        cabinet.draw()
        if look not in seen:
            seen[look] = screen.name
            look_at(cabinet)
            pressed = (each.id for each in screen.buttons() if each.action)
            ways += [(*way, name) for name in pressed if name not in NOT_PRESSED]
    return set(seen.values())


@every_language
def test_every_screen_fits_its_text_and_has_buttons_big_enough(cabinet, code):
    keys = f'venue = "{"W" * 28}"\nsetup.language = "{code}"\nsetup.lamp = true'
    cabinet.configure(f'[cabinet]\n{keys}\n{COINS}60\n[service]\npin = "2580"')
    app = cabinet.app
    app.till.count(service_credits=99999)
    until(lambda: cabinet.state["credits"])
    look_at(cabinet)
    knock(cabinet)
    look_at(cabinet)
    app.change_settings(lamp=False, name="W" * 12, owner="W" * 28)
    win(cabinet, win_of("pyramid"))
    look_at(cabinet)
    settings = app.settings

    def menu():
        app.adopt(settings)
        cabinet.start("pyramid", moves=["turn"])
        app.show_menu()

    def service():
        app.store.put({"operator": None})
        app.operator.reload()
        app.open_service()

    assert explore(cabinet, menu) >= {
        "menu", "games", "setup", "backs", "statistics", "scores", "help", "about", "name",
        "table", "confirm", "pause", "deal", "assist",
    }  # fmt: skip
    assert explore(cabinet, service) >= {
        "service", "switches", "controls", "picture", "pattern", "prices", "offered", "audits",
        "system", "calendar", "pin", "sure",
    }  # fmt: skip


@every_language
@pytest.mark.parametrize("kind", GAMES, ids=lambda kind: kind.name)
def test_every_table_and_its_dialogs_fit_their_text(cabinet, code, kind):
    cabinet.app.change_settings(language=code, lamp=True)
    cabinet.start(kind.name, 2**31 - 1)
    cabinet.pass_time(36000)
    look_at(cabinet)
    cabinet.app.change_settings(lamp=False)
    cabinet.click((0, 0), button="right")
    look_at(cabinet)


@every_language
def test_the_rarer_dialogs_fit_their_text(cabinet, code):
    cabinet.configure(f'[cabinet]\nattract_after = 900\nsetup.language = "{code}"\n{COINS}1')
    cabinet.app.till.count(service_credits=10)
    until(lambda: cabinet.state["credits"])
    cabinet.start("pyramid", 253228485, ["take t27", *["turn"] * 20])
    while cabinet.settle()["screen"] == "table":
        cabinet.gesture(str(cabinet.app.session.play.legal[0]))
    look_at(cabinet)
    assert {"name", "rewind"} <= set(cabinet.targets)
    cabinet.click("new")
    for seconds, screen in (60, "time-up"), (900, "attract"), (8, "attract"):
        cabinet.pass_time(seconds)
        assert cabinet.screen == screen


def test_every_game_has_a_help_page_with_its_layout_rules_strategy_and_a_picture():
    for kind in GAMES:
        topic = topics()[kind.name]
        assert [each.text for each in topic.body if each.heading] == ["Layout", "Rules", "Strategy"]
        assert topic.picture
