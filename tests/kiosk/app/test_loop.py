"""How often the loop wakes and draws, on a clock that only its own sleeping turns."""

from contextlib import ExitStack

import pytest

from hw.reactor import Reactor
from kiosk.app.loop import Loop


@pytest.fixture
def spend(cabinet, monkeypatch):
    """Runs the loop for so many seconds. Each sleep ends when `woken_after` says."""
    monkeypatch.setattr(Reactor, "on_stop_signal", lambda *_: None)

    def spend(seconds, woken_after=lambda asked: asked):
        end, sleeps, frames = cabinet.time + seconds, [], []

        def wait(self, asked):
            sleeps.append(asked)
            cabinet.time += woken_after(asked) + 1e-6
            loop.app.running = cabinet.time < end

        monkeypatch.setattr(Reactor, "wait", wait)
        with ExitStack() as stack:
            loop = Loop(cabinet.model, cabinet, stack)
            cabinet.model.modes.enter(cabinet.model.modes.current)
            loop.draw = lambda: frames.append(cabinet.time)
            loop.run()
        return len(sleeps), len(frames)

    return spend


def test_at_an_idle_table_it_wakes_at_most_twice_a_second(cabinet, spend, monkeypatch):
    monkeypatch.setenv("WATCHDOG_USEC", "15000000")
    cabinet.start("klondike")
    cabinet.click("stock")
    cabinet.settle()
    wakings, _ = spend(30)
    assert 15 <= wakings <= 60


def test_a_thousand_reports_a_second_do_not_make_a_thousand_frames(spend):
    wakings, frames = spend(1, woken_after=lambda asked: min(asked, 0.001))
    assert wakings > 900
    assert 100 < frames < 130
