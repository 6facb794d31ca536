"""Joins the application to its input devices, lamps and speaker, and to the control socket."""

from collections.abc import Callable
from typing import Any

import pygame

from hw.events import Event, Named
from hw.faults import Fault
from hw.inputs.host import Host, RawListener
from hw.inputs.hub import Hub
from hw.inputs.profile import Profile
from hw.mice import Mice
from hw.outputs.bank import Outputs
from hw.sound.speaker import Speaker
from hw.timers import Timers
from kiosk.app.application import Application
from kiosk.app.lamps import Lamps
from kiosk.model.machine.faults import device_fault
from kiosk.model.machine.modes import Mode


def connect_devices(app: Application, mice: Mice, emit: Callable[[Event], None]) -> Hub:
    """A hub for this application, with no devices yet."""
    cabinet, navigator, hardware = app.cabinet, app.navigator, app.hardware

    def report(fault: Fault) -> None:
        (cabinet.faults.withdraw if fault.over else cabinet.faults.report)(device_fault(fault))

    def open_setup_screen(device: Profile) -> None:
        """After a long hold, which works however wrong the device's positions or buttons are."""
        at_rest = cabinet.modes.current in (Mode.TITLE, Mode.MENU) and len(navigator.stack) == 1
        if device.setup_screen and at_rest and cabinet.modes.privileged:
            emit(Named(device.setup_screen))

    host = Host(
        emit,
        report,
        stops=lambda: [each.rect for each in navigator.top.stops()],
        targets=lambda: [each.rect for each in navigator.top.targets()],
        home=lambda: (navigator.top, navigator.top.home()),
        takes_text=lambda: navigator.top.takes_text,
        viewport=lambda: hardware.viewport(),
        calibrations=cabinet.devices.calibrations,
        raw_listener=lambda: (
            top if isinstance(top := navigator.top, RawListener) else RawListener()
        ),
        held_long=open_setup_screen,
        note_activity=app.note_activity,
        guarded=lambda: cabinet.guarded,
        coin_switches=cabinet.devices.coin_switches,
        keep_coin_switches=cabinet.devices.keep_coin_switches,
    )
    config = cabinet.operator.config
    hub = Hub(host, mice, Timers(cabinet.clock.seconds), config.input, config.device)
    hardware.devices, hardware.counts_coins = hub.devices, lambda: hub.counts_coins
    hardware.profiles = lambda: [device.profile for device in hub.attached]
    return hub


def connect_lamps(app: Application, outputs: Outputs) -> Lamps:
    cabinet, hardware = app.cabinet, app.hardware
    hardware.has_outputs, hardware.step_counter = lambda: outputs.configured, outputs.count_coin
    parts = app.navigator, app.coin_slot, cabinet.dealer, cabinet.clock.seconds
    return Lamps(outputs, cabinet.events, *parts)


def connect_speaker(app: Application, speaker: Speaker) -> None:
    """For a console. A desktop chooses the output itself."""
    from hw.sound.cards import Cards

    speaker.route(Cards(), lambda: app.cabinet.operator.config.cabinet.sound_output)
    app.hardware.sound_card = lambda: speaker.output.name if speaker.output else ""


def connect_control(
    app: Application, mice: Mice, draw: Callable[[], pygame.Surface]
) -> Callable[[bytes], dict[str, Any]]:
    """What answers the control socket's requests."""
    from kiosk.links.control import Control  # late: only a test rig needs it

    parts = app.cabinet.credits, app.cabinet.faults, app.cabinet.roster
    return Control(app.navigator, mice, *parts, app.tick, draw).answer
