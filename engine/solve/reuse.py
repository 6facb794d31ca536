"""Finds a way back onto a winning line that a player has left, quicker than a new search."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import accumulate

from engine.game import Game
from engine.moves import Move
from engine.position import Position

_Step = tuple[list[Move], Position]


def _key(position: Position) -> Hashable:
    return tuple(position.piles.values())


def _carrying_on(game: Game, position: Position, line: Sequence[Move]) -> Iterator[_Step]:
    """With those moves of the line that can still be made."""
    made: list[Move] = []
    for move in line:
        if move in game.legal(position):
            position = game.apply(position, move)
            yield (made := [*made, move]), position


def _going_back(game: Game, position: Position) -> Iterator[_Step]:
    yield [], position
    yield from (([move], game.apply(position, move)) for move in game.legal(position))


def rejoin(
    game: Game, position: Position, fork: Position, line: Sequence[Move]
) -> list[Move] | None:
    """A win from `position`, given a `line` that wins from `fork`, where the player left it."""
    path = [*accumulate(line, game.apply, initial=fork)]
    places = {_key(each): at for at, each in enumerate(path)}
    for steps in _carrying_on(game, position, line), _going_back(game, position):
        for made, there in steps:
            at = places.get(_key(there))
            if at is not None and there.redeals <= path[at].redeals:
                return [*made, *line[at:]]
    return None
