"""Spider, with any number of suits.

Wins are sought in leaps from deal to deal, which leave out most moves and so prove nothing. Only
if those run out is every legal move tried, and only that search can call a position lost.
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
    for before, state in pairwise(path):
        table = before.table
        for step in state.steps:
            yield move_of(table, step)
            table = after(table, step)
        if state.turns > before.turns:
            yield TURN


def solve(game: Game, position: Position, expired: Expired) -> list[Move] | None:
    start, rows = State(0, table_of(position)), rows_of(position)
    path = search(Leaps(rows, expired), start, expired)
    path = path or search(EveryMove(rows, expired), start, expired)
    if path is None:
        return None
    return shorten(game, position, list(_moves(path)), lambda: True)  # only to take out loops
