"""Whether a position can be won, seeing every card, and how."""

import gc
from collections.abc import Callable
from contextlib import suppress
from functools import reduce
from importlib import import_module
from importlib.util import find_spec
from typing import Literal, NamedTuple

from engine.game import Game
from engine.games import GAMES
from engine.moves import Move
from engine.position import Position
from engine.solve import general
from engine.solve.guessing import guess
from engine.solve.search import Expired, IrregularError, UndecidedError

__all__ = ["Answer", "guess", "solve"]


# It returns a winning line, or None for a proof that there is none, or raises.
_Solver = Callable[[Game, Position, Expired], list[Move] | None]


class Answer(NamedTuple):
    verdict: Literal["winnable", "unwinnable", "unknown"]
    solution: tuple[Move, ...] = ()


def _specialist(game: Game) -> _Solver | None:
    """The module of the game's name. It is imported late, as a table needs only `guess`."""
    name = f"{__name__}.{game.name}"
    return import_module(name).solve if type(game) in GAMES and find_spec(name) else None


def _find(game: Game, position: Position, expired: Expired) -> list[Move] | None:
    if specialist := _specialist(game):
        with suppress(IrregularError):
            return specialist(game, position, expired)
    return general.solve(game, position, expired)


def solve(game: Game, position: Position, expired: Expired) -> Answer:
    """Searches until `expired` says to stop. A win has been replayed, and a loss is a proof."""
    if game.won(position):
        return Answer("winnable")
    collecting = gc.isenabled()
    gc.disable()  # it would go through the search's tables again and again, and find nothing
    try:
        line = _find(game, position, expired)
    except UndecidedError:
        return Answer("unknown")
    finally:
        if collecting:
            gc.enable()
    if line is None:
        return Answer("unwinnable")
    if not game.won(reduce(game.play, line, position)):
        raise AssertionError(f"the solver's line does not win {game.name}")
    return Answer("winnable", tuple(line))
