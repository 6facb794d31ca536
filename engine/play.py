"""A game in progress: a start and a list of moves. Undo, redo and records are all that list."""

from functools import reduce
from typing import Any

from engine.game import Game
from engine.moves import Move
from engine.position import Position

_STRIDE = 32  # a position is kept for every so many moves, so a long game stays small


class Play:
    def __init__(self, game: Game, start: int | Position) -> None:
        """`start` is a deal number, or any position."""
        self.game = game
        self.deal = start if isinstance(start, int) else None
        self.start = self.position = game.deal(start) if isinstance(start, int) else start
        self.moves: list[Move] = []
        self.undone: list[Move] = []  # the next one to redo is last
        self._kept = [self.start]
        self._peaks = [(0, game.progress(self.start))]  # each new best: moves made, and progress

    @property
    def legal(self) -> list[Move]:
        return self.game.legal(self.position)

    @property
    def best_progress(self) -> int:
        """The highest progress that the game has had. The start counts, and undone moves do not."""
        return self._peaks[-1][1]

    def make(self, move: Move) -> None:
        """Plays a move, or raises IllegalMoveError. Any but the next to redo ends all redoing."""
        self._reach(self.game.play(self.position, move), move)
        if self.undone and self.undone.pop() != move:
            self.undone.clear()

    def repeat(self, move: Move) -> None:
        """Plays a move unchecked, which is ten times as fast."""
        self._reach(self.game.apply(self.position, move), move)

    def _reach(self, position: Position, move: Move) -> None:
        self.position = position
        self.moves.append(move)
        if len(self.moves) % _STRIDE == 0:
            self._kept.append(position)
        if (progress := self.game.progress(position)) > self._peaks[-1][1]:
            self._peaks.append((len(self.moves), progress))

    def undo(self) -> None:
        self.undone.append(self.moves.pop())
        self.position = self.position_after(len(self.moves))
        del self._kept[len(self.moves) // _STRIDE + 1 :]
        if self._peaks[-1][0] > len(self.moves):
            self._peaks.pop()

    def position_after(self, count: int) -> Position:
        """The position after the first `count` moves."""
        kept, rest = divmod(count, _STRIDE)
        return reduce(self.game.apply, self.moves[count - rest : count], self._kept[kept])

    def again(self) -> "Play":
        """The same cards, from the start."""
        return Play(self.game, self.deal or self.start)

    def start_record(self) -> dict[str, Any]:
        piles = {name: list(cards) for name, cards in self.start.piles.items()}
        start = {"deal": self.deal} if self.deal else {"piles": piles}
        return {"game": self.game.name, "options": self.game.variant, **start}

    def record(self) -> dict[str, Any]:
        return self.start_record() | {"moves": [str(move) for move in self.moves]}
