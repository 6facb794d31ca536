"""Spider's columns as chains of runs, each with a cost that says how far it is from cleared.

A card is a number: its rank, plus 16 for each suit before its own. So one more is the next in suit.
"""

from functools import lru_cache

from engine.cards import KING, SUITS, Card, rank, suit
from engine.position import Pile
from engine.solve.search import IrregularError

RANK = 15  # the bits of a card that are its rank
_KEYS = 2**55 - 55  # a prime

_FOOT, _HIDDEN, _OFF_SUIT, _BREAK, _BLOCKING, _CARD = 100, 40, 40, 100, 30, 5


def number(card: Card) -> int:
    return 16 * SUITS.index(suit(card.upper())) + rank(card.upper())


class Column:
    """A run from `high` down to `low`, and the `rest`: the column once that run has gone."""

    __slots__ = "cost", "covers", "high", "key", "low", "lowest", "rest", "runs", "size"

    def __init__(self, rest: "Column | None", high: int, low: int, covers: bool) -> None:
        self.high, self.low = high, low
        self.covers = covers  # whether the card under the run is face down
        if rest is None:
            self.rest: Column = self
            self.size = self.cost = self.key = 0
            self.lowest, self.runs = KING, b""
            return
        self.rest = rest
        self.size: int = rest.size + high - low + 1
        self.lowest: int = min(rest.lowest, low & RANK)
        self.runs: bytes = rest.runs + bytes((high, low, covers))
        self.key: int = pow(rest.key + (high << 7 | low << 1 | covers), 5, _KEYS)
        cost = _CARD * (high - low + 1) + _HIDDEN * covers
        if not rest.size:
            cost += _FOOT
        elif rest.low & RANK == (high & RANK) + 1:
            cost += _OFF_SUIT * (rest.low != high + 1)
        else:
            cost += _BREAK + _BLOCKING * (high & RANK > rest.lowest)
        self.cost: int = rest.cost + cost


EMPTY = Column(None, 0, 0, False)


@lru_cache(maxsize=40_000)
def laid(column: Column, high: int, low: int) -> Column:
    """The column with a run laid on it, less the suit that this may finish."""
    rest, covers = column, False
    if column.low == high + 1:
        rest, high, covers = column.rest, column.high, column.covers
    return rest if high - low == KING - 1 else Column(rest, high, low, covers)


@lru_cache(maxsize=10_000)
def lifted(column: Column, high: int) -> Column:
    """The column without this card of its top run, and the cards on it."""
    if high == column.high:
        return column.rest
    return Column(column.rest, column.high, high + 1, column.covers)


def column_of(cards: Pile) -> Column:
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
