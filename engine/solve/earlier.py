"""The results of earlier searches in one game, and a search that reuses them."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.moves import Move
from engine.play import Play
from engine.solve import Answer, solve
from engine.solve.reuse import Plan
from engine.solve.search import Expired, within
from engine.solve.shorten import shorten

_BEFORE_STEPPING_BACK = 100  # polls, spent on finding a win that lets the player's move stand


def _common_prefix_length(one: Sequence[Move], other: Sequence[Move]) -> int:
    """Return how many moves two lines have in common before they first differ."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(one), len(other)))


class Earlier(NamedTuple):
    """The last line found to win and the last proved to lose, both from the start of the game."""

    won: list[Move] | None = None  # the last solution
    lost: list[Move] | None = None  # moves that lead to a position that is proved lost

    def _is_lost_after(self, moves: list[Move]) -> bool:
        """Return whether these moves pass through the lost position, with no cheat after it.

        Only a cheat can lead out of a lost position.
        """
        if self.lost is None or moves[: len(self.lost)] != self.lost:
            return False
        return all(move.verb != "cheat" for move in moves[len(self.lost) :])

    def solve(self, play: Play, expired: Expired) -> Answer:
        """Solve the play's position, searching afresh only if the earlier results do not help."""
        game, moves = play.game, play.moves
        if self._is_lost_after(moves):
            return Answer("unwinnable")
        fork = _common_prefix_length(moves, self.won or ())
        if self.won is None or any(move.verb == "cheat" for move in self.won[fork:]):
            return solve(game, play.position, expired)  # a win that needs an undone cheat is none
        plan = Plan(game, play.position_after(fork), self.won[fork:])
        if line := plan.followed_from(play.position):
            return Answer("winnable", tuple(shorten(game, play.position, line, expired)))
        if not (line := plan.stepped_back_to(play.position)):
            return solve(game, play.position, expired)
        afresh = solve(game, play.position, within(_BEFORE_STEPPING_BACK, expired))
        return afresh if afresh.solution else Answer("winnable", tuple(line))

    def after(self, moves: list[Move], verdict: str, solution: Sequence[Move]) -> "Earlier":
        """Return these results updated with the solver's answer on the position after `moves`."""
        if verdict == "winnable":
            return self._replace(won=[*moves, *solution])
        return self._replace(lost=[*moves]) if verdict == "unwinnable" else self
