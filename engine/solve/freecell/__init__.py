"""The solver for FreeCell: a best-first search of the legal moves.

A card is "home" when it is on its foundation. The search is cut in three ways, none of which can
lose a win:

- The order of the columns, and of the cells, is ignored, since no rule tells them apart.
- A safe card goes home at once. Only an ace or a card that is already home could have lain on it,
  and an ace can go home instead, so a win that keeps the card in play works as well without it.
- Only the top card of a run, or the whole run, goes to an empty column. Any run that may move could
  also go card by card through the empty cells and columns, and every move of one card is tried.

A solution sends the safe cards home in the same order as the game's `safe_move`, so that it stays
in step with a game that plays them automatically.
"""

from contextlib import suppress

from engine.game import Game
from engine.moves import Move
from engine.position import Position
from engine.solve.freecell.space import (
    ByCardsHome,
    ByCardsHomeAndRoom,
    ByLength,
    Greedy,
    State,
    steps,
)
from engine.solve.freecell.table import Table
from engine.solve.regular import require_suits_in_order
from engine.solve.search import Expired, UndecidedError, search, within

# The short searches that come first, each with its number of polls.
_ATTEMPTS = (Greedy, 60), (ByLength, 700), (ByCardsHome, 600)


def _path(start: State, expired: Expired) -> list[State] | None:
    """Search in several orders, since a deal that is hard for one is seldom hard for all."""
    for space, polls in _ATTEMPTS:
        with suppress(UndecidedError):
            return search(space(), start, within(polls, expired))
    return search(ByCardsHomeAndRoom(), start, expired)


def solve(game: Game, position: Position, expired: Expired) -> list[Move] | None:
    """Return a winning line for a FreeCell position, or None if there is none."""
    require_suits_in_order(position)
    table = Table(position)
    path = _path(table.state(), expired)
    if path is None:
        return None
    along, reached = {state: index for index, state in enumerate(path)}, 0
    # Always take the step that lands furthest along the path, which cuts out detours.
    while reached < len(path) - 1:
        state, card, host = max(steps(path[reached]), key=lambda step: along.get(step[0], 0))
        table.move(card, host)
        reached = along[state]
    return table.line
