"""A small picture of a game's table, for the picker and the help."""

from functools import cache

from pygame import Surface

from engine.game import Game
from engine.games import kind_named
from kiosk.screens.table.layouts import layout_of
from kiosk.settings.player import PlayerSettings
from kiosk.ui.ega.palette import FELT, blank
from kiosk.ui.ega.sheet import picture

THUMBNAIL_SIZE = 120, 54
_ACROSS, _DOWN = 0.183, 0.163
_STOCK_MOVES = 7  # moves made first, so that Calculation's piles and the wastes are not bare


def thumbnail(name: str) -> Surface:
    """Return a small picture of the named game's table, a few moves into its first deal."""
    return _thumbnail(kind_named(name))


@cache
def _thumbnail(kind: type[Game]) -> Surface:
    game = kind()
    position = game.deal(1)
    layout = layout_of(game.name)(game, PlayerSettings())
    for turn in range(_STOCK_MOVES if layout.open_stock or "waste" in game.piles else 0):
        if moves := [move for move in game.legal(position) if move.piles[:1] in ((), ("stock",))]:
            position = game.apply(position, moves[turn % len(moves)])
    marks = [("place", (spot.x, spot.y)) for spot in layout.spots.values() if spot.mark]
    cards = [
        (each.card if each.face_up else "back", each.at) for each in layout.place(position, [])
    ]
    image = blank(THUMBNAIL_SIZE, FELT)
    for face, (x, y) in marks + cards:
        image.blit(picture(f"mini/{face}"), (round(x * _ACROSS), round(y * _DOWN)))
    return image
