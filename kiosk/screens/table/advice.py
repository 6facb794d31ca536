"""Advice at the table: the buttons, words and pace of Hint, Show me and Rewind."""

from collections.abc import Callable
from math import inf

from engine.moves import REDEAL, TURN, Move
from engine.position import Position
from kiosk.i18n.translator import N_, Translator
from kiosk.model.play.advice.coach import Coach, Finding
from kiosk.model.play.advice.question import POLL
from kiosk.model.play.session import Session
from kiosk.screens.shared.buttons import AssistWarning
from kiosk.screens.shared.wording import card_name
from kiosk.ui.buttons import Action, Button
from kiosk.ui.toolkit import Toolkit

REWIND_HELP = N_("Go back to the last position that is known to be winnable.")

_SHOWING_PAUSE = 0.3  # seconds for which each move is framed before it is made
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
    Finding.REWOUND: N_("From here, the game can still be won."),
    Finding.NEVER_WINNABLE: N_("You did nothing wrong: this deal could never be won."),
    Finding.DEALT_UNWINNABLE: N_("This deal cannot be won."),
    Finding.MISTAKE_NOT_FOUND: N_("The machine cannot tell where this game was lost."),
}


def describe(move: Move, position: Position, _: Translator) -> str:
    """Return a move in words, given the position before it is made."""
    if move in (TURN, REDEAL):
        return _("turn the stock") if move == TURN else _("deal again")
    if move.verb == "take":
        depths = (move.piles[:index].count(pile) for index, pile in enumerate(move.piles))
        cards = (position.piles[pile][-1 - n] for pile, n in zip(move.piles, depths, strict=True))
        return " + ".join(card_name(card, _) for card in cards)
    card, under = position.piles[move.source][-move.size], position.top(move.target)
    place = _("foundation") if move.builds else card_name(under, _) if under else _("empty place")
    return f"{card_name(card, _)} → {place}"


class TableAdvice:
    """The link between table and coach, which passes requests on and puts answers into words."""

    def __init__(self, ui: Toolkit, session: Session, put_down: Callable[[bool], None]) -> None:
        """Create a coach for the session.

        `put_down` lets go of any chosen card. Its argument says whether the position has changed.
        """
        self._ui, self._, self._session, self._put_down = ui, ui.translator, session, put_down
        self.coach = Coach(session)
        self._shows_move_at = inf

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

        if self._session.progress.assisted:
            go()
        else:
            words = self._("With this help, the game can reach no high score.")
            self._ui.navigator.open(AssistWarning(self._ui, words, go))

    def rewind_button(self, leading: bool) -> Button:
        return Button("rewind", self._("Rewind"), self.rewind, self._(REWIND_HELP), leading=leading)

    def buttons(self, stuck: bool) -> list[Button]:
        """Return the advice buttons for the bar.

        At a dead end, Rewind stands where Redo would, if there is nothing to redo. Otherwise it
        replaces Show me, at a dead end or in a game that cannot be won.
        """
        _, playing = self._, self._session.status == "playing"
        hint = Button(
            "hint",
            _("Hint"),
            self.hint if playing else None,
            _("Show a good move."),
            leading=not stuck,
        )
        if self.coach.verdict == "unwinnable" or (stuck and self._session.play.undone):
            return [hint, self.rewind_button(leading=stuck)]
        show = self.show if playing else None
        words = _("The machine plays the win out, until you take over.")
        show_me = Button("show", _("Show me"), show, words, lit=self.coach.showing)
        return [self.rewind_button(leading=True), hint, show_me] if stuck else [hint, show_me]

    def words(self) -> str:
        """Return what the help line should say about the advice, or "" if there is nothing."""
        _, coach = self._, self.coach
        if coach.showing:
            return _("Showing the way to the win. Choose any card to take over.")
        if coach.working:
            return _("Thinking...")
        if coach.hinted and coach.verdict:
            move = describe(coach.hinted, self._session.play.position, _)
            return _(_HINTS[coach.verdict]).format(move)
        return ""

    @property
    def due(self) -> float:
        return self._ui.clock.now + POLL if self.coach.working or self.coach.thinking else inf

    def tick(self, lamp: bool, cards_at_rest: bool) -> Move | None:
        """Report any finding of the coach, and return the move that Show me makes now, if any."""
        if finding := self.coach.tick(lamp):
            notice = self._ui.notice
            (notice.show if finding is Finding.REWOUND else notice.warn)(self._(_FINDINGS[finding]))
            self._put_down(finding is Finding.REWOUND)
        now = self._ui.clock.now
        moves_now = self.coach.showing and cards_at_rest and now >= self._shows_move_at
        if moves_now or (self.coach.showing and self._shows_move_at == inf):
            self._shows_move_at = now + _SHOWING_PAUSE
        return self.coach.hinted if moves_now else None
