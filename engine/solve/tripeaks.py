"""The solver for TriPeaks, which works backwards from the win and prunes nothing.

Only three things bear on a move: the size of the stock, the waste's rank, and the "shape", which is
the set of places that hold a card. For each shape, the bits of one integer say which sizes and
ranks win. That integer has a row of bits for each size, and each row has a bit for each rank. The
peaks can take about 23,000 shapes.
"""

from engine.cards import KING, rank
from engine.game import Game
from engine.games.tripeaks import COVERS, PLACES
from engine.moves import TURN, Move, carry
from engine.position import Position
from engine.solve.search import Expired, UndecidedError

_NO_CARD, _ROW = 0, KING + 1
_BIT = {place: 1 << index for index, place in enumerate(PLACES)}
_COVERS = {_BIT[place]: sum(map(_BIT.__getitem__, COVERS[place])) for place in PLACES}
_UNDER = {bit: [under for under, covers in _COVERS.items() if covers & bit] for bit in _COVERS}
_NEAR = [1 << each % KING + 1 | 1 << (each - 2) % KING + 1 for each in range(_ROW)]
_POLL = 256  # shapes between looks at the budget


class _Wins:
    """The table of which stock sizes and waste ranks win for each shape."""

    def __init__(self, ranks: dict[int, int], stock: list[int], expired: Expired) -> None:
        self.ranks, self.expired = ranks, expired
        self.every = (1 << _ROW * (len(stock) + 1)) - 1
        self.rows = self.every // ((1 << _ROW) - 1)  # the first bit of each row
        self.turned = sum(1 << _ROW * left + card for left, card in enumerate(stock))
        self.known = {0: self.every}

    def work_out(self, held: int, free: list[int]) -> int:
        """Return the winning sizes and ranks for the shape `held`, with uncovered places `free`.

        The result is stored in `known`, as is that of every smaller shape that can be reached.
        """
        if len(self.known) % _POLL == 1 and self.expired():
            raise UndecidedError
        wins = 0
        for bit in free:
            rest, card = held ^ bit, self.ranks[bit]
            if (after := self.known.get(rest)) is None:
                freed = [low for low in _UNDER[bit] if rest & low and not rest & _COVERS[low]]
                after = self.work_out(rest, [each for each in free if each != bit] + freed)
            wins |= (after >> card & self.rows) * _NEAR[card]
        if by_turning := wins & self.turned:  # any larger stock wins too, by turning to that card
            lowest = (by_turning & -by_turning).bit_length() - 1
            wins |= self.every & -1 << _ROW * (lowest // _ROW + 1)
        self.known[held] = wins
        return wins


def _free(held: int) -> list[int]:
    """Return the places of the shape `held` that no card covers."""
    return [bit for bit, covers in _COVERS.items() if held & bit and not held & covers]


def solve(game: Game, position: Position, expired: Expired) -> list[Move] | None:
    """Return a winning line for a TriPeaks position, or None if there is none."""
    ranks = {_BIT[place]: rank(card) for place, card in position.tops(PLACES)}
    stock = [*map(rank, position.piles["stock"])]
    waste = rank(top) if (top := position.top("waste")) else _NO_CARD
    held, wins = sum(ranks), _Wins(ranks, stock, expired)
    if not wins.work_out(held, _free(held)) >> _ROW * len(stock) + waste & 1:
        return None

    line = []
    while held:
        for bit in _free(held):
            card = ranks[bit]
            if _NEAR[card] >> waste & 1 and wins.known[held ^ bit] >> _ROW * len(stock) + card & 1:
                line.append(carry(PLACES[bit.bit_length() - 1], "waste"))
                waste, held = card, held ^ bit
                break
        else:
            line.append(TURN)
            waste = stock.pop()
    return line
