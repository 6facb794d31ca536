"""The table's screen."""

from collections.abc import Iterator
from functools import partial
from math import inf

from engine.moves import REDEAL, Move
from kiosk.model.machine.modes import Mode
from kiosk.model.play.session import Session
from kiosk.model.scores.statistics import Statistics
from kiosk.model.visit.lessons import Lessons
from kiosk.model.visit.setup import PlayerSetup
from kiosk.screens.shared.buttons import help_button
from kiosk.screens.shared.game_controls import GameControls
from kiosk.screens.table import status
from kiosk.screens.table.advice import TableAdvice
from kiosk.screens.table.card_screen import CardScreen
from kiosk.screens.table.dead_end import DeadEndNotice
from kiosk.screens.table.dialogs import DealEntry, LeaveDialog, PauseDialog, TimeUpDialog
from kiosk.screens.table.lesson import TableLesson
from kiosk.ui.buttons import Button, Target, in_a_row
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.mouse import Press
from kiosk.ui.toolkit import Toolkit


class TableScreen(CardScreen):
    """The table for a single game, with its bar, advice, lesson, dead ends and endings."""

    def __init__(
        self,
        ui: Toolkit,
        session: Session,
        games: GameControls,
        setup: PlayerSetup,
        statistics: Statistics,
        lessons: Lessons,
    ) -> None:
        super().__init__(ui, session, setup, partial(statistics.of, session.game))
        self._aids, self._games, self._modes = games.selection.aids(session), games, games.modes
        self.advice = TableAdvice(ui, session, self._put_down)
        self.coach = self.advice.coach
        self._lesson = TableLesson(lessons, self.hand, self._)
        self.dead_end = DeadEndNotice(ui, session)

    def shown(self) -> None:
        super().shown()
        self._lesson.refresh()

    def covered(self) -> None:
        self.coach.stop()

    # Time

    @property
    def _lamp(self) -> bool:
        """Whether the lamp that says if the game can still be won is allowed and switched on."""
        return self._aids.hints and self._setup.settings.lamp

    @property
    def busy(self) -> bool:
        return self.view.flying or self.coach.working

    @property
    def due(self) -> float:
        session = self.session
        timed = self._setup.settings.time_counter or session.seconds_left is not None
        next_second = self.clock.now + 1 - session.seconds % 1
        ticks = timed and session.status == "playing"
        watches = self.dead_end.due if self.on_top else inf
        return min(next_second if ticks else inf, self.advice.due, watches, super().due)

    def tick(self) -> None:
        super().tick()
        if not self.on_top:
            return
        if move := self.advice.tick(self._lamp, cards_at_rest=not self.view.flying):
            self._modes.note_activity()
            self._make(move, by_machine=True)
        self.dead_end.tick(cards_at_rest=not self.view.flying)
        if self.session.time_is_up:
            self.navigator.open(TimeUpDialog(self.ui, self._games.buy_time, self._to_menu))
        elif self.session.status != "playing" and not self.busy:
            self._open_ending()

    def _open_ending(self) -> None:
        """Open the won or the lost screen. A lost game stays on the table while Cheat is on."""
        # Imported late, for a quick start.
        # Imported late, for a quick start.
        from kiosk.screens.table.endings import LostScreen, WaysBack, WonScreen

        session, scene = self.session, self.view.scene
        undo = self._undo if self._aids.undo and self.play.moves else None
        if session.status == "won":
            self.navigator.open(
                WonScreen(self.ui, session, self._setup, self._games, scene, WaysBack(undo))
            )
        elif not self.hand.cheating:
            back = WaysBack(undo, self.advice.rewind if self._aids.hints else None)
            self.navigator.open(LostScreen(self.ui, session, self._setup, self._games, scene, back))

    # What it shows

    @property
    def hinted(self) -> Move | None:
        return self.coach.hinted

    def picture(self) -> Iterator[Sprite]:
        yield from super().picture()
        if self.dead_end.stuck and self.on_top and not self.view.flying:
            yield from self.dead_end.sprites(self.view.scene)

    def overlay(self) -> Iterator[Sprite]:
        if self._lamp:
            yield from status.lamp_sprites(self.coach.verdict)
        timed, lit = self._setup.settings.time_counter, self.pointed_at(status.STATUS)
        yield from status.status_sprites(self.session, timed, lit, self._)
        yield from super().overlay()
        if self.on_top and not self.view.flying and not self.hinted:
            yield from self._lesson.sprites(self.view.scene, bool(self.view.drag))

    def announcement(self) -> str:
        return (
            super().announcement()
            or self.advice.words()
            or self.dead_end.words()
            or self._lesson.words(self.view.scene)
        )

    def report(self) -> dict[str, object]:
        return super().report() | {"stuck": self.dead_end.stuck}

    # Buttons

    def buttons(self) -> list[Button]:
        _ = self._
        buttons = in_a_row([*self._bar()], status.room_for_buttons(self._lamp))
        words = _("Type in the number of a deal to play.")
        buttons.append(Button("deal", "", self._ask_for_deal, words, status.STATUS, bare=True))
        if rect := self.view.layout.redeal_button():
            redeal = partial(self._make, REDEAL) if REDEAL in self.play.legal else None
            words = _("Gather the piles and deal them again, in the same order.")
            buttons.append(Button("redeal", _("Deal Now"), redeal, words, rect))
        return buttons

    def _bar(self) -> Iterator[Button]:
        """Yield the bar's buttons, leaving out the aids that this game does not allow."""
        _, play, replay = self._, self.play, partial(self._games.replay, self.session)
        yield Button(
            "menu", _("Menu"), self._to_menu, _("The main options. This game waits for you.")
        )
        stuck, words = self.dead_end.stuck, _("Shuffle, and deal a new game.")
        yield Button("new", _("New"), self._games.new_game, words, leading=stuck)
        yield Button("replay", _("Replay"), replay, _("Play the same deal again."))
        if self._aids.undo:
            undo, redo = self._undo if play.moves else None, self._redo if play.undone else None
            yield Button("undo", _("Undo"), undo, _("Take back the last move."), leading=True)
            if redo or not stuck:
                yield Button("redo", _("Redo"), redo, _("Make the move again that you took back."))
        if self._aids.hints:
            yield from self.advice.buttons(stuck)
        if self._aids.cheat:
            words = _("Lets a card go where the rules forbid. The game then reaches no high score.")
            yield Button("cheat", _("Cheat"), self._toggle_cheat, words, lit=self.hand.cheating)
        yield Button("pause", _("Pause"), self._pause, _("Hide the cards, and stop the clock."))
        yield help_button(self.ui, _("How to play this game."))

    def stops(self) -> list[Target]:
        """Return the stops with a hint's cards first, so that a single switch soon reaches them."""
        if not (move := self.hinted):
            return super().stops()
        ids = [*move.piles] or ["stock", "redeal"]
        ids[0] += f":{move.size}" * (move.size > 1)
        return sorted(super().stops(), key=lambda stop: [*ids, stop.id].index(stop.id))

    # Gestures

    def press(self, press: Press) -> None:
        """Interrupt the coach. A press that interrupts Show me does nothing else."""
        if self.coach.showing:
            self.navigator.cancel_press()
        if self.coach.working:
            self.coach.stop()

    def key(self, name: str) -> None:
        """Stop the coach, and handle the key unless it has just interrupted Show me."""
        showing = self.coach.showing
        self.coach.stop()
        if not showing:
            super().key(name)

    def ask_to_leave(self) -> None:
        self.navigator.open(LeaveDialog(self.ui, self._games.leave))

    def moved(self) -> None:
        self._lesson.note_move()

    # Actions

    def _undo(self) -> None:
        self.session.undo()
        self._put_down()

    def _redo(self) -> None:
        self._make(self.play.undone[-1])

    def _toggle_cheat(self) -> None:
        self.hand.cheating = not self.hand.cheating
        self._put_down()

    def _pause(self) -> None:
        self.navigator.open(PauseDialog(self.ui))

    def _ask_for_deal(self) -> None:
        self.navigator.open(DealEntry(self.ui, self.play.deal, self._games.deal_number))

    def _to_menu(self) -> None:
        self._modes.enter(Mode.MENU)
