"""What the cabinet keeps for a player: a grade, a deal in each game, and settings."""

import pytest

from kiosk.model.play import deal_lists
from kiosk.model.play.outcomes import NeedsConfirmation, Started
from tests.helpers.model import deal_of, paid
from tests.helpers.playing import elfer_wins
from tests.helpers.records import win_of

ELFER, PYRAMID = win_of("elfer"), win_of("pyramid")


def next_grade(cabinet):
    """Deals Elfer as Play would, and makes a move."""
    way = cabinet.selection.shuffled(cabinet.selection.game("elfer"))
    session = cabinet.dealer.start(way, confirmed=True).session
    session.make(session.play.legal[0])
    return deal_lists.grade_of(session.game, session.play.deal)


def win_twice(machine):
    for _ in range(2):
        machine.cabinet.dealer.start(deal_of(ELFER), confirmed=True)
        machine.play(ELFER)


def test_deals_are_easy_at_first_harder_after_two_wins_and_easier_after_two_losses(machine):
    assert [next_grade(machine.cabinet) for _ in range(3)] == ["easy"] * 3
    for _ in range(3):
        win_twice(machine)
    cabinet = machine.restart()
    assert [next_grade(cabinet) for _ in range(5)] == ["hard", "hard", "medium", "medium", "easy"]


def test_the_next_player_at_a_public_cabinet_starts_easy(machine):
    cabinet = machine.restart(paid(0, public=True))
    win_twice(machine)
    machine.pass_time(600)
    assert next_grade(cabinet) == "easy"


def begin_both(machine):
    for record in PYRAMID, ELFER:
        assert isinstance(machine.cabinet.dealer.start(deal_of(record)), Started)
        machine.play(record, 2)


def test_each_game_keeps_its_own_deal_through_a_restart(machine):
    begin_both(machine)
    for record in PYRAMID, ELFER, PYRAMID:
        session = machine.restart().dealer.return_to(record["game"]).session
        assert [*map(str, session.play.moves)] == record["moves"][:2]
        assert machine.cabinet.statistics.of(session.game).played == 0
    assert machine.restart().open_games.current.game.name == "pyramid"


def test_a_deal_that_waits_is_given_up_only_when_that_is_confirmed(machine):
    begin_both(machine)
    cabinet = machine.cabinet
    assert cabinet.dealer.start(deal_of(PYRAMID)) == NeedsConfirmation("pyramid", 0)
    session = cabinet.dealer.start(deal_of(PYRAMID), confirmed=True).session
    assert (cabinet.statistics.of(session.game).played, session.play.moves) == (1, [])
    assert [*map(cabinet.dealer.is_waiting, ["pyramid", "elfer"])] == [False, True]


def test_a_newcomer_neither_inherits_nor_gives_up_a_strangers_game(machine):
    for leave in lambda: machine.pass_time(600), machine.restart:
        machine.restart(paid(public=True))
        machine.pass_time(600)
        machine.insert(3)
        begin_both(machine)
        leave()
        assert isinstance(machine.cabinet.dealer.start(deal_of(ELFER)), Started)
    machine.pass_time(600)
    assert not machine.cabinet.dealer.is_waiting("pyramid")


def test_a_resumed_game_gets_its_players_settings_back(machine):
    cabinet = machine.restart(paid(0, public=True))
    cabinet.dealer.start(deal_of(ELFER))
    cabinet.setup.change(large=True, language="de", name="Ann")
    machine.pass_time(600)
    cabinet = machine.restart()
    assert not cabinet.setup.settings.large
    cabinet.dealer.resume()
    settings = cabinet.setup.settings
    assert (settings.large, settings.language, settings.name) == (True, "de", "")


def test_a_paid_game_that_was_left_waits_like_any_other(machine):
    cabinet = machine.restart(paid())
    machine.insert(2)
    begin_both(machine)
    cabinet.dealer.leave()
    assert isinstance(cabinet.dealer.return_to("pyramid"), Started)
    assert cabinet.dealer.is_waiting("elfer")


@pytest.mark.parametrize("finishes", [False, True])
def test_whoever_resumes_in_public_gets_the_deals_that_wait_too(machine, finishes):
    machine.restart(paid(public=True))
    machine.insert(2)
    begin_both(machine)
    machine.play(ELFER, None if finishes else 0)
    machine.pass_time(600)
    cabinet = machine.restart()
    assert not cabinet.open_games.current.may_be_own
    cabinet.dealer.resume()
    assert len(cabinet.dealer.return_to("pyramid").session.play.moves) == 2


def test_dropping_the_game_in_attract_mode_drops_those_that_wait(machine):
    cabinet = machine.restart(paid(0, attract_after=30, keep_game=60))
    begin_both(machine)
    for _ in range(2):
        machine.pass_time(100)
    assert (cabinet.open_games.current, cabinet.dealer.is_waiting("pyramid")) == (None, False)


def test_erased_statistics_do_not_come_back_with_a_game_that_waited(machine):
    cabinet = machine.restart(paid())
    machine.insert(4)
    for _ in range(2):
        cabinet.dealer.start(deal_of(PYRAMID), confirmed=True)
        machine.play(PYRAMID, 2)
        cabinet.dealer.leave()
    cabinet.dealer.start(deal_of(ELFER))
    cabinet = machine.restart()
    cabinet.statistics.erase()
    session = cabinet.dealer.return_to("pyramid").session
    machine.play(PYRAMID)
    assert cabinet.statistics.of(session.game).played == 1


def test_a_score_can_still_be_signed_after_going_back_to_another_game(machine):
    begin_both(machine)
    machine.play(ELFER)
    machine.cabinet.dealer.return_to("pyramid")
    assert machine.cabinet.open_games.scorer.game.name == "elfer"


def test_the_best_of_the_day_need_not_be_in_the_top_five(machine):
    cabinet = machine.cabinet
    for record, seconds in zip(elfer_wins(8), [10] * 5 + [86400, 50, 70], strict=True):
        session = cabinet.dealer.start(deal_of(record)).session
        machine.pass_time(seconds)
        machine.play(record)
    assert cabinet.scores.best_today(session.game).seconds == 50
