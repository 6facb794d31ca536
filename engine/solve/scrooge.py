"""The solver for Scrooge.

Every move is tried, since even a move to a foundation changes what a redeal shows.

The only positions dropped are those whose first pile is "jammed". That pile's bottom four cards
keep their places through any redeal, so one of them can leave only by a move. Such a card can never
leave if it lies over a lower card of its suit, and either is a king or also lies over the card that
it would move onto.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from operator import gt

from engine.cards import KING, PACK, SUITS, rank, suit
from engine.common_rules import FOUNDATIONS
from engine.game import Game
from engine.games.scrooge import PILES
from engine.moves import Move
from engine.position import Position
from engine.solve.plain import retrace
from engine.solve.regular import require_suits_in_order
from engine.solve.search import (
    Expired,
    IrregularError,
    Space,
    search_with_depth_first,
)
from engine.solve.shorten import shorten

# A state is bytes: the cards of each pile, with a break between piles.
_CODE = {card: 16 * SUITS.index(suit(card)) + rank(card) for card in PACK}
_BREAK = b"\0"
_BYTE = [bytes([code]) for code in range(64)]
_NOT_OF_SUIT = [
    bytes(code for code in range(64) if code // 16 != index or not code) for index in range(4)
]


def _state(position: Position) -> bytes:
    piles = (bytes(_CODE[card] for card in position.piles[pile]) for pile in PILES)
    return _BREAK.join(filter(None, piles))


def _jammed(first: bytes) -> bool:
    """Return whether one of these bottom cards of the first pile can never leave it."""
    return any(
        (card % 16 == KING or card + 1 in first[:at])
        and any(card & ~15 < lower < card for lower in first[:at])
        for at, card in enumerate(first)
    )


def _disorder(cards: bytes) -> int:
    """Return how many of these cards, all of one suit, come after a lower one."""
    return sum(map(gt, cards, accumulate(cards, min)))


class _Piles(Space[bytes]):
    """The search over the piles, with one step for each legal move."""

    room = 350_000

    def __init__(self) -> None:
        self.jammed = lru_cache(10_000)(_jammed)
        self.disorder = lru_cache(50_000)(_disorder)

    def children(self, state: bytes) -> Iterator[bytes]:
        piles = state.split(_BREAK)
        if self.jammed(piles[0][:4]):
            return
        line = b"".join(piles)
        yield _BREAK.join([line[at : at + 4] for at in range(0, len(line), 4)])
        tops = [pile[-1] for pile in piles]
        for pile, top in zip(piles, tops, strict=True):
            builds = top - 1 not in line
            if builds or top + 1 in tops:
                if len(pile) > 1:
                    rest = state.replace(_BYTE[top], b"")
                else:
                    rest = _BREAK.join([other for other in piles if other != pile])
                if builds:
                    yield rest
                if top + 1 in tops:
                    yield rest.replace(_BYTE[top + 1], _BYTE[top + 1] + _BYTE[top])

    def rate(self, state: bytes) -> tuple[int, float]:
        """Rate a state by the cards that have left the piles, then by the disorder of each suit."""
        left = len(state) - state.count(0)
        cost = sum([self.disorder(state.translate(None, others)) for others in _NOT_OF_SUIT])
        return -left, cost

    def won(self, state: bytes) -> bool:
        return not state


def solve(game: Game, position: Position, expired: Expired) -> list[Move] | None:
    """Return a winning line for a Scrooge position, or None if there is none."""
    require_suits_in_order(position)
    if not all(position.piles[foundation] for foundation in FOUNDATIONS):
        raise IrregularError
    path = search_with_depth_first(_Piles, _state(position), (400, 300), expired)
    if path is None:
        return None
    return shorten(game, position, retrace(game, position, path[1:], _state), expired)
