"""All that the game ever hears from a device."""

from typing import NamedTuple

WIDTH, HEIGHT = 640, 350
LEFT, RIGHT = "left", "right"


class Pointer(NamedTuple):
    """The two-button mouse, in pixels of the 640x350 screen."""

    x: int
    y: int
    buttons: frozenset[str] = frozenset()
    cancel: bool = False  # the press is over, and must make no click or drop
    hidden: bool = False  # a finger needs no arrow
    stepped: bool = False  # it jumps from stop to stop, so the eye needs help to follow
    scripted: bool = False  # a program works it, so no click is a slip of the finger
    drags: bool = True  # otherwise it cannot move while its button is held, as on a remote


class Named(NamedTuple):
    """A press of a button or key that has a meaning of its own, such as `undo`."""

    name: str


class Typed(NamedTuple):
    """One character from a keyboard. Backspace is "\\b", and Enter is "\\n"."""

    character: str


Event = Pointer | Named | Typed
