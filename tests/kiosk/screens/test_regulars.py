"""Points, Rush, Today and players, as they are met on the screen."""

import pytest

from hw.rig import parts
from hw.sound.tunes import hertz
from kiosk.model.scores.rush import RushScore
from kiosk.ui import sounds
from tests.helpers.model import NOON
from tests.helpers.playing import PUBLIC, elfer_wins, keep_name, scores, win, win_deal
from tests.helpers.records import win_of
from tests.helpers.wired import Finger, PadHand


def test_points_rise_from_their_card_with_a_climbing_note(cabinet):
    assert cabinet.state["points"] is None
    record = win_of("elfer")
    cabinet.begin(record)
    for move in record["moves"][:2]:
        card = cabinet.middle(move.split()[-1])
        cabinet.gesture(move)
    assert cabinet.state["points"] == cabinet.session.play.points > 0
    notes = [
        hertz(tune.voices[0].notes.split()[0])
        for tune in cabinet.sounds
        if tune in map(sounds.climbing, (1, 2))
    ]
    assert notes[0] < notes[1]
    *_, (image, at) = cabinet.top.rising.sprites()
    assert image.get_rect(topleft=at).collidepoint(card)
    cabinet.pass_time(0.5)
    assert [*cabinet.top.rising.sprites()][-1][1][1] < at[1]
    cabinet.pass_time(0.5)
    assert not [*cabinet.top.rising.sprites()]


def test_a_rush_has_no_aids_no_dialog_between_deals_and_counts_its_last_seconds_aloud(cabinet):
    cabinet.click("start", "rush", "elfer", "play")
    assert not {"undo", "hint", "show", "cheat", "deal"} & set(cabinet.targets)
    cabinet.key("hint")
    win_deal(cabinet)
    state = cabinet.state
    assert (state["screen"], state["rush"]["deals"], state["points"]) == ("table", 2, 0)
    assert state["rush"]["points"] > 1000
    cabinet.sounds.clear()
    while cabinet.state["rush"]:
        cabinet.pass_time(max(cabinet.app.due - cabinet.time, 0.001))
    assert (cabinet.screen, cabinet.sounds.count(sounds.TICK)) == ("result", 10)


def test_in_public_a_rush_has_two_pauses_and_no_other_way_to_stop_its_clock(cabinet):
    cabinet.configure(PUBLIC.format(""))
    cabinet.click("start", "rush", "play")
    for _ in range(2):
        cabinet.click("pause")
        cabinet.pass_time(30)
        cabinet.click("resume")
    assert cabinet.state["rush"]["seconds"] == 180
    for name in "pause", "help", "menu", "back", "start", "new", "undo", "unlock":
        cabinet.key(name)
        assert cabinet.screen == "table", name
    cabinet.click((2, 2), button="right")
    cabinet.pass_time(30)
    assert (cabinet.screen, cabinet.state["rush"]["seconds"]) == ("table", 150)


@pytest.mark.parametrize(("hand", "part"), [(Finger, parts.TOUCHSCREEN), (PadHand, parts.GAMEPAD)])
def test_a_kept_name_is_two_taps_from_the_main_options(wired, hand, part):
    win(wired)
    wired.settle()
    keep_name(wired, "Ann")
    assert (wired.screen, wired.state["player"]) == ("won", "Ann")
    wired.click("menu", "player", "sign-out")
    assert wired.state["player"] is None
    wired.hand = hand(wired, wired.plug(part))
    for target in "player", "player-Ann":
        wired.pass_time(1)
        wired.click(target)
    assert (wired.screen, wired.state["player"]) == ("menu", "Ann")


def test_a_pin_guards_signing_in_and_the_name_on_a_score(cabinet):
    first, second = elfer_wins(2)
    cabinet.configure(PUBLIC.format(""))
    win(cabinet, first, 1)
    keep_name(cabinet, "Ann")
    cabinet.click("menu", "player", "pin")
    cabinet.type("1234\n1234\n")
    cabinet.pass_time(60)
    win(cabinet, second, 2)
    cabinet.click("name")
    cabinet.type("ann\n9999\n")
    cabinet.click("cancel")
    assert scores(cabinet, "name") == [("Ann",), ("",)]
    cabinet.click("menu", "player", "player-Ann")
    cabinet.type("1234\n")
    assert cabinet.state["player"] is None  # the wait after the wrong one
    cabinet.pass_time(2)
    cabinet.click("accept")
    assert cabinet.state["player"] == "Ann"


