"""The solver, which sees every card and finds whether a position can be won, and how.

A "line" is a sequence of moves. A "specialist" is the solver for one game, in the module of that
game's name. The `general` solver serves any game that a game file describes, and the `plain` one
any position that the others do not cover.
"""

import gc
from collections.abc import Callable
from contextlib import suppress
from functools import reduce
from importlib import import_module
from typing import Literal, NamedTuple

from engine.described import DescribedGame
from engine.game import Game
from engine.games import CODED
from engine.moves import Move
from engine.position import Position
from engine.solve import plain
from engine.solve.search import Expired, IrregularError, UndecidedError

__all__ = ["Answer", "solve"]


# A solver returns a winning line, or None if it has proved that there is none. Otherwise it raises
# UndecidedError or IrregularError.
_Solver = Callable[[Game, Position, Expired], list[Move] | None]


class Answer(NamedTuple):
    """The solver's verdict on a position, with the winning moves if it is winnable."""

    verdict: Literal["winnable", "unwinnable", "unknown"]
    solution: tuple[Move, ...] = ()


def _own_solver(game: Game) -> _Solver | None:
    """Return the solver that is named after one of the first games, or else the general one.

    The module is imported late, so that a process loads only the solver that it needs.
    """
    if game.name not in CODED and not isinstance(game, DescribedGame):
        return None
    module = game.name if game.name in CODED else "general"
    solver: _Solver = import_module(f"{__name__}.{module}").solve
    return solver


def _find(game: Game, position: Position, expired: Expired) -> list[Move] | None:
    """Solve with the game's own solver if it covers the position, or else with the plain one."""
    if solver := _own_solver(game):
        with suppress(IrregularError):
            return solver(game, position, expired)
    return plain.solve(game, position, expired)


def solve(game: Game, position: Position, expired: Expired) -> Answer:
    """Search for a win from a position, until there is an answer or `expired` returns True.

    A solution has been checked by replaying it, and a verdict of "unwinnable" has been proved.
    """
    if game.won(position):
        return Answer("winnable")
    collecting = gc.isenabled()
    gc.disable()  # the collector would scan the search's tables again and again, and free nothing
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
