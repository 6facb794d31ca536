"""The main loop."""

from contextlib import ExitStack, closing
from math import inf
from typing import TYPE_CHECKING

import pygame

from hw import computer, systemd
from hw.displays import open_display
from hw.displays.base import Display, DisplayError
from hw.displays.monitor import Monitor
from hw.events import Event, Named
from hw.inputs.keyboard import CONSOLE
from hw.inputs.sources import open_nodes, open_wired
from hw.reactor import Reactor
from hw.settings import COIN_SWITCHES
from kiosk import NAME, log
from kiosk.app.application import Application
from kiosk.model.cabinet import Cabinet
from kiosk.ui.ega.canvas import Canvas
from kiosk.ui.ega.palette import blank
from kiosk.ui.ega.sheet import picture
from kiosk.ui.measures import CARD_HEIGHT
from kiosk.ui.sounds import Loudspeaker

if TYPE_CHECKING:
    from hw.inputs.nodes import Nodes

# A window that has no descriptor to sleep on is polled: often just after any input, less often
# while a player who has clicked may be thinking, and seldom otherwise.
_POLL_ACTIVE, _POLL_THINKING, _POLL_IDLE = 1 / 125, 1 / 40, 1 / 10
_ACTIVE_FOR, _THINKING_FOR = 2, 60
_LONGEST_SLEEP = 2  # so that a framebuffer that was replaced is noticed
_SHORTEST_FRAME = 1 / 125  # a mouse may report a thousand times a second
_DISPLAY_RETRY = 1
_CONSOLE_POLL = 0.5  # while another console is in front


def _icon() -> pygame.Surface:
    """Return the window's icon: the king of hearts, centred in a square."""
    icon, card = blank((CARD_HEIGHT, CARD_HEIGHT)), picture("card/KH")
    icon.blit(card, card.get_rect(center=icon.get_rect().center))
    return icon


