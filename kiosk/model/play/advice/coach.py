"""Advice on one game: Hint, Show me, the lamp, and the way back to a winnable position."""

from collections.abc import Generator
from enum import Enum, auto

from engine.moves import Move
from engine.position import Position
from kiosk.model.play.advice.adviser import Adviser
from kiosk.model.play.advice.question import Answer, Verdict
from kiosk.model.play.session import Session


class Finding(Enum):
    """How a request for advice ended, where there is more to say than a move."""

    NO_ANSWER = auto()
    NO_USEFUL_MOVE = auto()
    NO_WIN_LEFT = auto()
    NO_WIN_FOUND = auto()
    REWOUND = auto()
    NEVER_WINNABLE = auto()
    DEALT_UNWINNABLE = auto()  # the same, before any move
    MISTAKE_NOT_FOUND = auto()


# A task yields None whenever it must wait for the solver.
Task = Generator[Finding | None, None, Finding | None]


class Coach:
    """The giver of advice on one game. Any advice bars the game from the high scores.

    A coach works on one request at a time, a little at each `tick`.
    """

    def __init__(self, session: Session) -> None:
        self._session, self._play = session, session.play
        self._adviser = Adviser(session.play)
        self._task: Task | None = None
        self._hinted: Position | None = None
        self._regretted: Move | None = None
        self.showing = False  # the win is being shown, and the caller makes each `hinted` move
        self._asked_before = False  # if so, search after each move to have an answer ready

    @property
    def verdict(self) -> Verdict | None:
        """The verdict on the current position, if it is known."""
        return "winnable" if self._session.status == "won" else self._adviser.known_verdict

    @property
    def advice(self) -> Answer | None:
        """The solver's answer whose first move is advised now, if any is."""
        hint = self._adviser.known_hint
        advised = self.showing or self._hinted is self._play.position
        return hint if advised and hint and hint.moves else None

    @property
    def hinted(self) -> Move | None:
        """The move that is advised now, if any is."""
        return advice.moves[0] if (advice := self.advice) else None

    @property
    def regretted(self) -> Move | None:
        """The move that the player made in place of the hinted one, just after a rewind."""
        return self._regretted if self.hinted not in (None, self._regretted) else None

    @property
    def working(self) -> bool:
        """Whether a request is still under way."""
        return self._task is not None or self.showing

    @property
    def thinking(self) -> bool:
        """Whether the solver is running."""
        return self._adviser.thinking

    def hint(self) -> None:
        """Begin looking for a move to advise, which then appears as `hinted`."""
        self._begin(self._hint())

    def show(self) -> None:
        """Begin looking for a win to show, whose moves then appear in turn as `hinted`."""
        self._begin(self._show())

    def rewind(self) -> None:
        """Begin "Where did I go wrong?", which takes the game back to where it was winnable."""
        self._begin(self._rewind())

    def stop(self) -> None:
        """Drop the request. A move that was being shown stays as a hint."""
        self._hinted = self._play.position if self.showing else self._hinted
        self._task, self.showing = None, False
        self._adviser.cancel()

    def tick(self, lamp: bool = False) -> Finding | None:
        """Go on with the request, and return any finding that it has made.

        Between requests, the solver judges the current position if the `lamp` is on or if advice
        has been asked for before.
        """
        if self._task:
            try:
                return next(self._task)
            except StopIteration as done:
                self._task = None
                finding: Finding | None = done.value
                return finding
        elif self._asked_before:
            hint = self._adviser.hint()
            self.showing &= not hint or (hint.verdict == "winnable" and bool(hint.moves))
        elif lamp:
            self._session.mark_advised()
            self._adviser.verdict(len(self._play.moves))
        return None

    def _begin(self, task: Task) -> None:
        self._session.mark_advised()
        self._adviser.ask_anew()
        self._task, self._asked_before, self._regretted = task, True, None

    def _wait_for_hint(self) -> Generator[None, None, Verdict]:
        """Yield until the current position has a hint, and then return the verdict."""
        while not (hint := self._adviser.hint()):
            yield
        return hint.verdict

    def _hint(self) -> Task:
        verdict = yield from self._wait_for_hint()
        self._hinted = self._play.position
        if self.hinted:
            return None
        return Finding.NO_ANSWER if verdict == "unknown" else Finding.NO_USEFUL_MOVE

    def _show(self) -> Task:
        verdict = yield from self._wait_for_hint()
        self.showing = verdict == "winnable"
        if self.showing:
            return None
        return Finding.NO_WIN_LEFT if verdict == "unwinnable" else Finding.NO_WIN_FOUND

    def _rewind(self) -> Task:
        moves = yield from self._adviser.last_winnable()
        if moves is not None:
            made = next(iter(self._play.moves[moves:]), None)
            self._session.rewind(moves)
            yield Finding.REWOUND
            yield from self._wait_for_hint()
            self._hinted, self._regretted = self._play.position, made
            return None
        if (yield from self._adviser.wait_for(0)) != "unwinnable":
            return Finding.MISTAKE_NOT_FOUND
        return Finding.NEVER_WINNABLE if self._play.moves else Finding.DEALT_UNWINNABLE
