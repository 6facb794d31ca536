"""The big tiles of the main options, each of which shows what lies behind it."""

from collections.abc import Iterator
from datetime import date

from pygame import Rect, Surface

from kiosk.screens.table.thumbnail import PREVIEW_SIZE
from kiosk.ui import theme
from kiosk.ui.buttons import Button
from kiosk.ui.ega import text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import BLACK, WHITE
from kiosk.ui.geometry import below, bottom_of, centred, inset, top_of, trimmed
from kiosk.ui.measures import GAP, LARGE, LINE, LINE_PITCH, MARGIN, RIM, STAGE
from kiosk.ui.theme import Face

ROW = bottom_of(inset(STAGE, GAP, 2), 168)
WIDE, _NARROW, _BETWEEN = PREVIEW_SIZE[0] + 2 * RIM, 123, 3
_EMBLEM_HEIGHT = 92


def places(narrow: int) -> list[Rect]:
    """Return a centred row of places: one for the wide door, and so many for narrow ones."""
    first = centred((WIDE + narrow * (_NARROW + _BETWEEN), ROW.height), ROW).move_to(width=WIDE)
    lefts = (first.right + _BETWEEN + number * (_NARROW + _BETWEEN) for number in range(narrow))
    return [first, *(first.move_to(x=left, width=_NARROW) for left in lefts)]


def wide_door(button: Button, table: Surface, face: Face) -> Iterator[Sprite]:
    """Draw the door that leads straight to a table: its picture, above a big green button."""
    top = inset(button.rect, RIM)
    plate = trimmed(top, top=PREVIEW_SIZE[1])
    yield theme.panel(button.rect)
    yield table, top.topleft
    yield theme.tablet(plate, face)
    scale = LARGE if LARGE * text.width(button.label) <= plate.width - MARGIN else 1
    yield text.label(button.label, plate, face.ink, shadow=BLACK, scale=scale)


def narrow_door(button: Button, emblem: str, words: str, face: Face) -> Iterator[Sprite]:
    """Draw a door with an emblem, the button's label in gold, and a few words."""
    room = inset(button.rect, GAP)
    name = below(top_of(room, _EMBLEM_HEIGHT), LARGE * LINE)
    yield theme.tablet(button.rect, face)
    yield theme.centred_picture(emblem, top_of(room, _EMBLEM_HEIGHT))
    yield theme.gilded(button.label, name)
    yield from text.paragraph(words, below(name, 2 * LINE_PITCH, GAP), WHITE)


def day_on_leaf(door: Rect, day: date | None) -> Sprite:
    """Return the number of the day, placed on the calendar's leaf of a narrow door."""
    leaf = top_of(inset(door, GAP), _EMBLEM_HEIGHT).move(-1, 8)
    return text.label(str(day.day) if day else "?", leaf, BLACK, scale=LARGE)
