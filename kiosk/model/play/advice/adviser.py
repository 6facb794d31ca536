"""The solver's verdicts on the positions of one game."""

from collections.abc import Callable, Generator, Hashable
from typing import TYPE_CHECKING

from engine.moves import Move
from engine.play import Play
from engine.position import Position
from kiosk.model.play.advice.question import Answer, Question, Verdict

if TYPE_CHECKING:
    from engine.solve.earlier import Earlier

_REMEMBERED = 5000  # positions


def _key(position: Position) -> Hashable:
    return *position.piles.values(), position.redeals


class Adviser:
    """Asks the solver and remembers its answers, so following a winning line costs nothing."""

    def __init__(self, play: Play) -> None:
        self._play = play
        self._known: dict[Hashable, tuple[Verdict, Move | None]] = {}
        self._asked: tuple[Position, Question] | None = None
        self._earlier: Earlier | None = None

    @property
    def thinking(self) -> bool:
        return self._asked is not None

    def known(self) -> tuple[Verdict | None, Move | None]:
        """The verdict on the position as it is, and the move to make, without asking."""
        return self._known.get(_key(self._play.position), (None, None))

    def verdict(self, moves: int) -> Verdict | None:
        """On the position after so many moves. None means: ask again later."""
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
        if known := self._known.get(_key(position)):
            return known[0]
        self._asked = self._asked or (position, Question(play, moves, self._earlier))
        return None

    def _build_on(self, moves: list[Move], answer: Answer) -> None:
        from engine.solve.earlier import Earlier  # late: a start needs no solver

        self._earlier = (self._earlier or Earlier()).after(moves, answer.verdict, answer.moves)

    def _learn(self, position: Position, verdict: Verdict, moves: list[Move]) -> None:
        if len(self._known) > _REMEMBERED:
            self._known.clear()
        self._known[_key(position)] = verdict, moves[0] if moves else None
        if verdict == "winnable":
            for move in moves:
                self._known[_key(position)] = verdict, move
                position = self._play.game.apply(position, move)

    def ask_anew(self) -> None:
        """Forgets an empty answer, which is all that a solver that died has left."""
        if self.known() == ("unknown", None):
            del self._known[_key(self._play.position)]

    def cancel(self) -> None:
        if self._asked:
            self._asked[1].cancel()
            self._asked = None

    def wait_for(self, moves: int) -> Generator[None, None, Verdict]:
        while (verdict := self.verdict(moves)) is None:
            yield
        return verdict

    def last_winnable(self) -> Generator[None, None, int | None]:
        """After how many moves the game is last known to have been winnable."""
        # Early positions are the hard ones, so first find where it is proved lost, and work back.
        end = len(self._play.moves) + 1
        end = yield from self._first(end, lambda verdict: verdict == "unwinnable")
        if end and (yield from self.wait_for(end - 1)) != "winnable":
            end = yield from self._first(end - 1, lambda verdict: verdict != "winnable")
        return end - 1 if end else None

    def _first(self, end: int, too_late: Callable[[Verdict], bool]) -> Generator[None, None, int]:
        start = 0
        while start < end:
            middle = (start + end) // 2
            if too_late((yield from self.wait_for(middle))):
                end = middle
            else:
                start = middle + 1
        return end
