"""An estimate of the work left in a FreeCell state, which is used only to order the search.

The weights were tuned on deals that the benchmark does not use.
"""

from functools import lru_cache

from engine.cards import KING, SUITS
from engine.solve.freecell.cards import HOSTS

_CARD = 7  # for each card in a column
_BLOCKER = 4  # more if it lies above a lower card, and 1 for each rank from that card to a king
_BREAK = 19  # more if it does not fit on the card under it
_SPACE = -13  # for an empty column


@lru_cache(maxsize=1 << 15)
def column_cost(column: bytes) -> int:
    """Return an estimate of the work needed to clear a column. An empty one earns a bonus."""
    if not column:
        return _SPACE
    rest, card = column[:-1], column[-1]
    if not rest:
        return _CARD
    cost, lowest = column_cost(rest) + _CARD, min(rest) // len(SUITS)
    if lowest < card // len(SUITS):
        cost += _BLOCKER + KING - 1 - lowest
    return cost if rest[-1] in HOSTS[card] else cost + _BREAK
