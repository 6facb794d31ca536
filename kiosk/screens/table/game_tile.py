"""A game's tile: a small picture of its table above its name."""

from collections.abc import Iterator

from pygame import Rect

from kiosk.screens.table.thumbnail import THUMBNAIL_SIZE, thumbnail
from kiosk.ui import theme
from kiosk.ui.buttons import Button
from kiosk.ui.ega import text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.geometry import bottom_of, inset
from kiosk.ui.measures import LINE

_RIM = 3
TILE = Rect(0, 0, THUMBNAIL_SIZE[0] + 2 * _RIM, THUMBNAIL_SIZE[1] + LINE + 2 * _RIM + 2)


def table_in(tile: Rect) -> Rect:
    """Return the part of a tile that the picture takes."""
    return Rect(inset(tile, _RIM).topleft, THUMBNAIL_SIZE)


def game_tile(tile: Button, face: theme.Face) -> Iterator[Sprite]:
    """Draw the tile of a button whose id is a game's name."""
    yield theme.tablet(tile.rect, face)
    yield thumbnail(tile.id), table_in(tile.rect).topleft
    yield text.label(tile.label, bottom_of(inset(tile.rect, _RIM), LINE).move(0, -1), face.ink)
