"""Search by a game's own rules, for any game and any position. Slow, but it assumes little."""

from collections.abc import Callable, Iterable, Iterator
from itertools import count
from typing import TypeVar

from engine.game import Game
from engine.moves import Move
from engine.position import Position, kind
from engine.solve.search import Expired, Space, search_or_plunge
from engine.solve.shorten import shorten

Key = TypeVar("Key")
_State = tuple[str, int]  # the piles as text, and the redeals used
_WEIGHTS = {"f": 0, "out": 0, "stock": 3, "waste": 3}  # of a card, by where it lies; others 2


def retrace(
    game: Game, position: Position, keys: Iterable[Key], key: Callable[[Position], Key]
) -> list[Move]:
    """The moves that lead through the positions with these keys, one move to each."""
    line = []
    for wanted in keys:
        after = ((move, game.apply(position, move)) for move in game.moves(position))
        move, position = next(step for step in after if key(step[1]) == wanted)
        line.append(move)
    return line


def _state(position: Position) -> _State:
    return ",".join(map(" ".join, position.piles.values())), position.redeals


class _Positions(Space[_State]):
    """Drops only a position that was met before with no more redeals used, which is no worse."""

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
        piles = zip(self.weights, state[0].split(","), strict=True)
        hidden = sum(map(str.islower, state[0]))
        cost = sum(weight * ((len(pile) + 1) // 3) for weight, pile in piles) + 2 * hidden
        return 0, cost + next(self.rated) / 1e9  # where nothing tells them apart, breadth first

    def won(self, state: _State) -> bool:
        return state in self.wins


def solve(game: Game, position: Position, expired: Expired) -> list[Move] | None:
    path = search_or_plunge(
        lambda: _Positions(game, position), _state(position), (200, 50), expired
    )
    if path is None:
        return None
    return shorten(game, position, retrace(game, position, path[1:], _state), expired)
