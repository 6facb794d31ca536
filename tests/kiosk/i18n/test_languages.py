"""Every text is translated, and the language is chosen rightly."""

import re

import pytest

from kiosk.i18n.languages import languages
from kiosk.i18n.translator import Translator
from kiosk.screens.help.topics import topics
from kiosk.ui.ega import text
from kiosk.ui.ega.sheet import has_picture
from kiosk.ui.measures import HELP_LINE
from tools import translate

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


def test_german_is_among_the_languages():
    assert "de" in languages()


@every_translation
def test_nothing_is_left_untranslated(code):
    catalog = translate.read(code)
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
    [("de_AT.UTF-8", "Hilfe"), ("fr_FR:de", "Hilfe"), ("ja_JP", "Help"), ("C", "Help")],
)
def test_the_language_is_the_systems_or_else_english(cabinet, monkeypatch, system, label):
    monkeypatch.setenv("LANGUAGE", system)
    cabinet.restart()
    cabinet.click("start")
    assert cabinet.top.button("help").label == label


def test_the_language_changes_at_once(cabinet):
    cabinet.click("start", "setup", "language")
    assert cabinet.top.button("accept").label == "Übernehmen"


@every_language
def test_every_sentence_for_the_help_line_fits_it(code):
    """Those that need a rare moment to be shown, such as each reason for refusing a move."""
    wrapped = {words for topic in topics().values() for words in topic.texts()}
    translations = translate.translations(translate.read(code))
    for each in (each for each in translate.texts() if each.english not in wrapped):
        in_a_dialog = forms(each.english)[0].startswith("Erase all scores")
        for words in forms(translations.get(each, each.english)):
            assert in_a_dialog or text.width(words) <= HELP_LINE.width - 8, words
