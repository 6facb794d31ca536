"""Joins the application to its devices, and sleeps until there is something to do."""

import sys
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from math import inf

import pygame

from hw import systemd
from hw.displays import open_display
from hw.displays.base import Display, DisplayError
from hw.displays.viewport import UNSCALED, Viewport
from hw.events import Event, Named
from hw.faults import Fault, Trouble
from hw.inputs.device import Device
from hw.inputs.host import Host, Learner
from hw.inputs.hub import Hub
from hw.inputs.sources import open_nodes, open_panels
from hw.mice import Mice
from hw.reactor import Reactor
from hw.settings import Picture
from hw.timers import Timers
from kiosk import NAME
from kiosk.app import App
from kiosk.ega.canvas import Canvas
from kiosk.ega.palette import CARD_HEIGHT, blank
from kiosk.ega.sheet import picture
from kiosk.faults import COIN_STUCK, amend_log, log_of
from kiosk.language import N_, Message
from kiosk.screens.base import Button
from kiosk.screens.calibration import Calibration
from kiosk.screens.mapping import Mapping
from kiosk.storage.documents import DEVICES

# A window has no descriptor to sleep on, so it is asked: often just after any input, less often
# while a player who has clicked may be thinking, and seldom otherwise.
_POLL_ACTIVE, _POLL_THINKING, _POLL_IDLE = 1 / 125, 1 / 40, 1 / 10
_ACTIVE_FOR, _THINKING_FOR = 2, 60
_LONGEST_SLEEP = 2  # so that a framebuffer that was replaced is noticed
_SHORTEST_FRAME = 1 / 125  # a mouse may report a thousand times a second
_DISPLAY_RETRY = 1

_TROUBLES = {
    Trouble.CANNOT_OPEN: N_("A device cannot be opened: {}."),
    Trouble.CANNOT_GRAB: N_("Another program has taken {}."),
    Trouble.COIN_STUCK: COIN_STUCK,
    Trouble.CONSOLE_SHOWS: N_("The text console may show through: {}."),
    Trouble.NO_EVDEV: N_("Devices cannot be read until the Python package {} is installed."),
    Trouble.NO_HOTPLUG: N_("Devices that are plugged in will not be noticed: {}."),
}
_DEVICE_SCREENS: list[tuple[type[Calibration | Mapping], str, str]] = [
    (Calibration, N_("Touch"), N_("Calibrate the touchscreen.")),
    (Mapping, N_("Buttons"), N_("Teach the game your stick and buttons.")),
]


def worded(fault: Fault) -> Message:
    return Message(_TROUBLES[fault.trouble], fault.detail)


def _icon() -> pygame.Surface:
    icon, card = blank((CARD_HEIGHT, CARD_HEIGHT)), picture("card/KH")
    icon.blit(card, card.get_rect(center=icon.get_rect().center))
    return icon


def connect(
    app: App,
    mice: Mice,
    emit: Callable[[Event], None],
    viewport: Callable[[], Viewport],
) -> Hub:
    """A hub for this application, with no devices yet."""

    def report(fault: Fault) -> None:
        if fault.over:
            app.faults.withdraw(worded(fault))
        else:
            app.faults.report(worded(fault))

    def offer_screens() -> None:
        wanted = {device.screen_for_it for device in hub.attached}
        app.device_screens = [
            Button(screen.name, label, app.opener(partial(screen, hub=hub)), purpose)
            for screen, label, purpose in _DEVICE_SCREENS
            if screen.name in wanted
        ]

    def rescue(device: Device) -> None:
        """A long hold works however wrong the device's positions or buttons are."""
        at_rest = app.screen.name in ("title", "menu")
        if device.screen_for_it and at_rest and not app.config.cabinet.public:
            emit(Named(device.screen_for_it))

    host = Host(
        emit,
        report,
        stops=lambda: [each.rect for each in app.screen.stops()],
        targets=lambda: [each.rect for each in app.screen.targets()],
        home=lambda: (app.screen, app.screen.home()),
        takes_text=lambda: app.screen.takes_text,
        viewport=viewport,
        learned=lambda: app.store.documents.get(DEVICES),
        learner=lambda: app.screen if isinstance(app.screen, Learner) else Learner(),
        held_long=rescue,
        stirred=app.stir,
        stuck_coins=lambda: log_of(app.store).stuck_coins,
        keep_stuck_coins=lambda names: amend_log(app.store, stuck_coins=names),
        plugged=offer_screens,
    )
    hub = Hub(host, mice, Timers(app.clock), app.config.input, app.config.device)
    app.parts = app.parts._replace(devices=hub.devices)
    return hub


