"""Playing by ear."""

import re

import pytest

from engine.games import names
from hw.inputs import codes
from hw.rig import parts
from hw.sound import speech
from kiosk.i18n.languages import languages
from kiosk.screens.shared.wording import card_name
from kiosk.ui import sounds
from tests.helpers.playing import CORNER, PUBLIC, coin, win
from tests.helpers.records import win_of

SPEAKING = "[cabinet.setup]\nspeech = true\n"
CARD = re.compile(r"(?:Ace|Jack|Queen|King|\d+) of (?:clubs|diamonds|hearts|spades)")


def spoken(cabinet):
    return cabinet.settle()["spoken"]


def past_the_lesson(cabinet, game, deal):
    cabinet.model.setup.change(speech=True)
    cabinet.start(game, deal)
    for _ in range(3):
        cabinet.model.lessons.note_move(game)
    cabinet.start(game, deal)


def test_a_key_switches_it_on_and_the_screen_and_its_button_are_said_together(wired):
    keyboard = wired.plug(parts.KEYBOARD)
    assert wired.state["spoken"] is None
    keyboard.tap(codes.KEY_F5)
    assert re.match("Speech is on.*The main options.*Play Pyramid", spoken(wired))
    assert len(wired.speech) == 1
    keyboard.tap(codes.KEY_RIGHT)
    assert spoken(wired).startswith("Rush. Three minutes")
    wired.type("t")
    assert spoken(wired).startswith("The main options. Play Pyramid, Rush, Today, Games")
    keyboard.tap(codes.KEY_F5)
    assert (wired.state["spoken"], wired.speech[-1]) == (None, "Speech is off.")


@pytest.mark.parametrize(("seconds", "is_on"), [(1.4, False), (1.5, True), (1.9, True)])
def test_a_press_on_the_title_switches_it_on_if_it_ends_after_the_tone(cabinet, seconds, is_on):
    cabinet.configure(PUBLIC.format(""))
    cabinet.point(CORNER, "left")
    cabinet.pass_time(seconds)
    assert (sounds.GO in cabinet.sounds, cabinet.state["spoken"]) == (is_on, None)
    assert bool(cabinet.point(CORNER)["spoken"]) == is_on


def test_the_operators_longer_hold_asks_for_the_pin_and_says_nothing(cabinet):
    cabinet.configure(PUBLIC.format(""))
    cabinet.point(CORNER, "left")
    cabinet.pass_time(1.5)
    cabinet.pass_time(1.5)
    state = cabinet.point(CORNER)
    assert (state["screen"], state["spoken"]) == ("pin", None)


def test_in_public_it_goes_off_with_the_visit_and_at_home_it_survives_a_restart(cabinet):
    cabinet.key("speech")
    cabinet.restart()
    assert "Solitaire Cabinet" in spoken(cabinet)
    cabinet.key("speech")
    cabinet.configure(PUBLIC.format(""))
    cabinet.key("speech")
    assert spoken(cabinet)
    cabinet.pass_time(600)
    assert (cabinet.screen, cabinet.state["spoken"]) == ("attract", None)


def test_the_price_and_a_coin_are_spoken(cabinet):
    cabinet.configure(PUBLIC.format("[coins]\nper_game = 2") + SPEAKING)
    assert "2 credits a game" in spoken(cabinet)
    coin(cabinet)
    assert "Credits 1" in spoken(cabinet)


def test_a_move_a_card_turned_up_a_refusal_and_an_undo_are_spoken(cabinet):
    past_the_lesson(cabinet, "klondike", 4)
    cabinet.type("3")
    cabinet.type("1")
    assert "alternating colours" in spoken(cabinet)
    cabinet.type("5")
    assert spoken(cabinet) == "Picked up 7 of spades. It can go to Column 1."
    cabinet.type("1")
    turned = card_name(cabinet.piles["t5"][-1], cabinet.app.ui.translator)
    assert spoken(cabinet) == f"7 of spades to 8 of hearts. Column 5: {turned}, 3 face down"
    cabinet.type("u")
    assert spoken(cabinet).startswith("Taken back. 7 of spades to 8 of hearts")
    cabinet.type("14")
    assert spoken(cabinet).endswith("Column 1: empty")
    cabinet.type("m")
    assert "Ace of spades to foundation. Column 2 to Foundation" in spoken(cabinet)


def test_pyramid_is_won_by_the_keys_that_its_spoken_hints_name(cabinet):
    past_the_lesson(cabinet, "pyramid", win_of("pyramid")["deal"])
    cabinet.model.setup.change(movement=False)
    cabinet.type("hh")
    while cabinet.think()["screen"] == "table":
        places = re.findall(r"Card (\w)\b|(W)aste|(S)tock", cabinet.speech[-1].rsplit(". ")[-1])
        cabinet.type("".join(map("".join, places)) or "d")
        if cabinet.settle()["screen"] == "table":
            cabinet.type("h")
    assert spoken(cabinet).startswith("You won!")


