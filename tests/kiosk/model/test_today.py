"""The calendar of days won, the streak, and a board that has lost the date."""

from datetime import date, timedelta

import pytest

from engine.games import CODED
from engine.moves import Move
from engine.solve import solve
from hw.computer import TimeSource
from kiosk.model.money.audits import plays_by_way
from kiosk.model.play.today import game_of, note_day_won
from tests.helpers.model import NOON, paid

DAY, FIRST = 86400, NOON.date()


def pretend_to_win(machine):
    """Begins today's deal, and marks it as won."""
    machine.pass_time(0)
    today = machine.cabinet.today
    machine.cabinet.dealer.start(today.way(today.day), confirmed=True)
    visit, calendar = machine.cabinet.visits.current, machine.cabinet.calendar
    note_day_won(visit, calendar, game_of(today.day), today.day, late=False)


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
    assert set(names) == set(CODED)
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
def test_a_board_that_has_lost_the_date_breaks_no_streak(machine, put_right_by):
    for machine.time in 0, DAY:
        pretend_to_win(machine)
    today = machine.lose_the_date().today
    machine.pass_time(3600)
    assert (today.day, today.way(FIRST), today.streak) == (None, None, 2)
    if put_right_by == "the operator":
        machine.cabinet.calendar.set(NOON + timedelta(5))
    else:
        machine.source, machine.wall_error = TimeSource.NETWORK, 4 * DAY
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
    cabinet = machine.lose_the_date()
    machine.wall_error = -5 * DAY
    play_out(cabinet.dealer.start(cabinet.selection.deal_of_the_day("elfer")).session)
    assert not cabinet.today.is_won(day)


def test_offering_a_game_again_breaks_no_streak_that_its_withdrawal_kept_safe(machine):
    pretend_to_win(machine)
    machine.cabinet.operator.set("cabinet", games=[game_of(FIRST + timedelta(2))])
    for _ in range(2):
        machine.pass_time(0)
        machine.pass_time(DAY)
    pretend_to_win(machine)
    machine.cabinet.operator.unset(["cabinet.games"])
    machine.pass_time(0)
    assert machine.restart().today.streak == 2
    machine.pass_time(2 * DAY)
    assert machine.cabinet.today.streak == 0


def test_withdrawing_a_game_mends_no_streak_that_was_broken_before(machine):
    pretend_to_win(machine)
    machine.pass_time(2 * DAY)
    pretend_to_win(machine)
    machine.cabinet.operator.set("cabinet", games=[game_of(FIRST)])
    machine.pass_time(0)
    assert machine.cabinet.today.streak == 1


def test_waiting_a_moment_for_a_time_server_each_morning_excuses_no_missed_day(machine):
    pretend_to_win(machine)
    for _ in range(2):
        machine.time += DAY
        machine.lose_the_date()
        machine.pass_time(30)
        machine.source, machine.wall_error = TimeSource.NETWORK, 0
        machine.pass_time(0)
    assert machine.cabinet.today.streak == 0