class Loop:
    """The main loop, which opens the display and devices, draws, and sleeps until it has work."""

    def __init__(self, cabinet: Cabinet, speaker: Loudspeaker, stack: ExitStack) -> None:
        """Build the application and open its display. `stack` collects whatever must be closed."""
        self._monitor, self.canvas = Monitor(), Canvas()
        app = self.app = Application(cabinet, speaker, self._monitor, self._handle)
        stack.callback(app.close)
        self.reactor = stack.enter_context(closing(Reactor()))
        self.hub, self._lamps = app.hub, app.lamps
        self._operator, self._clock = cabinet.operator, app.ui.clock
        self._stack = stack
        self._last_input, self._last_press, self._last_frame = self._clock.now, -inf, -inf
        self._stopped = False
        self._nodes: Nodes | None = None
        self._other_console = 0  # the console that is asked for or in front; 0 for none
        self.reactor.on_stop_signal(self._stop)
        stack.callback(self._close_display)
        systemd.feed_watchdog(self.hub.timers)
        self._open_display()
        config = self._operator.config
        open_wired([*config.panel, *config.gpio], self.hub, self.reactor, stack, app.outputs)

    def _stop(self) -> None:
        self._stopped = True

    @property
    def _running(self) -> bool:
        return self.app.running and not self._stopped

    def _handle(self, event: Event) -> None:
        """Pass a device's event to the application, or note a request for another console.

        Only coins are passed on while another console is in front.
        """
        name = event.name if isinstance(event, Named) else ""
        if name.startswith(CONSOLE):
            self._other_console = int(name.removeprefix(CONSOLE)) if self._may_leave else 0
        elif not self._other_console or name in COIN_SWITCHES:
            self.app.handle(event)
        self._last_input = self._clock.now
        self._last_press = self._clock.now if self.app.ui.mouse.press else self._last_press

    @property
    def _may_leave(self) -> bool:
        """Whether the user may switch to another console. An image has no other."""
        on_console = self.display is None or self.display.console
        return on_console and not self._operator.config.cabinet.public and not computer.is_image()

    def _visit_console(self) -> None:
        """Give the screen and the keyboards to another console, until ours is in front again."""
        from hw.displays.console import bring_to_front, console_in_front

        ours = console_in_front()
        if self._nodes and ours not in (None, self._other_console):
            self._lose_display()
            self._nodes.lend_keyboards(True)
            bring_to_front(self._other_console)
            patience = self.hub.timers.clock() + _CONSOLE_POLL  # for the kernel to switch
            while self._running and (self._clock.now < patience or console_in_front() != ours):
                self._wait_unseen(_CONSOLE_POLL)
            self._nodes.lend_keyboards(False)
            self._open_display()
        self._other_console = 0

    def _lose_display(self) -> None:
        """Close the display, cancel any press, stop the game's clock, and put out the lamps."""
        self.app.navigator.cancel_press()
        self.app.set_hidden(True)
        self._lamps.update(seen=False)
        self._close_display()

    def _wait_unseen(self, seconds: float) -> None:
        """Sleep for at most so many seconds, and then do what is due, without drawing."""
        self.reactor.wait(max(min(seconds, self.hub.timers.due - self.hub.timers.clock()), 0))
        self.hub.timers.run()
        self.app.tick()

    @property
    def display(self) -> Display | None:
        """The display, unless it has yet to come or has gone away."""
        return self._monitor.display

    def _open_display(self) -> None:
        """Open the display. If it is not there, keep trying if the settings say to wait."""
        settings, said = self._operator.config.display, ""
        badge, locked = (NAME, _icon()), self._operator.config.cabinet.public
        while self._running and not self.display:
            try:
                self._monitor.display = open_display(settings, self.hub, badge, locked)
            except DisplayError as error:
                if not settings.wait:
                    raise
                if said != (said := f"waiting: {error}"):
                    log.warn(__name__, said)
                systemd.notify(f"STATUS={said}\nEXTEND_TIMEOUT_USEC=30000000")
                self._wait_unseen(_DISPLAY_RETRY)
        self.app.cabinet.modes.sleeps = bool(self.display and self.display.console)
        if said:
            systemd.notify("STATUS=")

    def _close_display(self) -> None:
        if display := self.display:
            self._monitor.display = None
            display.set_dark(False)
            display.close()

    def _poll_display(self, display: Display) -> None:
        """Take the display's own events, and open the display again if it has gone away."""
        try:
            display.poll()
            self.app.set_hidden(display.hidden)
        except DisplayError:
            self._lose_display()
            self._open_display()

    def draw(self) -> pygame.Surface:
        """Draw one frame, show it on the display if there is one, and return it."""
        changed = self.canvas.show(self.app.sprites())
        if display := self.display:
            display.set_dark(self.app.is_dark)
            display.show(self.canvas.surface, changed, self.app.bands(display.viewport.band))
        return self.canvas.surface

    def run(self) -> None:
        """Draw the first frame, open the input devices, and loop until asked to stop."""
        self.draw()
        if display := self.display:
            seen = display.console or display.polled  # a test leaves the desk's devices alone
            if seen or self.hub.settings.devices == "all":
                self._nodes = open_nodes(self.hub, self.reactor, self._stack, display.console)
        if self._running:
            systemd.notify("READY=1")
        while self._running and self.display:
            self._turn(self.display)
            if self._other_console:
                self._visit_console()
        systemd.notify("STOPPING=1")

    def _turn(self, display: Display) -> None:
        """Go round the loop once: tick, draw unless the last frame is too recent, and sleep."""
        app = self.app
        app.tick()
        self.hub.stick.follow()
        due = self._last_frame + _SHORTEST_FRAME
        if self._clock.now >= due:
            self._last_frame = self._clock.now
            self.draw()
            self._lamps.update()
            due = min(app.due, self._lamps.due)
        self._sleep(display, min(due, self._clock.now + _LONGEST_SLEEP))
        self.hub.timers.run()

    def _sleep(self, display: Display, until: float) -> None:
        """Sleep until that time, a device's timer or any input, whichever comes first."""
        if display.descriptor is None:
            self._sleep_and_poll(display, until)
            return
        heard = self._last_input
        self._poll_display(display)  # drawing may have read events into Xlib's own queue
        if self._last_input == heard and not display.stale and display is self.display:
            self.reactor.watch(descriptor := display.descriptor, lambda: None)
            self.reactor.wait(self._seconds_until(until))
            self.reactor.forget(descriptor)
            self._poll_display(display)

    def _seconds_until(self, until: float) -> float:
        """Return the seconds until that time, or until a device's timer if that is sooner."""
        return max(min(until, self.hub.timers.due) - self.hub.timers.clock(), 0)

    def _sleep_and_poll(self, display: Display, until: float) -> None:
        """Sleep as `_sleep` does, in short spells, for a display with no descriptor to wait on."""
        heard = self._last_input
        poll = _POLL_THINKING if self._clock.now - self._last_press < _THINKING_FOR else _POLL_IDLE
        poll = _POLL_ACTIVE if self._clock.now - heard < _ACTIVE_FOR else poll
        while True:
            left = self._seconds_until(until)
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
