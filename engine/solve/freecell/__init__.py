"""FreeCell, by a best-first search of the legal moves, with three cuts that cannot lose a win.

- The order of the columns, and of the cells, is forgotten: no rule tells them apart.
- A safe card goes home at once. Only an ace or a card that is already home could have lain on it,
  and an ace can go home instead, so a win that keeps it in play works as well without it.
- Of a run, only the top card or the whole goes to an empty column. Any run that may move could also
  go card by card through the empty cells and columns, and every move of one card is tried.

A solution sends the safe cards home in the order that the table does, so the two stay in step.
"""

from engine.game import Game
from engine.moves import Move
from engine.position import Position
from engine.solve.freecell.space import Columns, steps
from engine.solve.freecell.table import Table
from engine.solve.regular import require_suits_in_order
from engine.solve.search import Expired, search


def solve(game: Game, position: Position, expired: Expired) -> list[Move] | None:
    require_suits_in_order(position)
    table = Table(position)
    path = search(Columns(), table.state(), expired)
    if path is None:
        return None
    along, reached = {state: index for index, state in enumerate(path)}, 0
    while reached < len(path) - 1:  # by the step that lands furthest along, to cut out detours
        state, card, host = max(steps(path[reached]), key=lambda step: along.get(step[0], 0))
        table.move(card, host)
        reached = along[state]
    return table.line
