"""Whether a position can be won, seeing every card, and how."""

import gc
from collections.abc import Callable
from contextlib import suppress
from functools import reduce
from typing import Literal, NamedTuple

from engine.game import Game
from engine.games.astra import Astra
from engine.games.calculation import Calculation
from engine.games.elfer import Elfer
from engine.games.freecell import FreeCell
from engine.games.kingnace import KingNAce
from engine.games.klondike import Klondike
from engine.games.pyramid import Pyramid
from engine.games.scrooge import Scrooge
from engine.games.shift import Shift
from engine.games.spider import Spider
from engine.games.tidyup import TidyUp
from engine.games.towers import Towers
from engine.games.tripeaks import TriPeaks
from engine.moves import Move
from engine.position import Position
from engine.solve import (
    astra,
    calculation,
    elfer,
    freecell,
    general,
    kingnace,
    klondike,
    pyramid,
    scrooge,
    shift,
    spider,
    tidyup,
    towers,
    tripeaks,
)
from engine.solve.guessing import guess
from engine.solve.search import Expired, IrregularError, UndecidedError

__all__ = ["Answer", "guess", "solve"]


# Each returns a winning line, or None for a proof that there is none, or raises.
_SPECIALISTS: dict[type[Game], Callable[[Game, Position, Expired], list[Move] | None]] = {
    Astra: astra.solve,
    Calculation: calculation.solve,
    Elfer: elfer.solve,
    FreeCell: freecell.solve,
    KingNAce: kingnace.solve,
    Klondike: klondike.solve,
    Pyramid: pyramid.solve,
    Scrooge: scrooge.solve,
    Shift: shift.solve,
    Spider: spider.solve,
    TidyUp: tidyup.solve,
    Towers: towers.solve,
    TriPeaks: tripeaks.solve,
}


class Answer(NamedTuple):
    verdict: Literal["winnable", "unwinnable", "unknown"]
    solution: tuple[Move, ...] = ()


def _find(game: Game, position: Position, expired: Expired) -> list[Move] | None:
    if specialist := _SPECIALISTS.get(type(game)):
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
