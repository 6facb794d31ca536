"""The solver's verdicts and hints on the positions of one game."""

from collections.abc import Callable, Generator, Hashable
from typing import TYPE_CHECKING

from engine.moves import Move
from engine.play import Play
from engine.position import Position
from kiosk.model.play.advice.question import Answer, Question, Verdict
from kiosk.model.play.deal_lists import known_win

if TYPE_CHECKING:
    from engine.solve.earlier import Earlier

_REMEMBERED = 5000  # positions


def _key(position: Position) -> Hashable:
    """Return the key under which the verdict on a position is remembered."""
    return *position.piles.values(), position.redeals


class Adviser:
    """A cache of the solver's answers for one game, so following a winning line costs nothing."""

    def __init__(self, play: Play) -> None:
        self._play = play
        self._verdicts: dict[Hashable, Verdict] = {}
        self._hints: dict[Hashable, Answer] = {}
        self._question: Question | None = None
        self._reached = play.position  # the position that the question's next answer is about
        self._trail: list[Move] = []  # the moves that lead there
        self._earlier: Earlier | None = None
        self.thinking = False  # an answer that was asked for has yet to come

    @property
    def known_verdict(self) -> Verdict | None:
        """The verdict on the current position, if it is known without asking."""
        return self._verdicts.get(_key(self._play.position))

    @property
    def known_hint(self) -> Answer | None:
        """The hint for the current position, if it is known without asking."""
        return self._hints.get(_key(self._play.position))

    def verdict(self, moves: int) -> Verdict | None:
        """Return the verdict on the position after so many moves, asking the solver if need be.

        This never blocks. None means that the solver is at work, so call again later.
        """
        play = self._play
        position = play.position if moves == len(play.moves) else play.position_after(moves)
        self._collect()
        verdict = "winnable" if play.game.won(position) else self._verdicts.get(_key(position))
        self.thinking = verdict is None
        if self.thinking:
            self._ask(moves, position, hints=False)
        return verdict

    def hint(self) -> Answer | None:
        """Return the hint for the current position, or None while the solver is at work on it."""
        play = self._play
        self._collect()
        hint = Answer("winnable", []) if play.game.won(play.position) else self.known_hint
        self.thinking = hint is None
        if self.thinking:
            self._ask(len(play.moves), play.position, hints=True)
        return hint

    def _ask(self, moves: int, position: Position, hints: bool) -> None:
        """Ask about the position after so many moves, unless the solver is at work on just that."""
        if self._question and self._reached == position and self._question.wants_hints >= hints:
            return
        self.cancel()
        if hints:
            self._hints.clear()  # the hints of two different lines might lead in a circle
        self._trail, self._reached, self.thinking = self._play.moves[:moves], position, True
        self._question = Question(self._play, moves, self._earlier, hints)

    def _collect(self) -> None:
        """Learn from the answers that have come, and at first from any win that is shipped."""
        play = self._play
        if not self._earlier and (win := known_win(play.game, play.deal)):
            self._learn([], play.start, Answer("winnable", win))
        if not (question := self._question):
            return
        if question.ended:
            self._question = None
        while question.answers:
            answer = question.answers.popleft()
            self._learn(self._trail, self._reached, answer)
            if answer.is_hint and answer.verdict == "winnable":
                self._trail = [*self._trail, answer.moves[0]]
                self._reached = play.game.apply(self._reached, answer.moves[0])

    def _learn(self, trail: list[Move], position: Position, answer: Answer) -> None:
        """Remember an answer about the position that the moves of `trail` lead to."""
        from engine.solve.earlier import Earlier  # late: a start needs no solver

        self._earlier = (self._earlier or Earlier()).after(trail, answer.verdict, answer.moves)
        if len(self._verdicts) > _REMEMBERED:
            self._verdicts.clear()
        self._verdicts[_key(position)] = answer.verdict
        if answer.is_hint:
            self._hints[_key(position)] = answer
        if answer.verdict == "winnable":
            for move in answer.moves[:1] if answer.is_hint else answer.moves:
                position = self._play.game.apply(position, move)
                self._verdicts[_key(position)] = "winnable"

    def ask_anew(self) -> None:
        """Forget an empty answer on the current position, such as a solver that died leaves."""
        if (hint := self.known_hint) and (hint.verdict, hint.moves) == ("unknown", []):
            del self._hints[_key(self._play.position)]
            self._verdicts.pop(_key(self._play.position), None)

    def cancel(self) -> None:
        """Stop the solver, if it is running, and keep the answers that it has given."""
        if question := self._question:
            question.cancel()
            self._collect()
        self._question, self.thinking = None, False

    def wait_for(self, moves: int) -> Generator[None, None, Verdict]:
        """Yield until the position after so many moves has a verdict, and then return it."""
        while (verdict := self.verdict(moves)) is None:
            yield
        return verdict

    def last_winnable(self) -> Generator[None, None, int | None]:
        """Find the most moves after which the game is known to have been winnable.

        The generator yields while the solver works. It returns None if it finds no such position.
        """
        # Early positions are the hard ones, so first find where it is proved lost, and work back.
        end = len(self._play.moves) + 1
        end = yield from self._first(end, lambda verdict: verdict == "unwinnable")
        if end and (yield from self.wait_for(end - 1)) != "winnable":
            end = yield from self._first(end - 1, lambda verdict: verdict != "winnable")
        return end - 1 if end else None

    def _first(self, end: int, too_late: Callable[[Verdict], bool]) -> Generator[None, None, int]:
        """Bisect for the fewest moves after which the verdict is `too_late`, or return `end`."""
        start = 0
        while start < end:
            middle = (start + end) // 2
            if too_late((yield from self.wait_for(middle))):
                end = middle
            else:
                start = middle + 1
        return end
