"""When the date is believed, and whose clock a correction belongs to."""

from datetime import datetime, timedelta
from io import StringIO

import pytest

from hw import computer
from hw.computer import TimeSource
from kiosk.model import transfer
from tests.helpers.model import BUILT, NOON, deal_of
from tests.helpers.records import win_of

YEAR, JUNE = 365 * 86400, datetime(2027, 6, 1, 9)


@pytest.mark.parametrize("source", [TimeSource.SYSTEM, TimeSource.BATTERY, TimeSource.NETWORK])
def test_a_clock_that_was_once_ahead_is_believed_as_soon_as_it_is_put_right(machine, source):
    machine.source, machine.wall_error = source, YEAR
    machine.restart().dealer.start(deal_of(win_of("elfer")))
    machine.pass_time(0)
    machine.wall_error = 0
    assert machine.restart().today.day == NOON.date()


def test_a_desktops_clock_is_believed_whatever_it_says(machine):
    machine.wall_error = -20 * YEAR
    assert machine.restart().calendar.known


def test_a_fresh_card_with_no_clock_does_not_know_the_date_even_after_the_build(machine):
    machine.source = TimeSource.NONE
    assert machine.restart().today.day is None


def test_the_operators_date_lasts_until_the_board_is_switched_off(machine):
    machine.lose_the_date().calendar.set(JUNE)
    assert machine.restart().today.day == JUNE.date()  # only the game has started again
    assert machine.lose_the_date().today.day is None


def test_a_date_before_the_image_was_built_is_not_known(machine):
    calendar = machine.lose_the_date().calendar
    calendar.set(BUILT - timedelta(1))
    assert not calendar.known


def test_a_correction_of_a_battery_clock_outlasts_a_power_cut(machine):
    machine.source = TimeSource.BATTERY
    machine.cabinet.calendar.set(JUNE)
    machine.boots += 1
    assert machine.restart().today.day == JUNE.date()


@pytest.mark.parametrize("source", [TimeSource.BATTERY, TimeSource.NETWORK])
def test_a_real_clock_takes_the_place_of_the_date_that_was_set_for_want_of_one(machine, source):
    calendar = machine.lose_the_date().calendar
    calendar.set(JUNE)
    machine.source, machine.wall_error = source, 0
    assert (calendar.now(), calendar.known) == (NOON, True)


def test_a_correction_that_the_network_has_ended_does_not_come_back_without_it(machine):
    machine.source = TimeSource.BATTERY
    machine.cabinet.calendar.set(JUNE)
    for machine.source in TimeSource.NETWORK, TimeSource.BATTERY:
        assert machine.restart().calendar.now() == NOON


def test_an_import_leaves_each_board_its_own_correction(machine, tmp_path_factory):
    other = machine.folder
    machine.cabinet.calendar.set(JUNE)
    machine.cabinet.close()
    machine.folder = tmp_path_factory.mktemp("new")
    transfer.restore(machine.folder, StringIO(transfer.export(other)))
    assert machine.restart().calendar.now() == NOON
    transfer.restore(other, StringIO(transfer.export(machine.folder)))
    machine.folder = other
    assert machine.restart().calendar.now() == JUNE


@pytest.mark.parametrize(
    ("image", "battery", "network", "source"),
    [
        (False, None, False, TimeSource.SYSTEM),
        (True, None, False, TimeSource.NONE),
        (True, -YEAR, False, TimeSource.NONE),
        (True, 60, False, TimeSource.BATTERY),
        (True, None, True, TimeSource.NETWORK),
    ],
)
def test_what_has_set_the_clock_is_read_from_the_system(
    tmp_path, monkeypatch, image, battery, network, source
):
    for name in "_VERSION", "_BATTERY_CLOCK", "_SYNCHRONISED":
        monkeypatch.setattr(computer, name, tmp_path / name)
    monkeypatch.setattr(computer, "_has_battery_time", computer._has_battery_time.__wrapped__)
    (tmp_path / "_VERSION").touch()
    if image:
        monkeypatch.setenv("CABINET_IMAGE", "1")
    if battery:
        (tmp_path / "_BATTERY_CLOCK").write_text(f"{int(computer.image_built()) + battery}\n")
    if network:
        (tmp_path / "_SYNCHRONISED").touch()
    assert computer.time_source() is source
