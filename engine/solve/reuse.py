"""A way back onto a winning line that the player has left, which is quicker than a new search."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import accumulate

from engine.game import Game
from engine.moves import Move
from engine.position import Position

_Step = tuple[list[Move], Position]


def _key(position: Position) -> Hashable:
    return tuple(position.piles.values())


def _follow_line(game: Game, position: Position, line: Sequence[Move]) -> Iterator[_Step]:
    """Play the moves of `line` that are still legal, skipping the others.

    After each move, yield the moves made so far and the position reached.
    """
    made: list[Move] = []
    for move in line:
        if move in game.legal(position):
            position = game.apply(position, move)
            yield (made := [*made, move]), position


def _within_one_move(game: Game, position: Position) -> Iterator[_Step]:
    """Yield the position itself and each one a move away, each with the moves that reach it."""
    yield [], position
    yield from (([move], game.apply(position, move)) for move in game.legal(position))


def rejoin(
    game: Game, position: Position, fork: Position, line: Sequence[Move]
) -> list[Move] | None:
    """Return a win from `position` that rejoins `line`, or None if no way back is found.

    `line` wins from `fork`, which is the position where the player left it.
    """
    path = [*accumulate(line, game.apply, initial=fork)]
    places = {_key(each): at for at, each in enumerate(path)}
    for steps in _follow_line(game, position, line), _within_one_move(game, position):
        for made, there in steps:
            at = places.get(_key(there))
            if at is not None and there.redeals <= path[at].redeals:
                return [*made, *line[at:]]
    return None
