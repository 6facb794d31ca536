"""The two-button mouse that every device becomes, and a press of it."""

from msgspec import Struct
from pygame import Rect

from hw.events import Pointer
from kiosk.ui.ega.canvas import Point
from kiosk.ui.measures import SCREEN

_STILL = 4  # pixels that a press may move and yet be a click


class Press(Struct):
    """From a mouse button going down until all are up."""

    button: str
    origin: Point
    at: Point
    target: str | None  # what it began on
    repeats: bool = False  # it is the second of a double click or tap
    drags: bool = True  # otherwise it cannot move while it is down, as a remote's cannot
    reach: float = 0  # the furthest that it has been from its origin

    @property
    def moved(self) -> bool:
        return self.reach > _STILL


class Mouse:
    """Where the pointer is, and the press that is under way."""

    def __init__(self) -> None:
        self.pointer = Pointer(*SCREEN.center)
        self.press: Press | None = None

    @property
    def at(self) -> Point:
        return self.pointer.x, self.pointer.y

    def is_over(self, rect: Rect) -> bool:
        """A finger that has left the screen is over nothing."""
        present = not self.pointer.hidden or self.press is not None
        return present and rect.collidepoint(self.at)
