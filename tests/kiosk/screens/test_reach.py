"""A stick can reach everything on every screen."""

from collections import Counter

import pytest

from hw import computer
from hw.rig import parts
from tests.helpers.reach import unreachable
from tests.helpers.records import SOME_WINS, WINS, variant_name

PATIENCE = 500  # clicks with no new button before a walk ends


class Survey:
    def __init__(self, app):
        self.app, self.names, self._checked = app, set(), set()

    def check(self):
        stops = self.app.navigator.top.stops()
        self.names.add(self.app.navigator.top.name)
        if (layout := tuple(tuple(each.rect) for each in stops)) not in self._checked:
            self._checked.add(layout)
            missed = unreachable([each.rect for each in stops])
            assert stops, self.app.navigator.top.name
            assert not [each.id for each in stops if each.rect in missed], (
                self.app.navigator.top.name
            )


def walk(cabinet, survey, home):
    """Always clicks the button that it has used least, which in the end finds them all."""
    app, used, stale = cabinet.app, Counter(), 0
    while stale < PATIENCE:
        survey.check()
        screen = app.navigator.top
        live = {button.id for button in screen.buttons()}
        choices = [each for each in screen.targets() if each.id in live] or screen.targets()[:1]
        choice = min([*choices, None], key=lambda each: used[screen.name, each and each.id])
        stale = stale + 1 if used[screen.name, choice and choice.id] else 0
        used[screen.name, choice and choice.id] += 1
        cabinet.mice.move(*choice.rect.center if choice else (0, 0))
        cabinet.mice.hold(None, ["left" if choice else "right"])
        cabinet.mice.hold(None, [])
        cabinet.time += 1  # or a Rush would never be counted in
        home()


@pytest.fixture
def survey(wired, monkeypatch):
    monkeypatch.setattr(computer, "power", lambda action: None)
    wired.model.setup.change(movement=False)
    wired.plug(parts.TOUCHSCREEN)
    wired.plug(parts.ENCODER)
    return Survey(wired.app)


def test_every_screen_that_buttons_lead_to_from_the_title(wired, survey):
    walk(wired, survey, home=lambda: None)
    expected = "title menu games table setup statistics scores help calibration mapping"
    assert survey.names >= set(expected.split())


def test_every_screen_of_the_service_menu(wired, survey):
    walk(wired, survey, home=lambda: wired.in_service or wired.key("service"))
    assert survey.names >= {"service", "switches", "picture", "audits", "system"}


@pytest.mark.parametrize("record", WINS, ids=variant_name)
def test_every_table_on_the_way_to_a_win_with_and_without_a_card_in_hand(wired, record):
    survey, point = Survey(wired.app), wired.point

    def checked(*arguments):
        survey.check()
        return point(*arguments)

    wired.point = checked
    wired.begin(record)
    if record in SOME_WINS:
        wired.win(record)
    else:  # its table is of a kind that another game has taken to the end
        for move in record["moves"][:20]:
            wired.gesture(move)
    survey.check()
    assert survey.names >= {"table"}
