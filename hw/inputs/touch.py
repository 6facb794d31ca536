"""Makes a finger work the mouse: steadies taps, snaps near misses and detects a long press."""

from functools import partial
from math import dist

from pygame import Rect

from hw.events import LEFT, RIGHT
from hw.inputs.context import InputContext

Point = tuple[int, int]

_JITTER = 10  # pixels that a tap may wander before it is a drag
_STILL, _LONG_PRESS = 6, 1.0
_INSET = 2  # a snapped touch lands this far inside its target


def _nearest_in(rect: Rect, point: Point) -> Point:
    """Return the point nearest to `point` that is a little inside the rectangle."""
    return Rect(point, (1, 1)).inflate(2 * _INSET, 2 * _INSET).clamp(rect).center


class Touch:
    """One touchscreen's finger, from landing to lifting."""

    def __init__(self, context: InputContext) -> None:
        self._host, self._mice, self._timers = context.host, context.mice, context.timers
        self._settings = context.settings
        self._origin: Point | None = None
        self._dragging = self._cancelled = False

    def update(self, point: Point | None) -> None:
        """Follow the finger to a pixel, or end its press if `point` is None."""
        if point is None:
            self._mice.hold(self, ())
            self.let_go()
        elif self._cancelled:
            return
        elif self._origin is None:
            self._land(point)
        else:
            wander = dist(point, self._origin)
            if wander > _STILL:
                self._timers.cancel(self)
            self._dragging |= wander > _JITTER
            if self._dragging:
                self._mice.move(*point, hidden=True)

    def _land(self, point: Point) -> None:
        """Press the left button where the finger lands, or on a target that it nearly hit.

        Away from all targets, start timing a long press if the settings allow one.
        """
        self._origin = point
        targets = self._host.targets()
        if not any(rect.collidepoint(point) for rect in targets):
            reach = self._settings.snap
            around = Rect(point, (1, 1)).inflate(2 * reach, 2 * reach)
            if near := [_nearest_in(rect, point) for rect in targets if rect.colliderect(around)]:
                point = min(near, key=partial(dist, point))
            elif self._settings.long_press and not self._host.lingers():
                self._timers.after(self, _LONG_PRESS, self._click_right)
        self._mice.move(*point, hidden=True)
        self._mice.hold(self, [LEFT])

    def _click_right(self) -> None:
        """Turn a long press into a click of the right button."""
        self.cancel()
        self._mice.hold(self, [RIGHT])
        self._mice.hold(self, ())

    def cancel(self) -> None:
        """Cancel this touch with no click, and ignore the finger until it lifts."""
        self.let_go()
        self._cancelled = True

    def let_go(self) -> None:
        """Cancel any press, and get ready for a new touch."""
        self._timers.cancel(self)
        self._mice.drop(self)
        self._origin, self._dragging, self._cancelled = None, False, False
