"""Klondike, with any draw and any number of passes."""

from contextlib import suppress

from engine.game import Game
from engine.games.klondike import COLUMNS
from engine.moves import Move
from engine.position import Position
from engine.solve.klondike.plan import moves_along
from engine.solve.klondike.space import Tables
from engine.solve.regular import require_suits_in_order
from engine.solve.search import Expired, IrregularError, UndecidedError, search, within
from engine.solve.shorten import shorten

_RELAXED_POLLS = 500


def solve(game: Game, position: Position, expired: Expired) -> list[Move] | None:
    require_suits_in_order(position)
    for column in COLUMNS:
        if game.run(position, column) != sum(map(str.isupper, position.piles[column])):
            raise IrregularError
    space = Tables(game, position, any_card=True)
    if game.options["draw"] > 1 or game.options["passes"]:
        # A game that is lost with the whole talon in reach is lost, and that is quicker to show.
        with suppress(UndecidedError):
            if search(space, space.start, within(_RELAXED_POLLS, expired)) is None:
                return None
        space = Tables(game, position, any_card=False)
    path = search(space, space.start, expired)
    if path is None:
        return None
    return shorten(game, position, list(moves_along(game, position, space, path)), expired)
