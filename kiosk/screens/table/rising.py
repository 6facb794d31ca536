"""Words that rise from a card for a moment: the points that it has earned."""

from collections.abc import Iterator
from functools import lru_cache
from math import inf

from pygame import Surface

from kiosk.ui.ega import text
from kiosk.ui.ega.canvas import Point, Sprite
from kiosk.ui.ega.palette import BLACK, RED, YELLOW, blank
from kiosk.ui.measures import LARGE, STAGE
from kiosk.ui.toolkit import FRAME, FrameClock

_SECONDS, _HEIGHT = 0.9, 30
_AROUND = [(x, y) for x in range(5) for y in range(5)]  # an edge two pixels wide


@lru_cache(maxsize=32)
def _edged(words: str, colour: int) -> Surface:
    """Return the words with a black edge, so that they can be read on a card or on the felt."""
    dark = text.lettering(words, BLACK, scale=LARGE)
    image = blank((dark.width + 4, dark.height + 4))
    image.fblits([(dark, at) for at in _AROUND])
    image.blit(text.lettering(words, colour, scale=LARGE), (2, 2))
    return image


class RisingPoints:
    """The points that rise from the card last played.

    Only the latest points are shown, so that quick moves hide no cards. Play never waits for them.
    """

    def __init__(self, clock: FrameClock, moving: bool) -> None:
        self._clock, self._moving = clock, moving
        self._words, self._at, self._ends = "", (0, 0), -inf
        self._colour = YELLOW

    def add(self, points: int, chain: int, at: Point) -> None:
        """Start showing these points at `at`, in place of any that are still showing."""
        self._words = f"+{points} (×{chain})" if chain > 1 else f"+{points}"  # noqa: RUF001
        self._at, self._ends, self._colour = at, self._clock.now + _SECONDS, YELLOW

    def add_cost(self, words: str, at: Point) -> None:
        """Start showing, in red, what a mistake has cost."""
        self._words, self._at, self._ends, self._colour = words, at, self._clock.now + _SECONDS, RED

    @property
    def due(self) -> float:
        if self._clock.now >= self._ends:
            return inf
        return self._clock.now + FRAME if self._moving else self._ends

    def sprites(self) -> Iterator[Sprite]:
        if (left := self._ends - self._clock.now) > 0:
            image = _edged(self._words, self._colour)
            risen = round(_HEIGHT * (1 - left / _SECONDS)) if self._moving else 0
            yield (
                image,
                image.get_rect(center=self._at).clamp(STAGE).move(0, -risen).clamp(STAGE).topleft,
            )
