"""The plain solver, which searches any position of any game by the game's own legal moves.

The search is slow, but it assumes little. It serves the positions that only a cheat can reach.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import count
from typing import TypeVar

from engine.game import Game
from engine.moves import Move
from engine.position import Position, kind
from engine.solve.search import Expired, Space, search_with_depth_first
from engine.solve.shorten import shorten

Key = TypeVar("Key")
_State = tuple[str, int]  # the piles as text, and the redeals used
_WEIGHTS = {"f": 0, "out": 0, "stock": 3, "waste": 3}  # a card's cost by its pile, otherwise 2


def retrace(
    game: Game, position: Position, keys: Iterable[Key], key: Callable[[Position], Key]
) -> list[Move]:
    """Return the moves that lead through the positions with these keys, one move for each key."""
    line = []
    for wanted in keys:
        after = ((move, game.apply(position, move)) for move in game.moves(position))
        move, position = next(step for step in after if key(step[1]) == wanted)
        line.append(move)
    return line


def _state(position: Position) -> _State:
    return ",".join(map(" ".join, position.piles.values())), position.redeals


class _Positions(Space[_State]):
    """The search over whole positions, with one step for each legal move.

    A position is dropped only if the same piles were reached before with no more redeals used,
    since that earlier position is no worse.
    """

    room = 50_000

    def __init__(self, game: Game, start: Position) -> None:
        self.game = game
        self.names = list(start.piles)
        self.weights = [_WEIGHTS.get(kind(name), 2) for name in self.names]
        self.fewest: dict[str, int] = {}
        self.wins: set[_State] = set()
        self.rated = count()

    def children(self, state: _State) -> Iterator[_State]:
        piles = (tuple(pile.split()) for pile in state[0].split(","))
        position = Position(dict(zip(self.names, piles, strict=True)), state[1])
        if len(self.fewest) > self.room:
            self.fewest.clear()
        for move in self.game.moves(position):
            after = self.game.apply(position, move)
            text, redeals = child = _state(after)
            if redeals <= self.fewest.get(text, redeals):
                self.fewest[text] = redeals
                if self.game.won(after):
                    self.wins.add(child)
                yield child

    def rate(self, state: _State) -> tuple[int, float]:
        """Rate a state by its face-down cards, and by the cards not yet out or on a foundation."""
        piles = zip(self.weights, state[0].split(","), strict=True)
        hidden = sum(map(str.islower, state[0]))
        cost = sum(weight * ((len(pile) + 1) // 3) for weight, pile in piles) + 2 * hidden
        return 0, cost + next(self.rated) / 1e9  # among equal costs, the oldest goes first

    def won(self, state: _State) -> bool:
        return state in self.wins


def solve(game: Game, position: Position, expired: Expired) -> list[Move] | None:
    """Return a winning line for a position of any game, or None if there is none."""
    path = search_with_depth_first(
        lambda: _Positions(game, position), _state(position), (200, 50), expired
    )
    if path is None:
        return None
    return shorten(game, position, retrace(game, position, path[1:], _state), expired)
