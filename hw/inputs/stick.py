"""Moves the pointer from stop to stop: by stick, by spinner, or by itself for a single switch."""

from collections.abc import Callable, Hashable

from hw.events import HEIGHT, WIDTH
from hw.inputs.host import Host
from hw.inputs.stepping import DIRECTIONS, step
from hw.mice import Mice
from hw.timers import Timers

WAYS = *DIRECTIONS, "next", "previous"

_FIRST_REPEAT, _REPEAT = 0.4, 0.15
# A held stick stops after this many repeats, and scanning after this many rounds of the stops, so
# that a jammed or unattended cabinet can fall idle.
_MOST_REPEATS, _ROUNDS = 200, 3


class Stick:
    """The pointer's steps among the stops of the screen, for all devices that have no motion."""

    def __init__(
        self,
        host: Host,
        mice: Mice,
        timers: Timers,
        scan_seconds: float,
        scanning: Callable[[], str],
    ) -> None:
        """Set up stepping. `scanning` returns the mode in force: "off", "one" or "two"."""
        self._host, self._mice, self._timers = host, mice, timers
        self._usual_seconds, self.scanning = scan_seconds, scanning
        self._holder: Hashable = None
        self._screen: object = None
        self._steps_left = 0

    @property
    def _scan_seconds(self) -> float:
        return self._host.scan_seconds(self._usual_seconds)

    def step(self, way: str) -> None:
        """Move the pointer one stop in a direction, or to the "next" or "previous" stop."""
        x, y, *_ = self._mice.pointer
        self._screen = self._host.home()[0]
        self._mice.move(*step(self._host.stops(), (x, y), way), stepped=True)

    def assume_stepping(self) -> None:
        """Mark the pointer as stepped if it is still at the centre, where it started.

        This is called when a button is pressed. If nothing has ever moved the pointer, there may be
        nothing but a stick to move it.
        """
        mice = self._mice
        if mice.pointer[:2] == (WIDTH // 2, HEIGHT // 2):
            mice.pointer = mice.pointer._replace(stepped=True)

    def follow(self) -> None:
        """Move a stepped pointer to the first stop when the screen has changed.

        Otherwise the button would do nothing on the new screen until the stick was moved.
        """
        pointer = self._mice.pointer
        if pointer.stepped and not pointer.buttons:
            screen, home = self._host.home()
            if screen is not self._screen and home:
                self._mice.move(*home.center, stepped=True)
            self._screen = screen

    def push(self, holder: Hashable, way: str, repeats: int = 0) -> None:
        """Take a step, and repeat it until `holder` is released.

        A scanning switch ("next" or "previous") repeats at the scanning pace.
        """
        before, self._holder = self._mice.pointer, holder
        if repeats < _MOST_REPEATS:
            delay = _REPEAT if repeats else _FIRST_REPEAT
            delay = delay if way in DIRECTIONS else self._scan_seconds
            self._timers.after(self, delay, lambda: self.push(holder, way, repeats + 1))
        self.step(way)
        if not repeats and self._mice.pointer == before:
            self._host.emit(before)  # a push that moves nothing must still count as activity

    def release(self, holder: Hashable) -> None:
        """Stop repeating, if `holder` is the switch that was pushed last."""
        if holder == self._holder:
            self._timers.cancel(self)

    @property
    def resting(self) -> bool:
        """Whether scanning has stopped, so that a press should only start it again.

        Scanning never counts as resting on a screen where any press will do.
        """
        stops = self._host.stops()
        takes_any_press = len(stops) <= 1 or stops[0].size == (WIDTH, HEIGHT)
        return not self._steps_left and not takes_any_press

    def scan(self) -> None:
        """Restart one-switch scanning, with a whole interval before the first step."""
        self._steps_left = _ROUNDS * max(len(self._host.stops()), 1)
        self._timers.after(self._scan_step, self._scan_seconds, self._scan_step)

    def _scan_step(self) -> None:
        """Take one step of the scan unless a button is held, and schedule the next."""
        self._steps_left = self._steps_left - 1 if self.scanning() == "one" else 0
        if self._steps_left:
            self._timers.after(self._scan_step, self._scan_seconds, self._scan_step)
            if not self._mice.pointer.buttons:
                self.step("next")
