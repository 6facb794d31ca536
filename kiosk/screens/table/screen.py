"""The table's screen."""

from collections.abc import Callable, Iterator
from functools import partial
from math import inf

from pygame import Rect

from engine.errors import IllegalMoveError
from engine.moves import REDEAL, Move
from hw.events import LEFT
from kiosk.model.lessons import Lessons
from kiosk.model.mode import Mode
from kiosk.model.modes import Modes
from kiosk.model.session import Session
from kiosk.model.setup import PlayerSetup
from kiosk.model.statistics import Statistics
from kiosk.model.ways import Aids
from kiosk.screens.common import help_button
from kiosk.screens.game_controls import GameControls
from kiosk.screens.table import status
from kiosk.screens.table.advice import TableAdvice
from kiosk.screens.table.click import Clicks
from kiosk.screens.table.dead_end import DeadEndNotice
from kiosk.screens.table.dialogs import DealEntry, LeaveDialog, PauseDialog, TimeUpDialog
from kiosk.screens.table.hand import Grip, SetHand
from kiosk.screens.table.layouts import layout_of
from kiosk.screens.table.lesson import TableLesson
from kiosk.screens.table.scene import grip_of
from kiosk.screens.table.spread import spread_column
from kiosk.screens.table.view import TableView, outer_frame
from kiosk.ui import sounds
from kiosk.ui.buttons import Button, Target, in_a_row
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import WHITE
from kiosk.ui.mouse import Press
from kiosk.ui.screen import Screen
from kiosk.ui.toolkit import FRAME, Toolkit

_SLIP = 12  # pixels by which a hand may drag a card that it meant to click


