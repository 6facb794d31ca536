"""A stick can reach everything."""

import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pygame import Rect

from hw.inputs.stepping import step, unreachable
from hw.rig import parts
from kiosk.service import machine
from tests.drivers import WINS, variant_name

GRID = [Rect(x, y, 50, 20) for y in (0, 30, 60) for x in (0, 200, 400)]
PATIENCE = 500  # clicks with no new button before a walk ends


def test_a_stick_keeps_to_its_row_and_column_and_stops_at_the_edge():
    ends = [step(GRID, GRID[4].center, way) for way in ("left", "right", "up", "down")]
    assert ends == [GRID[index].center for index in (3, 5, 1, 7)]
    assert step(GRID, GRID[5].center, "right") == GRID[5].center


def test_from_between_the_stops_it_goes_the_way_it_is_pushed_or_else_to_the_nearest():
    assert step(GRID, (120, 40), "right") == GRID[4].center
    assert step(GRID, (600, 70), "right") == GRID[8].center


def test_the_check_finds_a_stop_whose_middle_is_covered():
    hidden = Rect(10, 10, 20, 20)
    assert unreachable([hidden, Rect(0, 0, 100, 100)]) == [hidden]


@settings(max_examples=150)
@given(
    st.lists(st.builds(Rect, *[st.integers(0, 300)] * 2, *[st.integers(1, 90)] * 2), max_size=25)
)
def test_any_stops_whose_middles_are_free_can_be_reached(rects):
    free = [
        r for n, r in enumerate(rects) if not any(o.collidepoint(r.center) for o in rects[n + 1 :])
    ]
    assert not unreachable(free)


class Survey:
    def __init__(self, app):
        self.app, self.names, self._checked = app, set(), set()

    def check(self):
        stops = self.app.screen.stops()
        self.names.add(self.app.screen.name)
        if (layout := tuple(tuple(each.rect) for each in stops)) not in self._checked:
            self._checked.add(layout)
            missed = unreachable([each.rect for each in stops])
            assert stops, self.app.screen.name
            assert not [each.id for each in stops if each.rect in missed], self.app.screen.name


def walk(cabinet, survey, home):
    """Always clicks the button that it has used least, which in the end finds them all."""
    app, used, stale = cabinet.app, Counter(), 0
    while stale < PATIENCE:
        survey.check()
        screen = app.screen
        live = {button.id for button in screen.buttons()}
        choices = [each for each in screen.targets() if each.id in live] or screen.targets()[:1]
        choice = min([*choices, None], key=lambda each: used[screen.name, each and each.id])
        stale = stale + 1 if used[screen.name, choice and choice.id] else 0
        used[screen.name, choice and choice.id] += 1
        cabinet.mice.move(*choice.rect.center if choice else (0, 0))
        cabinet.mice.hold(None, ["left" if choice else "right"])
        cabinet.mice.hold(None, [])
        home()


@pytest.fixture
def survey(wired, monkeypatch):
    monkeypatch.setattr(machine, "power", lambda action: None)
    random.seed(1)
    wired.app.change_settings(movement=False)
    wired.plug(parts.TOUCHSCREEN)
    wired.plug(parts.ENCODER)
    return Survey(wired.app)


def test_every_screen_that_buttons_lead_to_from_the_title(wired, survey):
    walk(wired, survey, home=lambda: None)
    expected = "title menu games table setup statistics scores help calibration mapping"
    assert survey.names >= set(expected.split())


def test_every_screen_of_the_service_menu(wired, survey):
    walk(wired, survey, home=lambda: wired.app.in_service or wired.key("service"))
    assert survey.names >= {"service", "switches", "picture", "audits", "system"}


@pytest.mark.parametrize("record", WINS, ids=variant_name)
def test_every_table_on_the_way_to_a_win_with_and_without_a_card_in_hand(wired, record):
    survey, point = Survey(wired.app), wired.point

    def checked(*arguments):
        survey.check()
        return point(*arguments)

    wired.point = checked
    wired.begin(record)
    wired.win(record)
    survey.check()
    assert survey.names >= {"table"}