def test_one_of_500_is_found_by_some_letters_and_the_next_is_told_of_the_limit(cabinet):
    for number in range(500):
        cabinet.model.players.enrol(f"Name {number}")
        cabinet.model.roster.note_play()
        cabinet.model.players.sign_out()
    cabinet.click("start", "player", "new-player")
    cabinet.type("Eve\n")
    assert "500 players" in cabinet.top.announcement()
    cabinet.click("cancel", "find")
    cabinet.type("499\n")
    cabinet.click("player-Name 499")
    assert cabinet.state["player"] == "Name 499"


def test_the_operator_renames_blocks_and_deletes(cabinet):
    cabinet.model.roster.add("Rudy")
    cabinet.model.rush_scores.enter("astra", RushScore("Rudy", 90, 1, 0, NOON.date()))
    cabinet.key("service")
    cabinet.click("players", "blocked", "add")
    cabinet.type("rud\n")
    cabinet.click("back", "player-Rudy", "rename")
    cabinet.type("Trudy\n")
    assert "not allowed" in cabinet.top.announcement()
    cabinet.type("\b" * 5 + "Ron\n")
    cabinet.click("player-Ron", "delete", "accept", "rush-scores")
    assert cabinet.top.button("row1").label.startswith("Ron")
    cabinet.click("row1", "accept")
    assert (cabinet.export()["players"], cabinet.model.rush_scores.rows("astra")) == ([], [])


def test_switched_off_they_are_not_on_the_screen(cabinet):
    cabinet.model.roster.add("Ann")
    cabinet.configure("[cabinet]\nrush = false\nplayers = false")
    win(cabinet)
    cabinet.click("name")
    assert "keep" not in cabinet.targets
    cabinet.click("cancel", "menu")
    assert {"play", "today", "rush", "player"} & set(cabinet.targets) == {"play", "today"}


def test_today_goes_back_to_its_deal_that_is_under_way(cabinet):
    cabinet.click("start", "today", "play")
    cabinet.gesture(str(cabinet.session.play.legal[0]))
    record = cabinet.state["record"]
    cabinet.click("menu", "rush", "play", "pause", "menu", "today", "play", "accept")
    assert cabinet.state["record"] == record


def test_in_public_only_the_visit_that_made_a_name_or_the_operator_gives_it_a_pin(cabinet):
    cabinet.configure(PUBLIC.format(""))
    win(cabinet, seconds=10)
    keep_name(cabinet, "Ann")
    assert "set a PIN" in cabinet.app.ui.notice.words
    cabinet.click("menu", "player")
    assert "pin" in cabinet.targets
    cabinet.pass_time(60)
    cabinet.click("start", "player", "player-Ann", "player")
    assert (cabinet.state["player"], "pin" in cabinet.targets) == ("Ann", False)
    cabinet.click("sign-out")
    cabinet.key("service")
    cabinet.click("players", "player-Ann", "pin")
    cabinet.type("1234\n1234\n")
    cabinet.click("back", "accept", "player", "player-Ann")
    cabinet.type("1234\n")
    cabinet.click("player", "pin")
    cabinet.type("1234\n5678\n5678\n")
    roster = cabinet.model.roster
    assert roster.check(roster.named("Ann"), "5678")


def test_the_operator_deletes_many_players_at_once(cabinet):
    for number in range(40):
        cabinet.model.players.enrol(f"Name {number}")
        if number < 3:
            cabinet.start("astra")
        cabinet.model.players.sign_out()
    cabinet.key("service")
    cabinet.click("players", "delete-many", "unused", "player-Name 39", "delete", "accept")
    names = [player["name"] for player in cabinet.export()["players"]]
    assert names == ["Name 39", "Name 2", "Name 1", "Name 0"]
    cabinet.click("delete-many", "all", "delete", "accept")
    assert (cabinet.screen, cabinet.export()["players"]) == ("players", [])
