"""What earlier searches of one game have shown, and a search that builds on it."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.moves import Move
from engine.play import Play
from engine.solve import Answer, solve
from engine.solve.reuse import rejoin
from engine.solve.search import Expired
from engine.solve.shorten import shorten


def _shared(one: Sequence[Move], other: Sequence[Move]) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(one), len(other)))


class Earlier(NamedTuple):
    """Both lines run from the start of the game."""

    won: list[Move] | None = None  # the last solution
    lost: list[Move] | None = None  # it leads to a position that is proved lost

    def _is_lost_after(self, moves: list[Move]) -> bool:
        """Only a cheat leads out of a lost position."""
        if self.lost is None or moves[: len(self.lost)] != self.lost:
            return False
        return all(move.verb != "cheat" for move in moves[len(self.lost) :])

    def solve(self, play: Play, expired: Expired) -> Answer:
        game, moves = play.game, play.moves
        if self._is_lost_after(moves):
            return Answer("unwinnable")
        if self.won is not None:
            fork = _shared(moves, self.won)
            if line := rejoin(game, play.position, play.position_after(fork), self.won[fork:]):
                return Answer("winnable", tuple(shorten(game, play.position, line, expired)))
        return solve(game, play.position, expired)

    def after(self, moves: list[Move], verdict: str, solution: Sequence[Move]) -> "Earlier":
        """With the answer on the position after those moves."""
        if verdict == "winnable":
            return self._replace(won=[*moves, *solution])
        return self._replace(lost=[*moves]) if verdict == "unwinnable" else self
