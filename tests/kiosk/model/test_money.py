"""Coins of several values, tiers, and hours of free play."""

from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kiosk.i18n.money import money
from kiosk.i18n.translator import Translator
from kiosk.model.money.tariff import credits_for
from kiosk.model.play.outcomes import NeedsCredits, OutOfOrder, Started
from kiosk.settings.file import read
from kiosk.settings.hours import within

TIERS = "tiers = { 50 = 1, 100 = 3 }\n"
SWITCHES = '[coins]\ncurrency = "gbp"\nvalues = { coin = 20, coin2 = 50, coin3 = 100 }\n' + TIERS
TRAINS = "[coins]\ntrains = { 1 = 10, 2 = 20, 5 = 50, 10 = 100 }\n" + TIERS


def with_file(machine, text, faulty=False):
    (path := machine.folder / "cabinet.toml").write_text(text)
    file = read(path)
    assert bool(file.mistakes) == faulty
    return machine.restart(file)


def drop(machine, *switches):
    for switch in switches:
        machine.cabinet.insert_coin(switch)
    machine.pass_time(0)
    return machine.cabinet.credits.balance


def play(cabinet):
    return cabinet.dealer.start(cabinet.selection.shuffled(), confirmed=True)


def test_coins_add_up_to_the_better_tier_until_a_game_is_begun(machine):
    cabinet = with_file(machine, SWITCHES)
    assert play(cabinet) == NeedsCredits(1)
    assert [drop(machine, "coin2"), drop(machine, "coin2"), drop(machine, "coin2")] == [1, 3, 4]
    play(cabinet)
    assert drop(machine, "coin2") == 4


def test_odd_money_is_kept_through_a_game_and_a_power_cut(machine):
    cabinet = with_file(machine, SWITCHES)
    assert (drop(machine, "coin", "coin", "coin"), cabinet.credits.short_of) == (1, 40)
    play(cabinet)
    cabinet = machine.restart()
    assert (drop(machine, "coin", "coin"), cabinet.credits.short_of) == (1, 0)
    assert (cabinet.audits.record.lifetime["money"], cabinet.audits.record.currency) == (100, "GBP")


def test_a_switch_with_no_value_buys_nothing_and_is_counted(machine):
    cabinet = with_file(machine, SWITCHES)
    assert drop(machine, "coin4") == 0
    assert cabinet.audits.record.lifetime == {"pulses_expired": 1}


@pytest.mark.parametrize(
    ("pulses", "meters"),
    [
        (5, {"coins": 1, "coins/50": 1, "money": 50, "credits_bought": 1}),
        (10, {"coins": 1, "coins/100": 1, "money": 100, "credits_bought": 3}),
        (7, {"coins": 2, "coins/50": 1, "coins/20": 1, "money": 70, "credits_bought": 1}),
    ],
)
def test_a_slow_train_is_one_coin_and_two_that_ran_together_are_two(machine, pulses, meters):
    cabinet = with_file(machine, TRAINS)
    for _ in range(pulses):
        cabinet.insert_coin()
        machine.pass_time(0.2)
    for _ in range(2):
        machine.pass_time(0.2)
    assert cabinet.audits.record.lifetime == meters


def test_a_train_that_the_power_cut_short_counts_for_what_had_come(machine):
    with_file(machine, TRAINS)
    drop(machine, *["coin"] * 5)
    cabinet = machine.restart()
    for _ in range(3):
        machine.pass_time(0.4)
    assert cabinet.credits.balance == 1


def test_pulses_still_makes_one_coin_of_so_many_closures(machine):
    with_file(machine, "[coins]\npulses = 2\nvalues = { coin = 50 }\n" + TIERS)
    assert [drop(machine, "coin") for _ in range(4)] == [0, 1, 1, 3]


@pytest.mark.parametrize(
    ("right", "slip"),
    [
        (TIERS, ""),
        ("tiers", "teirs"),
        ("50 = 1", "0.50 = 1"),
        ("50 = 1", '"50p" = 1'),
        ("values", "value"),
        ("{ 50", "[ 50"),
    ],
)
def test_a_slip_in_the_money_gives_no_game_away(machine, right, slip):
    cabinet = with_file(machine, SWITCHES.replace(right, slip), faulty=True)
    drop(machine, "coin")
    assert play(cabinet) == OutOfOrder()
    with_file(machine, SWITCHES)
    cabinet = with_file(machine, SWITCHES.replace(right, slip), faulty=True)
    assert cabinet.operator.config.coins.tiers == {50: 1, 100: 3}
    assert (play(cabinet), drop(machine, "coin3")) == (NeedsCredits(1), 3)


def test_free_hours_take_no_credit_and_keep_a_coin_for_later(machine):
    cabinet = with_file(machine, SWITCHES + 'free_hours = ["mon 11:00-12:30"]')
    assert isinstance(play(cabinet), Started)
    assert drop(machine, "coin2") == 1
    machine.pass_time(1800)
    play(cabinet)
    assert play(cabinet) == NeedsCredits(1)


def test_a_cabinet_that_has_lost_the_time_has_no_free_hours(machine):
    play(with_file(machine, SWITCHES + 'free_hours = "0:00-24:00"'))
    assert play(machine.lose_the_date()) == NeedsCredits(1)


@pytest.mark.parametrize(
    ("hours", "day", "hour", "inside"),
    [
        ("Mon-Fri 17:00-19:00", 5, 17, True),
        ("Mon-Fri 17:00-19:00", 5, 19, False),
        ("Mon-Fri 17:00-19:00", 6, 18, False),
        ("FRI 23:00 - 2:00", 6, 1, True),
        ("Fri 23:00-02:00", 5, 1, False),
        ("Sat-Mon, Wed 10:00-11:00", 7, 10, True),
        ("Sat-Mon, Wed 10:00-11:00", 2, 10, False),
        ("10:00-10:00", 2, 10, False),
    ],
)
def test_hours(hours, day, hour, inside):
    assert within(hours, datetime(2027, 3, day, hour)) == inside  # the first was a Monday


@given(st.integers(0, 10**4), st.dictionaries(st.integers(1, 500), st.integers(1, 9), min_size=1))
def test_what_is_left_buys_nothing_more(paid, tiers):
    credits, left = credits_for(paid, tiers)
    assert left < min(tiers)
    assert credits_for(paid - left, tiers) == (credits, 0)


@pytest.mark.parametrize(
    ("amount", "currency", "language", "words"),
    [
        (50, "GBP", "en", "50p"),
        (100, "GBP", "en", "£1"),
        (150, "eur", "en", "€1.50"),
        (150, "EUR", "de", "1,50 €"),
        (100, "JPY", "en", "¥100"),
        (1000, "SEK", "en", "10 kr"),
        (205, "CHF", "de", "2,05 CHF"),
        (50, "", "en", "0.50"),
    ],
)
def test_money_in_words(amount, currency, language, words):
    assert money(amount, currency, Translator(language)) == words.replace(" ", "\xa0")
