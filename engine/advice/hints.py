"""The choice of a hint: the move that a good player would try first, among those that keep the win.

A winning line is known at the start. Each move that looks better than the line's own is tried in
turn, by playing the line on after it, and failing that by a short search.

Following hints always wins, because each hint does one of three things that cannot go on for ever.
It has a gain, or it takes a card from the stock, the waste or the reserve, or it leaves a winning
line that takes less effort than the one before.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from engine.advice.merits import TURNING, merit
from engine.moves import Move
from engine.play import Play
from engine.position import Pile, kind
from engine.solve import Answer, solve
from engine.solve.reuse import Plan
from engine.solve.search import Expired, within
from engine.solve.shorten import shorten

_MOST_TRIED = 8  # moves that are tried for one hint
_POLLS = 300  # for the search after one of them, halved each time that the move is left undecided
_CARRY_EFFORT = 5  # the effort of moving cards, where turning the stock is 1
_DETOUR = 8 * _CARRY_EFFORT  # the extra effort that it is worth to bring a card into play


class Hint(NamedTuple):
    """A winning line whose first move is the hint."""

    line: list[Move]
    loses: Move | None = None  # a more tempting move, which is proved to lose


def hints(play: Play, line: Sequence[Move], budget: Callable[[], Expired]) -> Iterator[Hint]:
    """Yield a hint for the play's position, make its move, and so on until the game is won.

    `line` is any win from that position, and `budget` gives the budget of each hint.
    """
    chooser = _Chooser(play)
    while line:
        hint = chooser.choose(Plan(play.game, play.position, line), budget())
        yield hint
        chooser.been.add(play.position.key)
        play.repeat(hint.line[0])
        line = hint.line[1:]


def has_gain(play: Play, move: Move) -> bool:
    """Return whether a move of cards takes the game further than it has been."""
    after = play.game.apply(play.position, move)
    return bool(move.piles) and play.game.progress(after) > play.best_progress


def _effort(line: Sequence[Move]) -> int:
    return sum(_CARRY_EFFORT if move.piles else 1 for move in line)


class _Chooser:
    """The chooser of each hint in a game, which remembers the moves that were hard to decide."""

    def __init__(self, play: Play) -> None:
        self._play, self._game = play, play.game
        self.been = {
            each.key for each in accumulate(play.moves, play.game.apply, initial=play.start)
        }
        self._undecided = Counter[Move]()

    def _appeal(self, move: Move) -> tuple[bool, bool, float]:
        """Return a sort key that favours safe moves, then gains, then the moves of most merit."""
        game, position = self._game, self._play.position
        is_safe = move.builds and game.is_safe(position, move)
        return is_safe, has_gain(self._play, move), merit(game, position, move)

    def _rivals(self, own: Move) -> list[Move]:
        """Return the moves that look better than the line's own, the best first.

        Of moves that differ only in which empty cell or column they use, one is kept.
        """
        game, position = self._game, self._play.position
        safe = game.safe_move(position)  # the one that the table would play by itself
        if own == safe:
            return []
        appeals = {move: self._appeal(move) for move in game.legal(position)}
        better = [move for move in appeals if appeals[move] > appeals[own] or move == safe]
        distinct: dict[tuple[Pile, ...], Move] = {}
        for move in sorted(better, key=lambda move: (move == safe, appeals[move]), reverse=True):
            distinct.setdefault(game.sorted_piles(game.apply(position, move).piles), move)
        return [*distinct.values()][:_MOST_TRIED]

    def choose(self, plan: Plan, expired: Expired) -> Hint:
        """Return the most natural hint that is proved in the time, or else the plan's own move."""
        plan, loses = self._without_idle_start(plan, expired), None
        for move in self._rivals(plan.line[0]):
            verdict, rest = self._outcome(move, plan, expired)
            if verdict == "unwinnable":
                loses = loses or move
            elif verdict == "winnable" and self._is_worth_it(line := [move, *rest], plan):
                return Hint(line, loses)
        return Hint(plan.line, loses)

    def _without_idle_start(self, plan: Plan, expired: Expired) -> Plan:
        """Return the plan without any first moves that only shift cards and are not needed."""
        game, position = self._game, self._play.position
        while plan.line[0].piles and merit(game, position, plan.line[0]) <= TURNING:
            if expired() or not (line := plan.followed_from(position, first=1)):
                break
            plan = Plan(game, position, line)
        return plan

    def _outcome(self, move: Move, plan: Plan, expired: Expired) -> Answer:
        """Return the verdict on the position after a move. Only a tempting move gets a search."""
        game, after = self._game, self._game.apply(self._play.position, move)
        if game.won(after):
            return Answer("winnable")
        if line := plan.followed_from(after):
            line = shorten(game, after, line, lambda: True)
            if self._is_worth_it([move, *line], plan):
                return Answer("winnable", tuple(line))
        _, gains, its_merit = self._appeal(move)
        if expired() or not (gains or its_merit > TURNING):
            return Answer("unknown")
        answer = solve(game, after, within(_POLLS >> self._undecided[move], expired))
        self._undecided[move] += answer.verdict == "unknown"
        return answer

    def _is_worth_it(self, line: list[Move], plan: Plan) -> bool:
        """Return whether a winning line may replace the plan, with no risk of going in circles."""
        play, move = self._play, line[0]
        brings_in = bool(move.piles) and kind(move.source) in ("stock", "waste", "r")
        if not has_gain(play, move) and _effort(line) > _effort(plan.line) + _DETOUR * brings_in:
            return False
        behind = self.been - {each.key for each in plan.path} | {play.position.key}
        _, *ahead = accumulate(line, self._game.apply, initial=play.position)
        return behind.isdisjoint(each.key for each in ahead)
