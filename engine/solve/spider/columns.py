"""Spider's columns as linked lists of runs, each with a cost that estimates the work to clear it.

A run is one card, or several face-up cards that go down in one suit. A card is a number: its rank,
plus 16 for each suit before its own. Adding one therefore gives the next card up in the suit.
"""

from functools import lru_cache

from engine.cards import KING, SUITS, Card, rank, suit
from engine.position import Pile
from engine.solve.search import IrregularError

RANK = 15  # the bits of a card that are its rank
_KEYS = 2**55 - 55  # a prime, the modulus of a column's hash `key`

# The weights were tuned on deals that the benchmark does not use.
_CARD = 6  # for each card
_FIRST_RUNS = 70, 90, 45  # for a column's first three runs, so that short columns get emptied
_HIDDEN = 120  # for a run on a face-down card
_OFF_SUIT = 190  # for a run on the next rank of another suit, which uses a place and joins nothing
_BREAK = 80  # for a run on any other card
_UPHILL = 55  # extra if the card under the run is lower


def number(card: Card) -> int:
    """Return the number of a card, whether it is face up or face down."""
    return 16 * SUITS.index(suit(card.upper())) + rank(card.upper())


class Column:
    """A column: its top run, from `high` down to `low`, and the `rest` of the column under it."""

    __slots__ = "cost", "covers", "depth", "high", "key", "low", "rest", "runs", "size"

    def __init__(self, rest: "Column | None", high: int, low: int, covers: bool) -> None:
        self.high, self.low = high, low
        self.covers = covers  # whether the card under the run is face down
        self.rest: Column = rest or self
        self.size: int = 0
        self.depth: int = 0  # the number of runs
        self.runs: bytes = b""
        self.key: int = 0
        self.cost: int = 0
        if rest is None:
            return
        self.size, self.depth = rest.size + high - low + 1, rest.depth + 1
        self.runs = rest.runs + bytes((high, low, covers))
        self.key = pow(rest.key + (high << 7 | low << 1 | covers), 5, _KEYS)
        cost = _CARD * (high - low + 1)
        if rest.depth < len(_FIRST_RUNS):
            cost += _FIRST_RUNS[rest.depth]
        if rest.size:
            rise = (high & RANK) - (rest.low & RANK)
            cost += _HIDDEN if covers else _OFF_SUIT if rise == -1 else _BREAK
            cost += _UPHILL * (rise > 0)
        self.cost = rest.cost + cost


EMPTY = Column(None, 0, 0, False)


@lru_cache(maxsize=40_000)
def laid(column: Column, high: int, low: int) -> Column:
    """Return the column with a run laid on it, less any complete suit that this makes."""
    rest, covers = column, False
    if column.low == high + 1:
        rest, high, covers = column.rest, column.high, column.covers
    return rest if high - low == KING - 1 else Column(rest, high, low, covers)


@lru_cache(maxsize=10_000)
def lifted(column: Column, high: int) -> Column:
    """Return the column without the card `high` of its top run and the cards that lie on it."""
    if high == column.high:
        return column.rest
    return Column(column.rest, column.high, high + 1, column.covers)


def column_of(cards: Pile) -> Column:
    """Convert a pile to a column, or raise IrregularError if legal play could not produce it."""
    hidden = sum(map(str.islower, cards))
    if cards and any(map(str.islower, (*cards[hidden:], cards[-1]))):
        raise IrregularError
    column = EMPTY
    for at, card in enumerate(map(number, cards)):
        covers = 0 < at <= hidden
        column = Column(column, card, card, covers) if covers else laid(column, card, card)
    if column.size < len(cards):  # a finished suit that has not gone out
        raise IrregularError
    return column
