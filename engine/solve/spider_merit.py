"""Spider's rules of thumb, which look at no face-down card. Dealing has a merit of 1."""

from itertools import pairwise

from engine.cards import KING, Card, follows, rank
from engine.game import Game
from engine.games.spider import COLUMNS
from engine.moves import Move
from engine.position import Position

_POINTLESS = -1


def _fits(card: Card, under: Card) -> bool:
    return under.isupper() and rank(under) == rank(card) + 1


def _in_order(position: Position) -> bool:
    """Whether every column is face up and runs down, so that there is nothing left to dig for."""
    return all(
        _fits(card, under) for column in COLUMNS for under, card in pairwise(position.piles[column])
    )


def merit(game: Game, position: Position, move: Move) -> float:
    """Joins runs in suit, high cards first, and spends an empty column last.

    The stock deals only onto full columns. So while it has cards, any way of filling one will do,
    and with nothing left to dig for, none is emptied: that would undo the filling.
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
