"""An estimate of the work left in a FreeCell state, which is used only to order the search.

The weights were tuned on deals that the benchmark does not use.
"""

from functools import lru_cache

from engine.cards import KING, SUITS
from engine.solve.freecell.cards import HOSTS

_CARD = 20  # for each card in a column
_BLOCKER = 9  # more if it lies above a lower card, and 1 for each rank from that card to a king
_BREAK = 113  # more if it does not fit on the card under it
_LOW_BASE = 2  # for each rank from a column's first card to a king
_SPACE = -103  # for an empty column
CELL_COST = 141  # for a card in a cell
STEP_COST = 15


@lru_cache(maxsize=1 << 15)
def column_cost(column: bytes) -> int:
    """Return an estimate of the work needed to clear a column. An empty one earns a bonus."""
    if not column:
        return _SPACE
    rest, card = column[:-1], column[-1]
    if not rest:
        return _CARD + _LOW_BASE * (KING - 1 - card // len(SUITS))
    cost, lowest = column_cost(rest) + _CARD, min(rest) // len(SUITS)
    if lowest < card // len(SUITS):
        cost += _BLOCKER + KING - 1 - lowest
    return cost if rest[-1] in HOSTS[card] else cost + _BREAK
