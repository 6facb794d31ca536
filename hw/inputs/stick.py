"""Moves the pointer from stop to stop: by stick, by spinner, or by itself for a single switch."""

from collections.abc import Hashable
from typing import TYPE_CHECKING

from hw.events import HEIGHT, WIDTH
from hw.inputs.stepping import DIRECTIONS, step

if TYPE_CHECKING:
    from hw.inputs.hub import Hub

WAYS = *DIRECTIONS, "next", "previous"

_FIRST_REPEAT, _REPEAT = 0.4, 0.15
# Then a jammed stick and unwatched scanning rest, so that the cabinet can fall idle.
_MOST_REPEATS, _ROUNDS = 200, 3


class Stick:
    def __init__(self, hub: "Hub") -> None:
        self._hub = hub
        self._holder: Hashable = None
        self._screen: object = None
        self._steps_left = 0

    def step(self, way: str) -> None:
        x, y, *_ = self._hub.mice.pointer
        self._screen = self._hub.host.home()[0]
        self._hub.mice.move(*step(self._hub.host.stops(), (x, y), way), stepped=True)

    def claim(self) -> None:
        """A button is pressed. If nothing has ever moved the pointer, nothing but a stick may."""
        mice = self._hub.mice
        if mice.pointer[:2] == (WIDTH // 2, HEIGHT // 2):
            mice.pointer = mice.pointer._replace(stepped=True)

    def follow(self) -> None:
        """Goes to a new screen's first stop, or the button would be dead until the stick moves."""
        pointer = self._hub.mice.pointer
        if pointer.stepped and not pointer.buttons:
            screen, home = self._hub.host.home()
            if screen is not self._screen and home:
                self._hub.mice.move(*home.center, stepped=True)
            self._screen = screen

    def push(self, holder: Hashable, way: str, repeats: int = 0) -> None:
        """Steps, and again while it is held. A scanning switch repeats at the scanning pace."""
        hub, before, self._holder = self._hub, self._hub.mice.pointer, holder
        if repeats < _MOST_REPEATS:
            delay = _REPEAT if repeats else _FIRST_REPEAT
            delay = delay if way in DIRECTIONS else hub.settings.scan_seconds
            hub.timers.after(self, delay, lambda: self.push(holder, way, repeats + 1))
        self.step(way)
        if not repeats and hub.mice.pointer == before:
            hub.host.emit(before)  # with nowhere to go, it is still a sign of life

    def release(self, holder: Hashable) -> None:
        if holder == self._holder:
            self._hub.timers.cancel(self)

    @property
    def resting(self) -> bool:
        """Scanning has stopped somewhere, so a press is only meant to start it again."""
        return not self._steps_left and len(self._hub.host.stops()) > 1

    def scan(self) -> None:
        """Starts afresh, with a whole interval before the first step."""
        self._steps_left = _ROUNDS * max(len(self._hub.host.stops()), 1)
        self._hub.timers.after(self._scan_on, self._hub.settings.scan_seconds, self._scan_on)

    def _scan_on(self) -> None:
        hub = self._hub
        self._steps_left = self._steps_left - 1 if hub.scanning == "one" else 0
        if self._steps_left:
            hub.timers.after(self._scan_on, hub.settings.scan_seconds, self._scan_on)
            if not hub.mice.pointer.buttons:
                self.step("next")
