"""Words that rise from a card for a moment: the points that it has earned."""

from collections.abc import Iterator
from functools import lru_cache
from math import inf
from typing import NamedTuple

from pygame import Surface

from kiosk.ui.ega import text
from kiosk.ui.ega.canvas import Point, Sprite
from kiosk.ui.ega.palette import BLACK, YELLOW, blank
from kiosk.ui.measures import LARGE, STAGE
from kiosk.ui.toolkit import FRAME, FrameClock

_SECONDS, _HEIGHT = 0.9, 30
_AROUND = [(x, y) for x in range(5) for y in range(5)]  # an edge two pixels wide


@lru_cache(maxsize=32)
def _edged(words: str) -> Surface:
    """With a black edge, to be read on a card as on the felt."""
    dark = text.lettering(words, BLACK, scale=LARGE)
    image = blank((dark.width + 4, dark.height + 4))
    image.fblits([(dark, at) for at in _AROUND])
    image.blit(text.lettering(words, YELLOW, scale=LARGE), (2, 2))
    return image


class _Words(NamedTuple):
    image: Surface
    at: Point
    began: float


class RisingPoints:
    """They are no target, and keep nothing waiting."""

    def __init__(self, clock: FrameClock, moving: bool) -> None:
        self._clock, self._moving = clock, moving
        self._added: list[_Words] = []

    @property
    def _showing(self) -> list[_Words]:
        return [each for each in self._added if self._clock.now < each.began + _SECONDS]

    def add(self, points: int, chain: int, at: Point) -> None:
        words = f"+{points} (×{chain})" if chain > 1 else f"+{points}"  # noqa: RUF001
        apart = (each for each in self._showing if each.at != at)
        self._added = [*apart, _Words(_edged(words), at, self._clock.now)]

    @property
    def due(self) -> float:
        if not (showing := self._showing):
            return inf
        return self._clock.now + FRAME if self._moving else showing[0].began + _SECONDS

    def sprites(self) -> Iterator[Sprite]:
        for image, at, began in self._showing:
            risen = round(_HEIGHT * (self._clock.now - began) / _SECONDS) if self._moving else 0
            yield image, image.get_rect(center=at).move(0, -risen).clamp(STAGE).topleft
