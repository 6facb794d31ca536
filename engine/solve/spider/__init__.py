"""The solver for Spider, with any number of suits.

The first search goes in "leaps", each from one deal of the stock to the next. Leaps leave out most
moves, so they can find a win but cannot prove a loss. Only if they run out is every legal move
tried, and only that second search can call a position lost.
"""

from collections.abc import Iterator
from itertools import pairwise

from engine.game import Game
from engine.moves import TURN, Move
from engine.position import Position
from engine.solve.search import Expired, search
from engine.solve.shorten import shorten
from engine.solve.spider.spaces import EveryMove, Leaps, State
from engine.solve.spider.table import after, move_of, rows_of, table_of


def _moves(path: list[State]) -> Iterator[Move]:
    """Yield the moves that play out a path of states."""
    for before, state in pairwise(path):
        table = before.table
        for step in state.steps:
            yield move_of(table, step)
            table = after(table, step)
        if state.turns > before.turns:
            yield TURN


def solve(game: Game, position: Position, expired: Expired) -> list[Move] | None:
    """Return a winning line for a Spider position, or None if there is none."""
    start, rows = State(0, table_of(position)), rows_of(position)
    path = search(Leaps(rows, expired), start, expired)
    path = path or search(EveryMove(rows, expired), start, expired)
    if path is None:
        return None
    return shorten(game, position, list(_moves(path)), lambda: True)  # only to take out loops
