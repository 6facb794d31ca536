"""The state of the two-button mouse that every input device is translated into."""

from msgspec import Struct
from pygame import Rect

from hw.events import Pointer
from kiosk.ui.ega.canvas import Point
from kiosk.ui.measures import SCREEN

_CLICK_TOLERANCE = 4  # pixels that a press may move and still count as a click


class Press(Struct):
    """One mouse gesture, from a button going down until all the buttons are up."""

    button: str
    origin: Point
    at: Point
    target: str | None  # the id of the target that the press began on
    repeats: bool = False  # the press is the second of a double click or tap
    drags: bool = True  # False if the device cannot move while pressed, as with a remote control
    keyed: bool = False  # the press is that of a keyboard's Space, Enter or Esc
    reach: float = 0  # the furthest that the pointer has been from `origin`

    @property
    def moved(self) -> bool:
        """Whether the pointer has moved too far for this press to be a click."""
        return self.reach > _CLICK_TOLERANCE


class Mouse:
    """The pointer's position, and the press that is under way."""

    def __init__(self) -> None:
        self.pointer = Pointer(*SCREEN.center)
        self.press: Press | None = None

    @property
    def at(self) -> Point:
        return self.pointer.x, self.pointer.y

    def is_over(self, rect: Rect) -> bool:
        """Return whether the pointer is over `rect`. A lifted finger is over nothing."""
        present = not self.pointer.hidden or self.press is not None
        return present and rect.collidepoint(self.at)
