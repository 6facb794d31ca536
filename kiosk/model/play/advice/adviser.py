"""The solver's verdicts on the positions of one game."""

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
        self._known: dict[Hashable, tuple[Verdict, Move | None]] = {}
        self._asked: tuple[Position, Question] | None = None
        self._earlier: Earlier | None = None

    @property
    def thinking(self) -> bool:
        return self._asked is not None

    def known(self) -> tuple[Verdict | None, Move | None]:
        """Return any known verdict on the current position and the move to make, without asking."""
        return self._known.get(_key(self._play.position), (None, None))

    def verdict(self, moves: int) -> Verdict | None:
        """Return the verdict on the position after so many moves, asking the solver if need be.

        This never blocks. None means that the solver is at work, so call again later.
        """
        play = self._play
        position = play.position if moves == len(play.moves) else play.position_after(moves)
        if self._asked and self._asked[0] != position:
            self.cancel()
        if play.game.won(position):
            return "winnable"
        if self._asked and (answer := self._asked[1].answer):
            self._asked = None
            self._learn(position, answer.verdict, answer.moves)
            self._build_on(play.moves[:moves], answer)
        if not self._earlier and (win := known_win(play.game, play.deal)):
            self._learn(play.start, "winnable", win)
            self._build_on([], Answer("winnable", win))
        if known := self._known.get(_key(position)):
            return known[0]
        self._asked = self._asked or (position, Question(play, moves, self._earlier))
        return None

    def _build_on(self, moves: list[Move], answer: Answer) -> None:
        """Keep the line that an answer has won or proved lost, for later searches to reuse."""
        from engine.solve.earlier import Earlier  # late: a start needs no solver

        self._earlier = (self._earlier or Earlier()).after(moves, answer.verdict, answer.moves)

    def _learn(self, position: Position, verdict: Verdict, moves: list[Move]) -> None:
        """Remember a verdict, and for a winnable position every position on the way to the win."""
        if len(self._known) > _REMEMBERED:
            self._known.clear()
        self._known[_key(position)] = verdict, moves[0] if moves else None
        if verdict == "winnable":
            for move in moves:
                self._known[_key(position)] = verdict, move
                position = self._play.game.apply(position, move)

    def ask_anew(self) -> None:
        """Forget an empty answer on the current position, such as a solver that died leaves."""
        if self.known() == ("unknown", None):
            del self._known[_key(self._play.position)]

    def cancel(self) -> None:
        """Stop the solver, if it is running."""
        if self._asked:
            self._asked[1].cancel()
            self._asked = None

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
