"""Turns a touchpad's finger into motion and taps, as the device reports only its position."""

from collections.abc import Set
from math import dist

from hw.events import HEIGHT, LEFT, RIGHT, WIDTH
from hw.inputs import codes
from hw.inputs.reading import key
from hw.mice import Mice
from hw.viewport import Place

_TAP_SECONDS, _TAP_REACH = 0.2, 0.03  # the reach is a fraction of the pad
_BUTTONS = {key(codes.BTN_LEFT), key(codes.BTN_RIGHT)}
_TWO_FINGERS = key(codes.BTN_TOOL_DOUBLETAP)


class Touchpad:
    """One touchpad's finger.

    A short, still touch clicks the left button, or the right one if made with two fingers.
    """

    def __init__(self, mice: Mice) -> None:
        self._mice = mice
        self.let_go()

    def let_go(self) -> None:
        """Forget the present touch, so that it makes no tap."""
        self._last: Place | None = None
        self._origin, self._landed_at, self._tap = (0.0, 0.0), 0.0, ""

    def update(self, place: Place | None, held: Set[str], at: float) -> tuple[float, float]:
        """Return the motion since the last reading, in pixels, and click if a tap has ended."""
        last, self._last = self._last, place
        if place and not last:
            self._origin, self._landed_at, self._tap = place, at, LEFT
        if held & _BUTTONS or (place and dist(place, self._origin) > _TAP_REACH):
            self._tap = ""
        elif self._tap and _TWO_FINGERS in held:
            self._tap = RIGHT
        if last and not place and self._tap and at - self._landed_at <= _TAP_SECONDS:
            self._mice.hold(self, [self._tap])
            self._mice.hold(self, ())
        if not (last and place):
            return 0, 0
        return (place[0] - last[0]) * WIDTH, (place[1] - last[1]) * HEIGHT
