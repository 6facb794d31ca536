"""The connection from the input devices to the screens and the model."""

from collections.abc import Callable

from pygame import Rect

from hw.displays.monitor import Monitor
from hw.events import Event, Named
from hw.faults import Fault
from hw.inputs.host import Host, RawListener
from hw.inputs.profile import Profile
from kiosk.model.cabinet import Cabinet
from kiosk.model.machine.faults import device_fault
from kiosk.model.machine.modes import Mode
from kiosk.ui.navigator import Navigator
from kiosk.ui.screen import Screen


def host_for_devices(
    cabinet: Cabinet,
    navigator: Navigator[Screen],
    monitor: Monitor,
    emit: Callable[[Event], None],
    note_activity: Callable[[], None],
) -> Host:
    """Return the application as its input devices see it."""

    def report(fault: Fault) -> None:
        """Report a device's fault, or withdraw it if it is over."""
        (cabinet.faults.withdraw if fault.over else cabinet.faults.report)(device_fault(fault))

    def open_setup_screen(device: Profile) -> None:
        """Open calibration or mapping after a long hold, which even a badly set device can do."""
        at_rest = cabinet.modes.current in (Mode.TITLE, Mode.MENU) and len(navigator.stack) == 1
        may_open = cabinet.modes.privileged and not cabinet.setup.settings.steady
        if device.setup_screen and at_rest and may_open:
            emit(Named(device.setup_screen))

    def raw_listener() -> RawListener:
        """Return the top screen if it listens to raw input, or else a listener that ignores it."""
        return top if isinstance(top := navigator.top, RawListener) else RawListener()

    def scan_seconds(usual: float) -> float:
        """Return the player's scanning pace. The usual one is too quick for words to be spoken."""
        settings = cabinet.setup.settings
        return settings.scan_seconds or usual * (2 if settings.speech else 1)

    return Host(
        emit,
        report,
        stops=lambda: [each.rect for each in navigator.top.stops()],
        targets=lambda: [each.rect for each in navigator.top.targets()],
        home=lambda: (navigator.top, navigator.top.home()),
        takes_text=lambda: navigator.top.takes_text,
        viewport=monitor.viewport,
        calibrations=cabinet.devices.calibrations,
        raw_listener=raw_listener,
        held_long=open_setup_screen,
        note_activity=note_activity,
        lingers=lambda: cabinet.setup.settings.steady or cabinet.setup.settings.speech,
        scan_seconds=scan_seconds,
        guarded=lambda: cabinet.guarded,
        coin_switches=cabinet.devices.coin_switches,
        keep_coin_switches=cabinet.devices.keep_coin_switches,
        window=lambda: Rect(place) if (place := cabinet.devices.window()) else None,
        keep_window=lambda rect: cabinet.devices.keep_window((rect.x, rect.y, rect.w, rect.h)),
    )
