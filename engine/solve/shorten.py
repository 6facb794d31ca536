"""Removal of the detours from a winning line."""

from itertools import accumulate

from engine.game import Game
from engine.moves import Move
from engine.position import Pile, Position
from engine.solve.search import Expired


def _key(position: Position) -> tuple[Pile, ...]:
    return tuple(position.piles.values())


def shorten(game: Game, position: Position, line: list[Move], expired: Expired) -> list[Move]:
    """Return a winning line shortened by always making the move that lands furthest along it.

    Once the budget is spent only the line's own moves are tried, which still removes every loop.
    """
    positions = list(accumulate(line, game.apply, initial=position))
    last = {_key(each): index for index, each in enumerate(positions)}
    short, hurried = [], False
    while (index := last[_key(position)]) < len(line):
        hurried = hurried or expired()
        best, reach = line[index], index + 1
        for move in () if hurried else game.moves(position):
            after = game.apply(position, move)
            lands = last.get(_key(after), 0)
            if lands > reach and after.redeals <= positions[lands].redeals:
                best, reach = move, lands
        short.append(best)
        position = game.apply(position, best)
    return short
