"""The solver for Astra, which works backwards from the win and prunes nothing.

The heights of the columns are the digits of one number, called `heights`. A column's "stride" is
the value of one card in that number. A set of such numbers is held as the bits of one big integer,
so a single mask and shift puts a card back on its column in every position at once. For each count
of cards left in the stock and each rank on the waste, that gives the set of all heights that can be
won.
"""

from itertools import accumulate
from operator import mul

from engine.cards import KING, rank
from engine.game import Game
from engine.games.astra import COLUMNS
from engine.moves import TURN, Move, carry
from engine.position import Position
from engine.solve.search import Expired, UndecidedError

_NO_CARD = 0
# By rank, for each card: the set of heights at which its column ends just under it, and the stride.
_Lifts = list[list[tuple[int, int]]]


def _lifts(columns: list[list[int]], strides: list[int]) -> _Lifts:
    """Return, by rank, the mask and the shift that put each card back on its column."""
    lifts: _Lifts = [[] for _ in range(KING + 1)]
    for column, stride, period in zip(columns, strides, strides[1:], strict=False):
        bare = (1 << stride) - 1  # the heights at which this column is empty
        while period < strides[-1]:
            bare |= bare << period
            period *= 2
        bare &= (1 << strides[-1]) - 1
        for height, each in enumerate(column):
            lifts[each].append((bare << height * stride, stride))
    return lifts


def _winning_heights(
    by_turning: int, lifts: _Lifts, near: list[list[int]], expired: Expired
) -> list[int]:
    """Return, for each rank on the waste, the set of heights that can be won.

    `by_turning` is the set that is won without first playing a card. Other heights win if a
    sequence of cards played onto the waste leads into that set. `near` lists the ranks that are
    adjacent to each rank.
    """
    wins = [by_turning] * (KING + 1)
    stale = set(range(1, KING + 1))
    while stale:
        if expired():
            raise UndecidedError
        for played in (*range(1, KING), *range(KING, 1, -1)):
            if played in stale:
                stale.remove(played)
                before = 0
                for under, stride in lifts[played]:
                    before |= (wins[played] & under) << stride
                for waste in near[played]:
                    if (more := wins[waste] | before) != wins[waste]:
                        wins[waste] = more
                        stale.add(waste)
    return wins


def solve(game: Game, position: Position, expired: Expired) -> list[Move] | None:
    """Return a winning line for an Astra position, or None if there is none."""
    columns = [[*map(rank, position.piles[column])] for column in COLUMNS]
    stock = [*map(rank, position.piles["stock"])]
    waste = rank(top) if (top := position.top("waste")) else _NO_CARD
    steps = (1, 12) if game.options["wrap"] else (1,)
    ranks = range(1, KING + 1)
    near = [[], *([other for other in ranks if abs(other - each) in steps] for each in ranks)]
    strides = list(accumulate((len(column) + 1 for column in columns), mul, initial=1))
    lifts, heights = _lifts(columns, strides), strides[-1] - 1

    wins = [_winning_heights(1, lifts, near, expired)]
    for card in stock:
        if wins[-1][card] >> heights:  # turning this far wins, whatever else does
            wins += [[wins[-1][card]] * (KING + 1)] * (len(stock) + 1 - len(wins))
            break
        wins.append(_winning_heights(wins[-1][card], lifts, near, expired))
    if not wins[-1][waste] >> heights:
        return None

    line = []
    while heights:
        for name, column, stride in zip(COLUMNS, columns, strides, strict=False):
            card = column[-1] if column else _NO_CARD
            if card in near[waste] and wins[len(stock)][card] >> heights - stride & 1:
                line.append(carry(name, "waste"))
                waste, heights = column.pop(), heights - stride
                break
        else:
            line.append(TURN)
            waste = stock.pop()
    return line
