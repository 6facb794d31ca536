"""Spider's rules of thumb for rating a move. They look at no face-down card.

For comparison, dealing from the stock has a merit of 1.
"""

from itertools import pairwise

from engine.cards import KING, Card, follows, rank
from engine.game import Game
from engine.games.spider import COLUMNS
from engine.moves import Move
from engine.position import Position

_POINTLESS = -1


def _fits(card: Card, under: Card) -> bool:
    """Return whether `under` is face up and one rank above `card`, in any suit."""
    return under.isupper() and rank(under) == rank(card) + 1


def _in_order(position: Position) -> bool:
    """Return whether every column is face up and runs down, leaving nothing to dig for."""
    return all(
        _fits(card, under) for column in COLUMNS for under, card in pairwise(position.piles[column])
    )


def merit(game: Game, position: Position, move: Move) -> float:
    """Return how promising a carry looks. Higher is better.

    Joining runs in suit is best, high cards first, and using up an empty column comes last.

    The stock deals only when no column is empty. While the stock has cards, any way of filling an
    empty column will therefore do. And if there is nothing left to dig for, emptying a column is
    then pointless, because it would undo the filling.
    """
    source, target = (position.piles[pile] for pile in move.piles)
    card, rest = source[-move.size], source[: -move.size]
    run, to_deal = game.run(position, move.source), bool(position.piles["stock"])
    placed = bool(rest) and _fits(card, rest[-1])
    hidden = sum(map(str.islower, rest))
    uncovers = 1 - hidden / 10 if rest and rest[-1].islower() else 0
    if not target:
        if not placed:
            return 2 + uncovers + (rank(card) == KING)
        return 0.5 + (move.size == run) / 4 if to_deal else _POINTLESS
    if to_deal and not rest and _in_order(position):
        return _POINTLESS
    in_suit = follows(target[-1], card)
    if move.size < run:
        longer = in_suit and game.run(position, move.target) + move.size > run
        return 1.5 if longer else _POINTLESS
    if placed and not in_suit:
        return _POINTLESS
    return 5 + 8 * in_suit + rank(card) / 2 + uncovers
