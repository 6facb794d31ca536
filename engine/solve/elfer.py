"""The solver for Elfer, where all that matters is how many pairs and triplets have been taken.

Those two counts fix which cards have been dealt. A card belongs to just one kind of set, so the
counts also fix how many more pairs and triplets the table offers, whichever sets were taken. One
position therefore stands for all that have the same counts.
"""

from collections.abc import Iterator

from engine.game import Game
from engine.moves import Move
from engine.position import Position
from engine.solve.search import Expired, Space, search

_Counts = tuple[int, int]


class _SetCounts(Space[_Counts]):
    """The search over the counts of pairs and triplets, keeping one position and line for each."""

    def __init__(self, game: Game, start: Position) -> None:
        self.game = game
        self.reached: dict[_Counts, tuple[Position, list[Move]]] = {(0, 0): (start, [])}

    def children(self, state: _Counts) -> Iterator[_Counts]:
        pairs, triplets = state
        position, line = self.reached[state]
        for move in self.game.moves(position):
            child = (pairs + 1, triplets) if len(move.piles) == 2 else (pairs, triplets + 1)
            if child not in self.reached:
                self.reached[child] = self.game.apply(position, move), [*line, move]
                yield child

    def rate(self, state: _Counts) -> tuple[int, float]:
        return 0, -sum(state)

    def won(self, state: _Counts) -> bool:
        return self.game.won(self.reached[state][0])


def solve(game: Game, position: Position, expired: Expired) -> list[Move] | None:
    """Return a winning line for an Elfer position, or None if there is none."""
    space = _SetCounts(game, position)
    path = search(space, (0, 0), expired)
    return None if path is None else space.reached[path[-1]][1]
