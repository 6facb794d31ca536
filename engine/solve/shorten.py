"""Removal of the detours from a winning line."""

from itertools import accumulate

from engine.game import Game
from engine.moves import Move, carry
from engine.position import Position
from engine.solve.search import Expired

_LONGEST_STOP = 30  # moves between a card's two moves, beyond which they are not joined


def shorten(game: Game, position: Position, line: list[Move], expired: Expired) -> list[Move]:
    """Return a winning line shortened by always making the move that lands furthest along it.

    Once the budget is spent only the line's own moves are tried, which still removes every loop.
    """
    positions = list(accumulate(line, game.apply, initial=position))
    last = {each.key: index for index, each in enumerate(positions)}
    short, hurried = [], False
    while (index := last[position.key]) < len(line):
        hurried = hurried or expired()
        best, reach = line[index], index + 1
        for move in () if hurried else game.moves(position):
            after = game.apply(position, move)
            lands = last.get(after.key, 0)
            if lands > reach and after.redeals <= positions[lands].redeals:
                best, reach = move, lands
        short.append(best)
        position = game.apply(position, best)
    return short


def _replayed(game: Game, position: Position, moves: list[Move]) -> list[Position]:
    """Return the position after each of these moves, or none if one of them is not legal."""
    positions = []
    for move in moves:
        if move not in game.moves(position):
            return []
        positions.append(position := game.apply(position, move))
    return positions


def without_stopovers(
    game: Game, position: Position, line: list[Move], expired: Expired
) -> list[Move]:
    """Return a line in which cards that were moved twice go straight to their place."""
    line, positions, at = [*line], [*accumulate(line, game.apply, initial=position)], 0
    while at < len(line) and not expired():
        first = line[at]
        later = range(at + 1, min(at + _LONGEST_STOP, len(line))) if first.piles else ()
        end = next((n for n in later if line[n].piles[:1] == first.piles[1:]), None)
        if end and line[end].size == first.size:
            between, target = line[at + 1 : end], line[end].target
            direct = [carry(first.source, target, first.size)] * (first.source != target)
            for moves in between + direct, direct + between:
                reached = _replayed(game, positions[at], moves)
                if reached[-1:] == [positions[end + 1]]:
                    line[at : end + 1], positions[at + 1 : end + 2] = moves, reached
                    at -= 1
                    break
        at += 1
    return line
