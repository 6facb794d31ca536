"""Advice at the table: the buttons, words and pace of Hint, Show me and Rewind."""

from collections.abc import Callable
from math import inf

from engine.moves import Move
from kiosk.i18n.translator import N_
from kiosk.model.play.advice.coach import Coach, Finding
from kiosk.model.play.advice.question import POLL, Answer
from kiosk.model.play.session import Session
from kiosk.screens.shared.buttons import AssistWarning
from kiosk.screens.table.hint_words import describe, reasons
from kiosk.ui.buttons import Action, Button
from kiosk.ui.toolkit import Toolkit

REWIND_HELP = N_("Go back to the last position that is known to be winnable.")

_SHOWING_PAUSE = 0.6  # seconds for which each move is framed before it is made
_HINTS = {
    "winnable": N_("Hint: {}"),
    "unknown": N_("Only a guess: {}"),
    "unwinnable": N_("No win is left. A guess: {}"),
}
_FINDINGS = {
    Finding.NO_ANSWER: N_("The machine found no answer this time."),
    Finding.NO_USEFUL_MOVE: N_("The machine sees no move that would help."),
    Finding.NO_WIN_LEFT: N_("This game can no longer be won."),
    Finding.NO_WIN_FOUND: N_("The machine found no win."),
    Finding.NEVER_WINNABLE: N_("You did nothing wrong: this deal could never be won."),
    Finding.DEALT_UNWINNABLE: N_("This deal cannot be won."),
    Finding.MISTAKE_NOT_FOUND: N_("The machine cannot tell where this game was lost."),
}


class TableAdvice:
    """The link between table and coach, which passes requests on and puts answers into words."""

    def __init__(self, ui: Toolkit, session: Session, put_down: Callable[[bool], None]) -> None:
        """Create a coach for the session.

        `put_down` lets go of any chosen card. Its argument says whether the position has changed.
        """
        self._ui, self._, self._session, self._put_down = ui, ui.translator, session, put_down
        self.coach = Coach(session)
        self._shows_move_at = inf
        self._explained: tuple[Answer, list[str]] | None = None

    def hint(self) -> None:
        self._request(self.coach.hint)

    def show(self) -> None:
        """Ask the coach to play the win out, which is the Show me button's action."""
        self._request(self.coach.show)

    def rewind(self) -> None:
        self._request(self.coach.rewind)

    def _request(self, request: Action) -> None:
        """Run a request for advice, after a warning if it is the first help in this game."""

        def go() -> None:
            self._put_down(False)
            self._shows_move_at = inf
            request()

        if self._session.progress.assisted or self._ui.settings().simple:
            go()
        else:
            words = self._("With hints, this game cannot earn a high score.")
            self._ui.navigator.open(AssistWarning(self._ui, words, go))

    def hint_button(self, leading: bool) -> Button:
        hint = self.hint if self._session.status == "playing" else None
        return Button("hint", self._("Hint"), hint, self._("Show a good move."), leading=leading)

    def show_button(self) -> Button:
        show = self.show if self._session.status == "playing" else None
        words = self._("The machine plays the win out, until you take over.")
        return Button("show", self._("Show me"), show, words, lit=self.coach.showing)

    def rewind_button(self, leading: bool) -> Button:
        return Button("rewind", self._("Rewind"), self.rewind, self._(REWIND_HELP), leading=leading)

    def reasons(self) -> list[str]:
        """Return the sentences that say why the hinted move is good, or none if there is none."""
        if not (advice := self.coach.advice):
            return []
        if not self._explained or self._explained[0] is not advice:
            play = self._session.play
            self._explained = advice, reasons(play.game, play.position, advice, self._)
        return self._explained[1]

    def words(self) -> str:
        """Return what the help line should say about the advice, or "" if there is nothing."""
        _, coach, position = self._, self.coach, self._session.play.position
        if not (advice := coach.advice):
            if coach.showing:
                return _("Showing the way to the win. Choose any card to take over.")
            return _("Thinking...") if coach.working else ""
        move = describe(advice.moves[0], position, _)
        if made := coach.regretted:
            played = _("Your move {number} was: {move}.").format(
                number=len(self._session.play.moves) + 1, move=describe(made, position, _)
            )
            return played + "\n" + _("This would have won: {}.").format(move)
        why, *warnings = self.reasons()
        if coach.showing:
            return f"{move[0].upper()}{move[1:]}. {why}\n" + _("Choose any card to take over.")
        return "\n".join([f"{_(_HINTS[advice.verdict]).format(move)}. {why}", *warnings])

    @property
    def due(self) -> float:
        return self._ui.clock.now + POLL if self.coach.working or self.coach.thinking else inf

    def tick(self, lamp: bool, cards_at_rest: bool) -> Move | None:
        """Report any finding of the coach, and return the move that Show me makes now, if any."""
        if finding := self.coach.tick(lamp):
            if finding is not Finding.REWOUND:
                self._ui.notice.warn(self._(_FINDINGS[finding]))
            self._put_down(finding is Finding.REWOUND)
        now = self._ui.clock.now
        if not (self.coach.showing and self.coach.hinted):
            self._shows_move_at = inf
        elif self._shows_move_at == inf:
            self._shows_move_at = now + _SHOWING_PAUSE
        elif cards_at_rest and now >= self._shows_move_at:
            self._shows_move_at = now + _SHOWING_PAUSE
            return self.coach.hinted
        return None
