"""The solver for Klondike, with any draw and any number of passes.

`table` holds a position as sets of cards and defines the terms, `space` has the steps of the
search, and `plan` turns a path of those steps into moves. The "talon" is the stock and the waste
together.
"""

from contextlib import suppress

from engine.game import Game
from engine.games.klondike import COLUMNS
from engine.moves import Move
from engine.position import Position
from engine.solve.klondike.plan import moves_along
from engine.solve.klondike.space import State, Tables
from engine.solve.klondike.table import blocked, read_table
from engine.solve.regular import require_suits_in_order
from engine.solve.search import Expired, IrregularError, UndecidedError, depth_first, search, within
from engine.solve.shorten import shorten

_FIRST_POLLS, _DEPTH_FIRST_POLLS, _RELAXED_POLLS = 400, 40, 1100


def _path(game: Game, position: Position, space: Tables, expired: Expired) -> list[State] | None:
    """Return the states that lead to a win, or None if there is none.

    A quick test for a loss comes first. Unless every card of the talon is within reach, three short
    searches are then tried before the full one.
    """
    if blocked(*read_table(position)):
        return None
    if space.any_card:
        return search(space, space.start, expired)
    with suppress(UndecidedError):
        return search(space, space.start, within(_FIRST_POLLS, expired))
    with suppress(UndecidedError):
        return depth_first(space, space.start, within(_DEPTH_FIRST_POLLS, expired))
    # A game that is lost with the whole talon in reach is lost, and that is quicker to show.
    relaxed = Tables(game, position, any_card=True)
    with suppress(UndecidedError):
        if depth_first(relaxed, relaxed.start, within(_RELAXED_POLLS, expired)) is None:
            return None
    space.thorough = True
    return search(space, space.start, expired)


def solve(game: Game, position: Position, expired: Expired) -> list[Move] | None:
    """Return a winning line for a Klondike position, or None if there is none."""
    require_suits_in_order(position)
    for column in COLUMNS:
        if game.run(position, column) != sum(map(str.isupper, position.piles[column])):
            raise IrregularError
    any_card = game.options["draw"] == 1 and not game.options["passes"]
    space = Tables(game, position, any_card)
    path = _path(game, position, space, expired)
    if path is None:
        return None
    return shorten(game, position, list(moves_along(game, position, space, path)), expired)
