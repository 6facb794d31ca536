"""A finger as the mouse: steady taps, near misses and the long press."""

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
    return Rect(point, (1, 1)).inflate(2 * _INSET, 2 * _INSET).clamp(rect).center


class Touch:
    """One touchscreen's finger, from landing to lifting."""

    def __init__(self, context: InputContext) -> None:
        self._host, self._mice, self._timers = context.host, context.mice, context.timers
        self._settings = context.settings
        self._origin: Point | None = None
        self._dragging = self._spent = False

    def update(self, point: Point | None) -> None:
        if point is None:
            self._mice.hold(self, ())
            self.let_go()
        elif self._spent:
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
        self._origin = point
        targets = self._host.targets()
        if not any(rect.collidepoint(point) for rect in targets):
            reach = self._settings.snap
            around = Rect(point, (1, 1)).inflate(2 * reach, 2 * reach)
            if near := [_nearest_in(rect, point) for rect in targets if rect.colliderect(around)]:
                point = min(near, key=partial(dist, point))
            elif self._settings.long_press:
                self._timers.after(self, _LONG_PRESS, self._click_right)
        self._mice.move(*point, hidden=True)
        self._mice.hold(self, [LEFT])

    def _click_right(self) -> None:
        self.spend()
        self._mice.hold(self, [RIGHT])
        self._mice.hold(self, ())

    def spend(self) -> None:
        """This touch makes no click, and does nothing more."""
        self.let_go()
        self._spent = True

    def let_go(self) -> None:
        self._timers.cancel(self)
        self._mice.drop(self)
        self._origin, self._dragging, self._spent = None, False, False
