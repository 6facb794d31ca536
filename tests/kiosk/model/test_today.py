"""The calendar of days won, the streak, and a board that has lost the date."""

from datetime import date, timedelta

import pytest

from engine.games import GAMES
from engine.moves import Move
from engine.solve import solve
from kiosk.model.events import DayWon
from kiosk.model.money.audits import plays_by_way
from kiosk.model.play.today import game_of
from tests.helpers.model import NOON, paid

DAY, FIRST = 86400, NOON.date()


def pretend_to_win(machine):
    """Begins today's deal, and announces its win."""
    today = machine.cabinet.today
    machine.cabinet.dealer.start(today.way(today.day), confirmed=True)
    machine.cabinet.events.announce(DayWon(game_of(today.day), today.day, late=False))


def go_to_a_day_of(machine, game):
    while game_of(machine.cabinet.today.day) != game:
        machine.time += DAY
    return machine.cabinet.today.day


def play_out(session):
    for move in solve(session.game, session.play.position, lambda: False).solution:
        if session.unfinished:
            session.make(move)


def test_each_of_the_first_thirteen_games_has_its_day_and_the_order_never_changes():
    names = [game_of(date(2027, 1, 1) + timedelta(days)) for days in range(13)]
    assert set(names) == {game.name for game in GAMES[:13]}
    assert names[:3] == ["calculation", "tidyup", "shift"]


def test_a_deal_begun_on_its_day_counts_for_the_streak_even_if_won_after_midnight(machine):
    cabinet, day = machine.cabinet, go_to_a_day_of(machine, "elfer")
    session = cabinet.dealer.start(cabinet.selection.deal_of_the_day("elfer")).session
    assert session.play.deal == cabinet.today.way(day).deal(None).deal
    machine.time += DAY
    play_out(session)
    assert (cabinet.today.is_won_on_the_day(day), cabinet.today.streak) == (True, 1)
    assert plays_by_way(cabinet.audits.record.lifetime)["daily"] == 1


def test_an_earlier_day_fills_the_calendar_but_not_the_streak(machine):
    cabinet, day = machine.cabinet, go_to_a_day_of(machine, "elfer")
    machine.time += DAY
    play_out(cabinet.dealer.start(cabinet.today.way(day)).session)
    assert (cabinet.today.is_won(day), cabinet.today.streak) == (True, 0)
    assert cabinet.today.way(day + timedelta(2)) is None


@pytest.mark.parametrize("how", ["cheat", "another game"])
def test_what_does_not_win_the_day(machine, how):
    cabinet = machine.cabinet
    day = go_to_a_day_of(machine, "elfer" if how == "cheat" else "towers")
    session = cabinet.dealer.start(cabinet.selection.deal_of_the_day("elfer")).session
    if how == "cheat":
        session.make(Move("cheat", ("t1", "t2")))
        session.make(Move("cheat", ("t1", "t2")))
    play_out(session)
    assert (session.status, cabinet.today.is_won(day)) == ("won", False)


def test_a_streak_runs_across_months_and_ends_once_a_whole_day_is_missed(machine):
    for _ in range(40):
        pretend_to_win(machine)
        machine.time += DAY
    assert machine.restart().today.streak == 40
    machine.time += DAY
    assert machine.cabinet.today.streak == 0


def test_a_day_whose_game_is_not_offered_breaks_no_streak(machine):
    machine.restart(paid(0, games=("elfer",)))
    for _ in range(2):
        go_to_a_day_of(machine, "elfer")
        pretend_to_win(machine)
        machine.time += DAY
    assert machine.cabinet.today.streak == 2


@pytest.mark.parametrize("put_right_by", ["the operator", "a time server"])
def test_a_clock_that_starts_in_the_past_breaks_no_streak(machine, put_right_by):
    for machine.time in 0, DAY:
        pretend_to_win(machine)
    machine.wall_error = -DAY - 60
    today = machine.restart().today
    machine.time += 3600
    assert (today.day, today.way(FIRST), today.streak) == (None, None, 2)
    if put_right_by == "the operator":
        machine.cabinet.calendar.set(NOON + timedelta(5))
    else:
        machine.wall_error = 4 * DAY
    assert (today.day, today.streak) == (FIRST + timedelta(5), 2)
    pretend_to_win(machine)
    assert machine.restart().today.streak == 3
    machine.time += 2 * DAY
    assert machine.cabinet.today.streak == 0


def test_a_deal_that_is_left_for_days_does_not_mend_the_streak(machine):
    cabinet, day = machine.cabinet, go_to_a_day_of(machine, "elfer")
    session = cabinet.dealer.start(cabinet.today.way(day)).session
    machine.time += 2 * DAY
    play_out(session)
    assert (cabinet.today.is_won(day), cabinet.today.is_won_on_the_day(day)) == (True, False)


def test_a_clock_that_is_behind_wins_no_earlier_day(machine):
    day = go_to_a_day_of(machine, "elfer")
    machine.time += 5 * DAY
    pretend_to_win(machine)
    machine.wall_error = -5 * DAY
    cabinet = machine.restart()
    play_out(cabinet.dealer.start(cabinet.selection.deal_of_the_day("elfer")).session)
    assert not cabinet.today.is_won(day)
