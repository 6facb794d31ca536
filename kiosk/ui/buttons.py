"""Targets, buttons, and rows of buttons."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise

from msgspec import Struct
from msgspec.structs import replace
from pygame import Rect

from kiosk.ui.ega import text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import BLACK, SKY, WHITE
from kiosk.ui.geometry import inset
from kiosk.ui.measures import BAR, BUTTON_HEIGHT, GAP, MEDIUM
from kiosk.ui.theme import Face, tablet

Action = Callable[[], object]

_LEAST_PADDING = 10  # pixels, on both sides of a label together
_EXTRA_PADDING = 28  # pixels that even a short label gains, if the row has room
_RIM = 3


class Target(Struct, frozen=True):
    """An area of the screen that can be pointed at.

    The joystick, the help line and the control socket use targets too.
    """

    id: str
    rect: Rect
    help: str = ""


class Button(Struct, frozen=True):
    """A target with a label and an action.

    The id is in English whatever the language, and is part of the public interface.
    """

    id: str
    label: str
    action: Action | None  # None greys the button out
    help: str = ""
    rect: Rect = Rect()
    lit: bool = False
    bare: bool = False  # the screen draws this button itself, so the usual face is left out
    leading: bool = False  # the button is a likely next step, so it is drawn to stand out
    quiet: bool = False  # the button stands back, as a plain word
    scale: float = 1  # the magnification of the label
    icon: str = ""  # a sign of the font, which is drawn in place of the label
    is_on: bool = False  # it shows a setting that is switched on
    spoken: str = ""  # its name in speech, where the label is not enough

    def at(self, rect: Rect) -> "Button":
        """Return a copy of this button, placed at `rect`."""
        return replace(self, rect=rect)


def in_a_row(buttons: Sequence[Button], box: Rect, gap: int = 0, fill: bool = True) -> list[Button]:
    """Return the buttons placed side by side in `box`, each wide enough for its label.

    If `fill` is true, the buttons share all the spare width. Otherwise they take a limited part of
    it, and the row is centred.
    """
    if not buttons:
        return []
    rects = _row(tuple(button.icon or button.label for button in buttons), tuple(box), gap, fill)
    return [*map(Button.at, buttons, rects)]


def enlarged(buttons: Sequence[Button]) -> list[Button]:
    """Return the buttons with their labels in large print, wherever that fits."""
    return [
        each
        if each.icon or each.scale > 1
        else replace(each, scale=text.fitting(each.label, each.rect.width - 2 * _RIM, MEDIUM))
        for each in buttons
    ]


def in_the_bar(buttons: Sequence[Button], fill: bool = False) -> list[Button]:
    """Return the buttons placed in the bar at the bottom of the screen."""
    return in_a_row(buttons, inset(BAR, 1, 0), gap=0 if fill else GAP, fill=fill)


@lru_cache(maxsize=32)
def _row(labels: tuple[str, ...], place: tuple[int, ...], gap: int, fill: bool) -> list[Rect]:
    """Return the rectangles for `in_a_row`. `place` is the box, as a tuple for the cache."""
    box, count = Rect(place), len(labels)
    widths = [max(text.width(label) + _LEAST_PADDING, BUTTON_HEIGHT) for label in labels]
    spare = box.width - sum(widths) - gap * (count - 1)
    wanted = [max(_EXTRA_PADDING, 2 * width // 5) for width in widths]  # enough for large print
    if not fill:
        taken = min(spare, sum(wanted))
        box, spare = box.inflate(taken - spare, 0), taken
    rects, x = [], box.x
    edges = [spare * total // sum(wanted) for total in accumulate(wanted, initial=0)]
    for width, (before, after) in zip(widths, pairwise(edges), strict=True):
        width += after - before
        rects.append(Rect(x, box.centery - BUTTON_HEIGHT // 2, width, BUTTON_HEIGHT))
        x += width + gap
    return rects


@lru_cache(maxsize=256)
def button_sprites(
    label: str, place: tuple[int, ...], face: Face | None, down: bool, scale: float
) -> tuple[Sprite, ...]:
    """Return a button's face and label. A quiet button at rest has no face."""
    room = inset(Rect(place), _RIM, 0).move(0, down)
    if not face:
        return (text.label(label, room, SKY, scale=scale),)
    shadow = BLACK if face.ink == WHITE else None
    return tablet(Rect(place), face), text.label(label, room, face.ink, shadow=shadow, scale=scale)