class TableScreen(Screen):
    """The one screen for all games: gestures go to the hand, its moves to the session, and the
    view shows what came of them."""

    name = "table"
    shows_game = True

    def __init__(
        self,
        ui: Toolkit,
        session: Session,
        aids: Aids,
        games: GameControls,
        modes: Modes,
        setup: PlayerSetup,
        statistics: Statistics,
        lessons: Lessons,
    ) -> None:
        super().__init__(ui)
        self.session, self.play, self.topic = session, session.play, session.game.name
        self._aids, self._games, self._modes, self._setup = aids, games, modes, setup
        self.hand = layout_of(session.game.name).hand(self.play)
        self.view = TableView(ui, session, self.hand, setup, partial(statistics.of, session.game))
        self.advice = TableAdvice(ui, session, self._put_down)
        self.coach = self.advice.coach
        self._clicks = Clicks(self.hand)
        self._lesson = TableLesson(lessons, self.hand, self._)
        self.dead_end = DeadEndNotice(ui, session)
        self._came_back = False

    def shown(self) -> None:
        self._came_back = True
        self.view.lay_out()
        self._lesson.refresh()

    def covered(self) -> None:
        self.coach.stop()

    # Time

    @property
    def _lamp(self) -> bool:
        return self._aids.hints and self._setup.settings.lamp

    @property
    def busy(self) -> bool:
        return self.view.flying or self.coach.working

    @property
    def due(self) -> float:
        if self.view.flying:
            return self.clock.now + FRAME
        session = self.session
        timed = self._setup.settings.time_counter or session.seconds_left is not None
        next_second = self.clock.now + 1 - session.seconds % 1
        ticks = timed and session.status == "playing"
        watches = self.dead_end.due if self.on_top else inf
        return min(next_second if ticks else inf, self.advice.due, watches)

    def tick(self) -> None:
        self.view.tick()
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
        from kiosk.screens.table.endings import LostScreen, WonScreen  # late, for a quick start

        about = self.ui, self.session, self._setup, self._games, self.view.scene
        undo = self._undo if self._aids.undo and self.play.moves else None
        if self.session.status == "won":
            self.navigator.open(WonScreen(*about, undo))
        elif not self.hand.cheating:
            rewind = self.advice.rewind if self._aids.hints else None
            self.navigator.open(LostScreen(*about, undo, rewind))

    # What it shows

    def picture(self) -> Iterator[Sprite]:
        if not self.on_top and self.session.status == "playing":
            yield from self.view.face_down()  # the clock stands, so the cards may not be studied
            return
        yield from self.view.picture(self.coach.hinted)
        if self.dead_end.stuck and not self.view.flying:
            yield from self.dead_end.sprites(self.view.scene)
        if self.mouse.pointer.stepped and self.on_top and not self.view.drag:
            yield from (outer_frame(rect, WHITE) for rect in self._cards_pointed_at())

    def _cards_pointed_at(self) -> list[Rect]:
        return [each.rect for each in self.view.targets if each.rect.collidepoint(self.mouse.at)]

    def overlay(self) -> Iterator[Sprite]:
        if self._lamp:
            yield from status.lamp_sprites(self.coach.verdict)
        timed, lit = self._setup.settings.time_counter, self.pointed_at(status.STATUS)
        yield from status.status_sprites(self.session, timed, lit, self._)
        if self.on_top:
            yield from self.view.overlay()
        if self.on_top and not self.view.flying:
            scene, dragging = self.view.scene, bool(self.view.drag)
            yield from () if dragging or self.hand.picked else spread_column(scene, self.mouse)
            yield from () if self.coach.hinted else self._lesson.sprites(scene, dragging)

    def announcement(self) -> str:
        if needs := self.view.needs():
            return self._("To make a set, it needs: {}").format(needs.replace("+", " + "))
        return self.advice.words() or self.dead_end.words() or self._lesson.words(self.view.scene)

    def caption(self) -> str:
        _, layout = self._, self.view.layout
        if self.hand.cheating:
            return _("Cheat is on: a card may go anywhere. A cheat bars a high score.")
        if self.hand.picked and not self.hand.shows_chosen_cards:
            return _("Choose a lit place to put the card there.")
        return f"{_(layout.title)}: {_(layout.goal)}"

    def report(self) -> dict[str, object]:
        hinted = self.coach.hinted
        hint = str(hinted) if hinted else None
        return {"record": self.play.record(), "hint": hint, "stuck": self.dead_end.stuck}

    # What can be pointed at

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

    def targets(self) -> list[Target]:
        return self.view.targets + super().targets()

    def help_on(self, target: Target) -> str:
        return target.help or self.view.scene.help_on(grip_of(target.id))

    def stops(self) -> list[Target]:
        """With a card in hand, only its own place and those where it may go, and the buttons."""
        held = self._grip(self.mouse.press) if self.mouse.press else None
        grip = held if held and self.view.scene.holds(held) else self.hand.picked
        if not grip or self.hand.cheating or isinstance(self.hand, SetHand):
            return self.targets()
        wanted = {grip, *map(Grip, self.hand.places(grip))}
        return [
            each for each in self.view.targets if grip_of(each.id) in wanted
        ] + super().targets()

    def home(self) -> Rect | None:
        """Back from a dialog, the pointer stays on its card."""
        return None if self._came_back and self._cards_pointed_at() else super().home()

    def _grip(self, press: Press) -> Grip | None:
        on_cards = any(target.id == press.target for target in self.view.targets)
        return grip_of(press.target) if press.target and on_cards else None

    # Gestures

    def press(self, press: Press) -> None:
        if self.coach.showing:
            self.navigator.cancel_press()
        if self.coach.working:
            self.coach.stop()

    def key(self, name: str) -> None:
        showing = self.coach.showing
        self.coach.stop()
        if not showing:
            super().key(name)

    def drag(self, press: Press) -> None:
        grip = None if self.view.drag else self._grip(press)
        if grip and self.session.unfinished and self.view.scene.holds(grip):
            self.view.begin_drag(grip, press)

    def cancel(self) -> None:
        if self.view.drag:
            self.view.catch_up()

    def release(self, press: Press) -> None:
        drag = self.view.drag
        if self._grip(press) and press.button == LEFT and (not drag or press.reach <= _SLIP):
            self.click(press)
        elif drag:
            self._attempt(partial(drag.drop, self.view.scene, self.hand))
        else:
            super().release(press)

    def click(self, press: Press) -> None:
        if not self.session.unfinished:
            self.view.catch_up(pace=0)
        elif press.button != LEFT:
            self.navigator.open(LeaveDialog(self.ui, self._games.leave))
        elif self._clicks.is_slip(self.view.scene, self._grip(press), press):
            self.cancel()
        else:
            self._attempt(partial(self._clicked_move, press))

    def _clicked_move(self, press: Press) -> Move | None:
        scene, grip = self.view.scene, self._grip(press)
        for move in self._clicks.prelude(scene, grip):
            self.session.make(move)
        return self._clicks.move(scene, grip, press.at, self.clock.now)

    # Actions

    def _attempt(self, gesture: Callable[[], Move | None], by_machine: bool = False) -> None:
        """Makes the move that a gesture stands for, if any, or says why it is refused."""
        before, made, had = self.play.position, len(self.play.moves), len(self.hand.chosen)
        shown_first: list[Grip] = []
        try:
            if move := gesture():
                chosen, self.hand.chosen = self.hand.chosen, []
                shown_first = chosen if self.hand.shows_chosen_cards else []
                safe_cards = self._setup.settings.sends_home(self.play.game) and not by_machine
                self.session.make(move, by_machine, safe_cards)
                self._lesson.note_move()
            elif len(self.hand.chosen) != had:
                self.sounds.play(sounds.PICK)
        except IllegalMoveError as refusal:
            self.sounds.play(sounds.WARNING)
            if self._setup.settings.help_bar:
                self.notice.warn(self._(refusal.sentence).format(refusal.figure))
        if any(self.view.scene.hides(grip) for grip in self.hand.chosen + shown_first):
            self.session.mark_assisted()  # only Cheat lifts such a card, and it may then be seen
        self.view.show_moves(before, self.play.moves[made:], shown_first)

    def _make(self, move: Move, by_machine: bool = False) -> None:
        self.hand.chosen = []
        self._attempt(lambda: move, by_machine)

    def _put_down(self, changed: bool = True) -> None:
        """Lets go of any chosen card. `changed` says that the table must catch up in any case."""
        if changed or self.hand.chosen:
            self.hand.chosen = []
            self.view.catch_up()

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