class Loop:
    def __init__(self, app: App, stack: ExitStack) -> None:
        self.app, self.canvas = app, Canvas()
        self.reactor = stack.enter_context(closing(Reactor()))
        self.mice = Mice(self._handle)
        self.display: Display | None = None
        self.hub = connect(app, self.mice, self._handle, self._viewport)
        app.parts = app.parts._replace(adjust=self._adjust)
        self._stack = stack
        self._last_input, self._last_press, self._last_frame = app.now, -inf, -inf
        self._stopped = False
        self.reactor.on_stop_signal(self._stop)
        stack.callback(self._close_display)
        systemd.feed_watchdog(self.hub.timers)
        self._open_display()
        open_panels(app.config.panel, self.hub, self.reactor, stack)

    def _stop(self) -> None:
        self._stopped = True

    @property
    def _running(self) -> bool:
        return self.app.running and not self._stopped

    def _handle(self, event: Event) -> None:
        self.app.handle(event)
        self._last_input = self.app.now
        self._last_press = self.app.now if self.app.press else self._last_press

    def _viewport(self) -> Viewport:
        return self.display.viewport if self.display else UNSCALED

    def _adjust(self, picture: Picture) -> None:
        if self.display:
            self.display.adjust(picture)

    def _open_display(self) -> None:
        settings, said = self.app.config.display, ""
        badge, locked = (NAME, _icon()), self.app.config.cabinet.public
        while self._running and not self.display:
            try:
                self.display = open_display(settings, self.hub, badge, locked)
            except DisplayError as error:
                if not settings.wait:
                    raise
                if said != (said := f"waiting: {error}"):
                    print(f"cabinet: {said}", file=sys.stderr)
                systemd.notify(f"STATUS={said}\nEXTEND_TIMEOUT_USEC=30000000")
                self.reactor.wait(_DISPLAY_RETRY)
                self.hub.timers.run()
        if said:
            systemd.notify("STATUS=")

    def _close_display(self) -> None:
        if display := self.display:
            self.display = None
            display.close()

    def _poll_display(self, display: Display) -> None:
        try:
            display.poll()
        except DisplayError:
            self._close_display()
            self._open_display()

    def draw(self) -> pygame.Surface:
        changed = self.canvas.show(self.app.sprites())
        if self.display:
            self.display.show(self.canvas.surface, changed)
        return self.canvas.surface

    def run(self) -> None:
        self.draw()
        if display := self.display:
            seen = display.console or display.polled  # a test leaves the desk's devices alone
            if seen or self.hub.settings.devices == "all":
                open_nodes(self.hub, self.reactor, self._stack, display.console)
        if self._running:
            systemd.notify("READY=1")
        while self._running and self.display:
            self._turn(self.display)
        systemd.notify("STOPPING=1")

    def _turn(self, display: Display) -> None:
        app = self.app
        app.tick()
        self.hub.stick.follow()
        due = self._last_frame + _SHORTEST_FRAME
        if app.now >= due:
            self._last_frame = app.now
            self.draw()
            due = app.due
        self._sleep(display, min(due, app.now + _LONGEST_SLEEP))
        self.hub.timers.run()

    def _sleep(self, display: Display, until: float) -> None:
        """Until then, or a device's timer, or any input."""
        app, heard = self.app, self._last_input
        poll = _POLL_THINKING if app.now - self._last_press < _THINKING_FOR else _POLL_IDLE
        poll = _POLL_ACTIVE if app.now - heard < _ACTIVE_FOR else poll
        while True:
            left = max(min(until, self.hub.timers.due) - app.clock(), 0)
            last = not display.polled or left <= poll
            woken = self.reactor.wait(left if last else poll)
            self._poll_display(display)
            if (
                woken
                or last
                or self._last_input != heard
                or display.stale
                or display is not self.display
            ):
                return
