"""The events that input devices send to the game, which receives no other input."""

from typing import NamedTuple

WIDTH, HEIGHT = 640, 350
LEFT, RIGHT = "left", "right"


class Pointer(NamedTuple):
    """The state of the two-button mouse, in pixels of the 640x350 screen."""

    x: int
    y: int
    buttons: frozenset[str] = frozenset()
    cancel: bool = False  # the press is over, and must make no click or drop
    hidden: bool = False  # no arrow is drawn, because a finger is pointing
    stepped: bool = False  # the pointer jumps between stops, so the eye needs help to follow it
    scripted: bool = False  # a program is clicking, so no click is a slip of the finger
    drags: bool = True  # False if it cannot move while its button is held, as on a remote
    keyed: bool = False  # its buttons are a keyboard's Space, Enter and Esc


class Named(NamedTuple):
    """A press of a button or key that has a meaning of its own, such as `undo`."""

    name: str


class Typed(NamedTuple):
    """One character from a keyboard. Backspace is U+0008, and Enter is a newline."""

    character: str


Event = Pointer | Named | Typed
