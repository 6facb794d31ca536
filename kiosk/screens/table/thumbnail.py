"""Small pictures of a game's table, in two sizes, for the menus and the help."""

from functools import cache, lru_cache

from pygame import Surface

from engine.game import Game
from engine.games import kind_named
from engine.position import Position
from kiosk.screens.table.layout import Layout
from kiosk.screens.table.layouts import layout_of
from kiosk.settings.player import PlayerSettings
from kiosk.ui.ega.palette import FELT, blank
from kiosk.ui.ega.sheet import picture

THUMBNAIL_SIZE, PREVIEW_SIZE = (120, 54), (240, 112)
# For each size, its pack of cards, and its scale across and down.
_STYLES = {THUMBNAIL_SIZE: ("mini", 0.183, 0.163), PREVIEW_SIZE: ("midi", 0.375, 0.368)}
_STOCK_MOVES = 7  # moves made first, so that Calculation's piles and the wastes are not bare


def thumbnail(name: str) -> Surface:
    """Return a small picture of the named game's table, a few moves into its first deal."""
    return _thumbnail(kind_named(name))


def preview(name: str) -> Surface:
    """Return the same picture as `thumbnail`, at twice the size."""
    return _preview(kind_named(name))


@cache
def _thumbnail(kind: type[Game]) -> Surface:
    return _picture(*_sample(kind), THUMBNAIL_SIZE)


@lru_cache(maxsize=2)
def _preview(kind: type[Game]) -> Surface:
    return _picture(*_sample(kind), PREVIEW_SIZE)


def _sample(kind: type[Game]) -> tuple[Layout, Position]:
    game = kind()
    position = game.deal(1)
    layout = layout_of(game.name)(game, PlayerSettings())
    for turn in range(_STOCK_MOVES if layout.open_stock or "waste" in game.piles else 0):
        if moves := [move for move in game.legal(position) if move.piles[:1] in ((), ("stock",))]:
            position = game.apply(position, moves[turn % len(moves)])
    return layout, position


def _picture(layout: Layout, position: Position, size: tuple[int, int]) -> Surface:
    """Return a new picture of a position, in one of the two sizes, with its cards in the middle."""
    pack, across, down = _STYLES[size]
    marks = [("place", (spot.x, spot.y)) for spot in layout.spots.values() if spot.mark]
    fans = {pile: spot.rect.topleft for pile, spot in layout.spots.items() if spot.across}
    placed = layout.place(position, [])  # a fan is squared, as its ranks would run together
    cards = [(c.card if c.face_up else "back", fans.get(c.pile, c.at)) for c in placed]
    table, image = blank(size), blank(size, FELT)
    for face, (x, y) in marks + cards:
        table.blit(picture(f"{pack}/{face}"), (round(x * across), round(y * down)))
    used = table.subsurface(table.get_bounding_rect())
    image.blit(used, used.get_rect(center=image.get_rect().center))
    return image
