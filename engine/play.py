"""A game in progress, held as a start and a list of moves.

Undo, redo and records are all derived from that list.
"""

from functools import reduce
from typing import Any, NamedTuple

from engine.game import Game
from engine.moves import Move
from engine.position import Position

_STRIDE = 32  # moves between stored positions; storing few keeps a long game small
LONGEST_CHAIN, WINNING_POINTS, _POINTS_A_GAIN = 10, 1000, 10


class _Peak(NamedTuple):
    """A new best progress, with the number of moves, the chain and the points at that moment."""

    moves: int
    progress: int
    chain: int
    points: int


class Play:
    """One deal as it is played: its moves, its current position and its points.

    A "gain" is a move that raises the game's progress above its best so far.
    """

    def __init__(self, game: Game, start: int | Position) -> None:
        """Begin a game from `start`, which is a deal number or any position."""
        self.game = game
        self.deal = start if isinstance(start, int) else None
        self.start = self.position = game.deal(start) if isinstance(start, int) else start
        self.moves: list[Move] = []
        self.undone: list[Move] = []  # the next one to redo is last
        self._kept = [self.start]  # the position after every `_STRIDE` moves
        self._peaks = [_Peak(0, game.progress(self.start), 0, 0)]
        self._fair_moves: int | None = None  # how many moves came before the first cheat, if any

    @property
    def legal(self) -> list[Move]:
        """The legal moves of the current position."""
        return self.game.legal(self.position)

    @property
    def best_progress(self) -> int:
        """The highest progress that the game has had. The start counts, and undone moves do not."""
        return self._peaks[-1].progress

    @property
    def chain(self) -> int:
        """The number of gains in a row that end with the last move, up to `LONGEST_CHAIN`."""
        last = self._peaks[-1]
        return last.chain if last.moves == len(self.moves) else 0

    @property
    def points(self) -> int:
        """The points earned by gains and by a win. Nothing is earned after a cheat.

        Only a new best progress is a gain, so moving cards round in a circle earns nothing.
        """
        wins = self.moves and self._fair_moves is None and self.game.won(self.position)
        return self._peaks[-1].points + (WINNING_POINTS if wins else 0)

    def make(self, move: Move) -> None:
        """Play a move, or raise IllegalMoveError.

        Any move other than the next one to redo clears the moves that could be redone.
        """
        self._advance(self.game.play(self.position, move), move)
        if self.undone and self.undone.pop() != move:
            self.undone.clear()

    def repeat(self, move: Move) -> None:
        """Play a move without checking that it is legal, which is ten times as fast as `make`."""
        self._advance(self.game.apply(self.position, move), move)

    def _advance(self, position: Position, move: Move) -> None:
        """Record a move and the position that it leads to, and score any gain."""
        chain, self.position = min(self.chain + 1, LONGEST_CHAIN), position
        if move.verb == "cheat" and self._fair_moves is None:
            self._fair_moves = len(self.moves)
        self.moves.append(move)
        if len(self.moves) % _STRIDE == 0:
            self._kept.append(position)
        best, progress = self._peaks[-1], self.game.progress(position)
        if progress > best.progress:
            chain = chain if self._fair_moves is None else 0
            points = best.points + _POINTS_A_GAIN * chain * (progress - best.progress)
            self._peaks.append(_Peak(len(self.moves), progress, chain, points))

    def undo(self) -> None:
        """Take back the last move, and keep it so that it can be redone."""
        self.undone.append(self.moves.pop())
        self.position = self.position_after(len(self.moves))
        del self._kept[len(self.moves) // _STRIDE + 1 :]
        if self._peaks[-1].moves > len(self.moves):
            self._peaks.pop()
        if self._fair_moves == len(self.moves):
            self._fair_moves = None

    def position_after(self, count: int) -> Position:
        """Return the position after the first `count` moves."""
        kept, rest = divmod(count, _STRIDE)
        return reduce(self.game.apply, self.moves[count - rest : count], self._kept[kept])

    def again(self) -> "Play":
        """Return a new play of the same cards, from the start."""
        return Play(self.game, self.deal or self.start)

    def start_record(self) -> dict[str, Any]:
        """Return the record without its moves: the game, its options, and the deal or piles."""
        piles = {name: list(cards) for name, cards in self.start.piles.items()}
        start = {"deal": self.deal} if self.deal else {"piles": piles}
        return {"game": self.game.name, "options": self.game.variant, **start}

    def record(self) -> dict[str, Any]:
        """Return the whole game as a JSON object, in the form that `read_record` reads."""
        return self.start_record() | {"moves": [str(move) for move in self.moves]}
