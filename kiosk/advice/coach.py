"""Advice at the table: Hint, Show me, the lamp, and Where did I go wrong?"""

from collections.abc import Callable, Iterator
from math import inf
from typing import TYPE_CHECKING

from engine.moves import REDEAL, TURN, Move
from engine.position import Position
from kiosk.advice.adviser import Adviser
from kiosk.advice.dialogs import Barred
from kiosk.advice.question import POLL, Verdict
from kiosk.language import N_, _
from kiosk.wording import card_name

if TYPE_CHECKING:
    from kiosk.table.screen import Table

Task = Iterator[None]  # it yields whenever it must wait

_SHOWING_PAUSE = 0.3
_NO_MOVE = N_("The machine sees no move that would help.")
_NO_ANSWER = N_("The machine found no answer this time.")
_HINTS = {
    "winnable": N_("Hint: {}"),
    "unknown": N_("Only a guess: {}"),
    "unwinnable": N_("No win is left. A guess: {}"),
}


def describe(move: Move, position: Position) -> str:
    if move in (TURN, REDEAL):
        return _("turn the stock") if move == TURN else _("deal again")
    if move.verb == "take":
        cards = [
            position.piles[pile][-1 - move.piles[:n].count(pile)]
            for n, pile in enumerate(move.piles)
        ]
        return " + ".join(map(card_name, cards))
    card, under = position.piles[move.source][-move.size], position.top(move.target)
    place = _("foundation") if move.builds else card_name(under) if under else _("empty place")
    return f"{card_name(card)} → {place}"


class Coach:
    def __init__(self, table: "Table") -> None:
        self._table, self._app, self._play = table, table.app, table.play
        self.adviser = Adviser(table.play)
        self._task: Task | None = None
        self._hinted: Position | None = None
        self.showing = False

    @property
    def lamp_lit(self) -> bool:
        return self._app.settings.lamp and self._app.config.cabinet.hints

    @property
    def verdict(self) -> Verdict | None:
        return "winnable" if self._table.session.status == "won" else self.adviser.known()[0]

    @property
    def hinted(self) -> Move | None:
        return self.adviser.known()[1] if self._hinted is self._play.position else None

    @property
    def working(self) -> bool:
        return self._task is not None

    def words(self) -> str:
        """For the help line."""
        if self.showing:
            return _("Showing the way to the win. Press any button to take over.")
        if self.working:
            return _("Thinking...")
        if self.hinted and self.verdict:
            return _(_HINTS[self.verdict]).format(describe(self.hinted, self._play.position))
        return ""

    @property
    def due(self) -> float:
        return self._app.now + POLL if self.working or self.adviser.thinking else inf

    def tick(self) -> None:
        if task := self._task:
            if next(task, True):
                self.stop()
        elif self.lamp_lit:
            self._table.session.assist()
            self.adviser.verdict(len(self._play.moves))

    def stop(self) -> None:
        self._task, self.showing = None, False
        self.adviser.cancel()

    def _begin(self, task: Callable[[], Task]) -> None:
        def go() -> None:
            self._table.session.assist()
            if self._table.hand.chosen:
                self._table.put_down()
            self.adviser.ask_anew()
            self._task = task()

        if self._table.session.progress.assisted:
            go()
        else:
            words = _("With this help, the game can reach no high score.")
            self._app.open(Barred(self._app, words, go))

    def hint(self) -> None:
        self._begin(self._hint)

    def show(self) -> None:
        self._begin(self._show)

    def rewind(self) -> None:
        self._begin(self._rewind)

    def _hint(self) -> Task:
        verdict = yield from self.adviser.wait_for(len(self._play.moves))
        self._hinted = self._play.position
        if not self.hinted:
            self._app.notify(_NO_ANSWER if verdict == "unknown" else _NO_MOVE)

    def _show(self) -> Task:
        verdict = yield from self.adviser.wait_for(len(self._play.moves))
        if verdict != "winnable":
            lost, unsure = N_("This game can no longer be won."), N_("The machine found no win.")
            self._app.notify(lost if verdict == "unwinnable" else unsure)
            return
        self.showing = True
        while move := self.adviser.known()[1]:
            self._hinted, until = self._play.position, self._app.now + _SHOWING_PAUSE
            while self._table.flying or self._app.now < until:
                yield
            self._app.idle.note_activity()
            self._table.make(move)

    def _rewind(self) -> Task:
        moves = yield from self.adviser.last_winnable()
        if moves is not None:
            self._table.rewind(moves)
            self._app.notify(N_("From here, the game can still be won."))
        elif (yield from self.adviser.wait_for(0)) == "unwinnable":
            self._app.notify(N_("You did nothing wrong: this deal could never be won."))
        else:
            self._app.notify(N_("The machine cannot tell where this game was lost."))
