"""How much work a FreeCell state seems to hold. It only orders the search.

The weights were tuned on deals that the benchmark does not use.
"""

from functools import lru_cache

from engine.cards import KING, SUITS
from engine.solve.freecell.cards import HOSTS

_CARD = 4  # for each card in a column
_BLOCKER = 4  # more if it lies above a lower card
_BURIED = 0.5  # more for each such card
_BREAK = 2  # more if it does not fit on the card under it
_FOOT = 0.1  # for each rank by which a column's first card is short of a king
_SPACE = -6
CELLS_COST = 0, 7, 14, 22, 32  # by the number in use


@lru_cache(maxsize=1 << 15)
def column_cost(column: bytes) -> float:
    if not column:
        return _SPACE
    rest, card = column[:-1], column[-1]
    if not rest:
        return _CARD + _FOOT * (KING - 1 - card // len(SUITS))
    first_of_rank = card - card % len(SUITS)
    lower = len([under for under in rest if under < first_of_rank])
    cost = column_cost(rest) + _CARD + _BLOCKER * bool(lower) + _BURIED * lower
    return cost if rest[-1] in HOSTS[card] else cost + _BREAK
