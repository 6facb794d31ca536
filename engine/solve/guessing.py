"""A sensible move, for when the search does not know."""

from collections.abc import Container

from engine.game import Game
from engine.moves import Move
from engine.position import Pile, Position


def _merit(move: Move) -> int:
    return 2 if move.builds or move.verb == "take" else int(move.verb == "carry")


def guess(game: Game, position: Position, been: Container[tuple[Pile, ...]]) -> Move | None:
    """The likeliest move that leads to no position whose piles are in `been`."""
    for move in sorted(game.legal(position), key=_merit, reverse=True):
        if tuple(game.apply(position, move).piles.values()) not in been:
            return move
    return None