@pytest.mark.parametrize("game", names())
def test_no_game_speaks_a_card_that_has_not_been_on_the_screen(cabinet, game):
    record, seen, _ = win_of(game), set(), cabinet.app.ui.translator
    cabinet.model.setup.change(speech=True, movement=False)
    cabinet.begin(record)
    for move in record["moves"][:4]:
        cabinet.type("tm")
        for target in cabinet.top.view.targets:
            cabinet.point(target.rect.center)
        seen |= {card_name(each.card, _) for each in cabinet.top.view.scene.cards if each.face_up}
        heard = {*CARD.findall(" ".join(cabinet.speech))}
        assert heard
        assert heard <= seen
        if cabinet.moves != record["moves"][: len(cabinet.moves)]:
            break
        cabinet.gesture(move)
        cabinet.settle()


def test_the_cards_buried_in_the_waste_are_not_read(cabinet):
    cabinet.model.setup.change(speech=True)
    cabinet.start("klondike", 4, ["turn"] * 6)
    cabinet.type("t")
    assert len(CARD.findall(spoken(cabinet).partition("Waste")[2])) == 3


def test_speech_stays_on_through_resuming_and_signing_in_and_is_not_handed_on(cabinet):
    cabinet.configure(PUBLIC.format(""))
    cabinet.model.players.enrol("Ann")
    cabinet.model.players.sign_out()
    cabinet.click(*["start"] * (cabinet.screen == "title"), "play", "stock")
    for speaks in True, False:
        cabinet.pass_time(600)
        cabinet.click("start")
        cabinet.model.setup.change(speech=speaks)
        cabinet.click("resume")
        assert bool(spoken(cabinet)) == speaks
    cabinet.key("speech")
    cabinet.click("menu", "player", "player-Ann")
    assert "Ann" in spoken(cabinet)


def test_a_key_chooses_what_a_finger_has_found(wired):
    wired.click("start")
    wired.key("speech")
    finger, keyboard = wired.plug(parts.TOUCHSCREEN), wired.plug(parts.KEYBOARD)
    finger.touch(*wired.middle("games"))
    finger.lift()
    keyboard.tap(codes.KEY_ENTER)
    assert wired.screen == "games"


def test_a_pins_digits_are_never_spoken(cabinet):
    cabinet.configure(PUBLIC.format("") + SPEAKING)
    cabinet.point(CORNER, "left")
    cabinet.pass_time(3)
    cabinet.point(CORNER)
    del cabinet.speech[:]
    cabinet.click("key-2", "key-5")
    cabinet.type("80")
    assert cabinet.speech[-1] == "Typed."
    assert not re.search(r"\d", " ".join(cabinet.speech))
    cabinet.click("accept")
    assert cabinet.in_service


def test_a_finger_explores_and_a_double_tap_chooses(wired):
    past_the_lesson(wired, "klondike", 4)
    finger = wired.plug(parts.TOUCHSCREEN)
    finger.touch(*wired.middle("t1"))
    assert spoken(wired) == "Column 1: 8 of hearts"
    finger.touch(*wired.middle("stock"))
    wired.pass_time(2)
    finger.lift()
    assert (spoken(wired), wired.moves) == ("Stock: 24 cards", [])
    wired.pass_time(1)
    for _ in range(2):
        finger.touch(*wired.middle("stock"))
        finger.lift()
        wired.pass_time(0.2)
    assert wired.moves == ["turn"]


def test_statistics_and_scores_are_read_as_sentences(cabinet):
    win(cabinet)
    cabinet.model.setup.change(speech=True)
    cabinet.click("menu", "statistics")
    assert "Played: 1. Won: 1. Win rate: 100%" in spoken(cabinet)
    cabinet.click("accept", "scores")
    assert re.fullmatch(r"Scores\. Elfer\. 1: 1:0\d", spoken(cabinet))


@pytest.mark.parametrize("code", languages())
def test_the_table_is_read_in_each_language(cabinet, code):
    cabinet.configure(SPEAKING + f'language = "{code}"')
    cabinet.start("klondike", 4)
    cabinet.type("t")
    assert card_name("8H", cabinet.app.ui.translator) in spoken(cabinet)


def test_setup_says_what_to_install(cabinet, monkeypatch):
    cabinet.click("start", "aids", "speech")
    assert speech.is_installed()
    assert not cabinet.top.announcement()
    monkeypatch.setenv("PATH", "")
    assert "espeak-ng" in cabinet.top.announcement()


def test_a_keyboard_hears_and_answers_the_question_under_a_name(wired):
    keyboard = wired.plug(parts.KEYBOARD)
    wired.model.setup.change(speech=True)
    win(wired)
    wired.click("name")
    wired.type("Eva")
    wired.mice.move(*wired.middle("forget"), stepped=True)
    keyboard.tap(codes.KEY_LEFT)
    assert spoken(wired) == "Remember you next time? Yes"
    keyboard.tap(codes.KEY_ENTER)
    keyboard.tap(codes.KEY_ENTER)
    assert wired.state["player"] == "Eva"


def test_a_rush_is_read_with_its_time(cabinet):
    cabinet.configure(SPEAKING)
    cabinet.click("start", "rush", "play")
    cabinet.settle()
    cabinet.type("t")
    assert re.match(r"\d:\d\d left", spoken(cabinet))
