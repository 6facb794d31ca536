"""Every text is translated, and the language is chosen rightly."""

import re

import pytest
from pygame.image import tobytes

from engine.games import shipped
from hw.inputs.keymaps import Typist
from kiosk.i18n.languages import languages, own_name
from kiosk.i18n.translator import Translator
from kiosk.screens.help.topics import topics
from kiosk.screens.shared.catalogue import about
from kiosk.ui.cards import face
from kiosk.ui.ega import text
from kiosk.ui.ega.sheet import has_picture
from kiosk.ui.measures import HELP_LINE
from tools.generate import translations as translate

every_language = pytest.mark.parametrize("code", languages())
every_translation = pytest.mark.parametrize("code", languages()[1:])


def forms(text):
    return [text] if isinstance(text, str) else [*text]


def test_two_translators_keep_their_own_languages_plurals_and_contexts():
    german, english = Translator("de"), Translator("en")
    assert (german("Help"), english("Help")) == ("Hilfe", "Help")
    assert [german.ngettext("Moves {}", "Moves {}", n) for n in (1, 2)] == ["Züge {}"] * 2
    assert [english.ngettext("a card", "cards", n) for n in (1, 2)] == ["a card", "cards"]
    assert (german.pgettext("before its number", "Deal"), german("Deal")) == ("Nr.", "Deal")


def test_there_are_seven_languages():
    assert languages() == ["en", "ca", "de", "es", "fr", "nb", "sv"]


@every_translation
def test_nothing_is_left_untranslated(code):
    catalog = translate.read(code)
    assert own_name(code) not in (code, "English")
    assert set(translate.translations(catalog)) == set(translate.texts())
    assert translate.compiled(catalog) == translate.source_of(code).with_suffix(".mo").read_bytes()


@every_translation
def test_a_translation_keeps_its_blanks_and_needs_only_letters_that_the_font_has(code):
    for (english, _), translation in translate.translations(translate.read(code)).items():
        sides = forms(english) + forms(translation)
        assert len({tuple(sorted(re.findall(r"\{\w*\}", side))) for side in sides}) == 1
        assert all(has_picture(f"font/{letter}") for letter in "".join(sides))


@pytest.mark.parametrize(
    ("system", "label"),
    [
        *(("de_AT.UTF-8", "Hilfe"), ("ja_JP:de", "Hilfe"), ("fr_CA", "Aide"), ("no_NO", "Hjelp")),
        *(("ca_ES@valencia", "Ajuda"), ("ja_JP", "Help"), ("C", "Help")),
    ],
)
def test_the_language_is_the_systems_or_else_english(cabinet, monkeypatch, system, label):
    monkeypatch.setenv("LANGUAGE", system)
    cabinet.restart()
    cabinet.click("start")
    assert cabinet.top.button("help").label == label


def test_a_language_is_one_tap_from_the_title_under_its_own_name(cabinet):
    assert cabinet.top.button("language-sv").label == "Svenska"
    cabinet.click("language-sv")
    assert (cabinet.screen, cabinet.top.button("help").label) == ("menu", "Hjälp")


def test_in_public_the_next_player_has_the_operators_language_again(cabinet):
    cabinet.configure('[cabinet]\npublic = true\nsetup.language = "de"')
    cabinet.click("start", "languages", "language-fr")
    assert cabinet.top.button("more").label == "Plus"
    cabinet.pass_time(60)
    cabinet.click("start")
    assert cabinet.top.button("more").label == "Mehr"


NAMES = {"fr": "Éloïse", "es": "Íñigo", "ca": "Gal·la", "sv": "Åsa Öst", "nb": "Bjørn Ærø"}
_STROKES = {  # evdev's codes, by where the keys lie. A negative one has Shift.
    "fr": [58, 3, 58, 38, 24, -26, 23, 31, 18],
    "es": [40, -23, 39, 23, 34, 24],
    "ca": [-34, 30, 38, -4, 38, 30],
    "sv": [-26, 31, 30, -39, 31, 20],
    "nb": [-48, 36, 39, 19, 49, -40, 19, 39],
}


@pytest.mark.parametrize("code", NAMES)
def test_a_name_is_typed_on_the_screen_and_on_that_countrys_keyboard(cabinet, code):
    cabinet.click(f"language-{code}", "help", "index", "about", "register")
    cabinet.click(*("space" if each == " " else f"key-{each.upper()}" for each in NAMES[code]))
    assert cabinet.top.entry == NAMES[code]
    typist = Typist(code)
    typed = "".join(typist.press(abs(stroke), stroke < 0) for stroke in _STROKES[code])
    assert typed == NAMES[code].replace(" ", "")


@pytest.mark.parametrize("letters", ["vdr", "bdk", "kndk"])
@pytest.mark.parametrize("pack", ["card", "large", "slim", "mini"])
def test_court_letters_change_just_the_cards_whose_letter_differs(letters, pack):
    for four in False, True:
        changed = {
            rank
            for rank in "A9TJQK"
            for card in [rank + "D"]
            if tobytes(face(card, pack, letters, four), "P")
            != tobytes(face(card, pack, "jqk", four), "P")
        }
        assert changed == ({*"JQK"} if letters == "vdr" else {*"JQ"})


def test_the_language_changes_at_once(cabinet):
    cabinet.click("start", "setup", "language")
    assert cabinet.top.button("accept").label == "Accepta"


@every_language
def test_every_sentence_for_the_help_line_fits_it(code):
    """Those that need a rare moment to be shown, such as each reason for refusing a move."""
    wrapped = {words for topic in topics().values() for words in topic.texts()}
    wrapped |= {" ".join(about(name).strategy.split()) for name in shipped()}
    translations = translate.translations(translate.read(code))
    for each in (each for each in translate.texts() if each.english not in wrapped):
        in_a_dialog = forms(each.english)[0].startswith("Erase all scores")
        for words in forms(translations.get(each, each.english)):
            assert in_a_dialog or text.width(words) <= HELP_LINE.width - 8, words
