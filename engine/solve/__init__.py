"""Whether a position can be won, seeing every card, and how."""

from functools import reduce
from typing import Literal, NamedTuple

from engine.game import Game
from engine.moves import Move
from engine.position import Position
from engine.solve import general
from engine.solve.guessing import guess
from engine.solve.search import Expired, UndecidedError
from engine.solve.shorten import shorten

__all__ = ["Answer", "guess", "solve"]


class Answer(NamedTuple):
    verdict: Literal["winnable", "unwinnable", "unknown"]
    solution: tuple[Move, ...] = ()


def solve(game: Game, position: Position, expired: Expired) -> Answer:
    """Searches until `expired` says to stop. A win has been replayed, and a loss is a proof."""
    if game.won(position):
        return Answer("winnable")
    try:
        line = general.solve(game, position, expired)
    except UndecidedError:
        return Answer("unknown")
    if line is None:
        return Answer("unwinnable")
    line = shorten(game, position, line, expired)
    if not game.won(reduce(game.play, line, position)):
        raise AssertionError(f"the solver's line does not win {game.name}")
    return Answer("winnable", tuple(line))
