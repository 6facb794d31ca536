"""No coin is lost, and no button but a coin switch gives credit."""

import os
import signal
import sys
from pathlib import Path

import pytest

from hw.inputs import codes as c
from hw.inputs.coins import TELLING
from hw.inputs.panel import SILENCE
from hw.rig import parts
from kiosk.rig.gestures import until
from tests.helpers.playing import coin

PRICE, PIN = "[coins]\nper_game = 1\n", '[service]\npin = "2580"\n'


def credits(wired):
    return coin(wired, 0)


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_pulses_that_are_sent_while_the_process_is_stopped_all_count(launch, panel, tmp_path):
    (tmp_path / "cabinet.toml").write_text(PRICE)
    cabinet = launch("--config", tmp_path / "cabinet.toml", "--panel", panel.path)
    panel.tap("coin")
    cabinet.wait(lambda state: state["credits"] == 1)
    os.kill(cabinet.process.pid, signal.SIGSTOP)
    until(lambda: ") T " in Path(f"/proc/{cabinet.process.pid}/stat").read_text())
    for _ in range(200):
        panel.tap("coin")
    panel.tap("start")
    os.kill(cabinet.process.pid, signal.SIGCONT)
    cabinet.wait(lambda state: state["screen"] == "menu")
    until(lambda: cabinet.state["credits"] == 201, seconds=30)


def test_a_stall_in_the_middle_of_a_pulse_is_not_taken_for_silence(wired, panel):
    wired.configure(PRICE)
    line = wired.line(panel)
    line.held("coin")
    wired.pass_time(3 * SILENCE)
    line.send(b"HELD\nHELD coin\nHELD\nHELD coin\nHELD\n")
    assert credits(wired) == 3


def test_lines_that_are_seen_to_come_within_the_bounce_time_are_one_closure(wired, panel):
    wired.configure(PRICE)
    line = wired.line(panel)
    for held in ["coin"], [], ["coin"], []:
        line.held(*held)
        wired.pass_time(0.001)
    assert credits(wired) == 1


def test_coins_are_invited_only_once_they_would_count(wired, panel):
    def invitation():
        return wired.top.coin_slot.invitation()

    wired.configure(PRICE)
    line = wired.line(panel)
    assert invitation() == "One moment"
    line.held()
    assert invitation() == "Insert coin"
    line.unplug()
    wired.pass_time(20)
    assert invitation() == "No coin switch is connected"
    wired.plug(parts.ENCODER)
    assert invitation() == "Insert coin"


def test_a_switch_that_is_closed_through_a_quick_restart_counts_once(wired, panel):
    wired.configure(PRICE)
    wired.line(panel).held("coin")
    wired.restart()
    panel.sent = 0
    line = wired.line(panel)
    line.held("coin")
    assert credits(wired) == 1
    line.send(b"HELD\nHELD coin\n")
    assert credits(wired) == 2


@pytest.mark.parametrize("still_closed", [False, True])
def test_so_does_an_encoders_and_if_it_has_opened_the_next_coin_counts(wired, still_closed):
    wired.configure(PRICE)
    wired.plug(parts.ENCODER).key(c.BTN_BASE3, True)
    wired.restart()
    encoder = wired.plug(parts.ENCODER)
    wired.pass_time(0 if still_closed else TELLING)
    encoder.key(c.BTN_BASE3, True)
    assert credits(wired) == 2 - still_closed


@pytest.mark.parametrize(("timeout", "meters"), [(0, (1, None)), (2, (0, 2))])
def test_left_over_pulses_expire_only_if_that_is_set_and_are_audited(cabinet, timeout, meters):
    cabinet.configure(f"{PRICE}pulses = 3\npulse_timeout = {timeout}")
    coin(cabinet, 2)
    for _ in range(6):
        cabinet.pass_time(0.5)
    assert (coin(cabinet), cabinet.export()["audits"]["lifetime"].get("pulses_expired")) == meters


def test_a_stall_in_a_train_does_not_expire_it(cabinet):
    cabinet.configure(f"{PRICE}pulses = 3\npulse_timeout = 1")
    coin(cabinet)
    cabinet.pass_time(10)
    assert coin(cabinet, 2) == 1


def test_lowering_the_pulses_invents_no_coins(cabinet):
    cabinet.configure(f"{PRICE}pulses = 10")
    coin(cabinet, 9)
    cabinet.model.operator.set("coins", pulses=1)
    assert coin(cabinet) == 1


def rule(text):
    return f'[[device]]\nname = "Rig"\n{text}\n'


@pytest.mark.parametrize(
    ("config", "part", "coins", "screen"),
    [
        ("", parts.GAMEPAD, 1, "title"),
        (PRICE, parts.GAMEPAD, 0, "title"),
        (PIN, parts.GAMEPAD, 0, "title"),
        (PIN + rule("buttons = { coin = 314, service = 316 }"), parts.GAMEPAD, 1, "service"),
        ("", parts.ENCODER, 1, "service"),
        (PRICE, parts.ENCODER, 1, "service"),
        (PIN, parts.ENCODER, 1, "pin"),
        (PIN + rule('kind = "encoder"'), parts.ENCODER, 1, "service"),
        (PIN + rule("buttons = { service = 299 }"), parts.ENCODER, 1, "service"),
        (PIN + rule('kind = "pad"'), parts.ENCODER, 0, "title"),
    ],
)
def test_what_a_pads_coin_and_service_buttons_do(wired, config, part, coins, screen):
    wired.configure(config)
    device = wired.plug(part)
    for code in {c.BTN_SELECT, c.BTN_BASE3, c.BTN_MODE, c.BTN_BASE6} & part.keys:
        device.tap(code)
    assert (wired.model.audits.record.lifetime.get("coins", 0), wired.screen) == (coins, screen)


def test_a_price_that_is_set_in_the_menu_disarms_a_gamepad_that_is_plugged_in(wired):
    pad = wired.plug(parts.GAMEPAD)
    wired.model.operator.set("coins", per_game=1)
    pad.tap(c.BTN_SELECT)
    assert credits(wired) == 0


def test_a_pin_that_a_mistake_hides_keeps_such_a_service_button_shut(wired):
    wired.configure("[service]\npin = 25 80", faulty=True)
    wired.plug(parts.ENCODER).tap(c.BTN_BASE6)
    wired.type("2580\n")
    assert wired.screen == "pin"
