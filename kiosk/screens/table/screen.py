"""The table's screen."""

from collections.abc import Callable, Iterator
from functools import partial
from math import inf

from msgspec import Struct
from msgspec.structs import replace

from engine.moves import REDEAL, Move
from kiosk.model.machine.modes import Mode
from kiosk.model.play.rewards import Rewards
from kiosk.model.play.session import Session
from kiosk.model.visit.lessons import Lessons
from kiosk.model.visit.setup import PlayerSetup
from kiosk.screens.routes import Route
from kiosk.screens.shared.buttons import help_button
from kiosk.screens.shared.game_controls import GameControls
from kiosk.screens.shared.more import MoreDialog
from kiosk.screens.shared.wording import move_count
from kiosk.screens.table import bars, status
from kiosk.screens.table.advice import TableAdvice
from kiosk.screens.table.card_screen import CardScreen
from kiosk.screens.table.dead_end import DeadEndNotice
from kiosk.screens.table.dialogs import (
    DealEntry,
    LeaveDialog,
    PauseDialog,
    TimeUpDialog,
)
from kiosk.screens.table.lesson import TableLesson
from kiosk.screens.table.movable import Movable
from kiosk.screens.table.view import outer_frame
from kiosk.ui import icons, theme
from kiosk.ui.buttons import Button, Target
from kiosk.ui.ega import panels
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import GREEN, YELLOW
from kiosk.ui.mouse import Press
from kiosk.ui.reading import sentences
from kiosk.ui.toolkit import Toolkit

_LAST_MINUTE = 60  # seconds before time is called, at which the help line says so


class Surroundings(Struct, frozen=True):
    """What a table needs to know of the visit and the machine, besides its game."""

    lessons: Lessons
    rewards: Rewards
    is_window: Callable[[], bool]
    time_called_at: Callable[[], float]  # when a visit in free play is over


class TableScreen(CardScreen):
    """The table for a single game, with its bar, advice, lesson, dead ends and endings."""

    def __init__(
        self,
        ui: Toolkit,
        session: Session,
        games: GameControls,
        setup: PlayerSetup,
        around: Surroundings,
    ) -> None:
        super().__init__(ui, session, setup)
        self._aids, self._games, self._modes = games.selection.aids(session), games, games.modes
        self.advice = TableAdvice(ui, session, self._before_advice)
        self.coach = self.advice.coach
        self._lesson = TableLesson(around.lessons, self.hand, self._)
        self.dead_end = DeadEndNotice(ui, session)
        self._movable = Movable(self.play, self._)
        self._around, self._is_simple = around, setup.settings.simple
        self.shows_points = not self._is_simple
        self._warned_of_time = False

    def shown(self) -> None:
        super().shown()
        self._lesson.refresh()

    def covered(self) -> None:
        self.coach.stop()

    # Time

    @property
    def _lamp(self) -> bool:
        """Whether the lamp that says if the game can still be won is allowed and switched on."""
        return self._aids.hints and self._setup.settings.lamp and not self._is_simple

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
        called = self._around.time_called_at() - _LAST_MINUTE * (not self._warned_of_time)
        return min(
            called if self.on_top and session.status != "won" else inf,
            next_second if ticks else inf,
            self.advice.due,
            watches,
            super().due,
        )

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
        if self.on_top and self.session.status != "won":
            self._watch_the_time()

    def _watch_the_time(self) -> None:
        """Say when a visit in free play has a minute left, and then call time."""
        left = self._around.time_called_at() - self.clock.now
        if left <= 0:
            self.notice.show("")
            self.navigator.open(Route.TIME_CALLED)
        elif left <= _LAST_MINUTE and not self._warned_of_time:
            self._warned_of_time = True
            self.notice.show(self._("Your turn is nearly over. Your game will be kept."))

    def _open_ending(self) -> None:
        """Open the won or the lost screen. A lost game stays on the table while Cheat is on."""
        # Imported late, for a quick start.
        from kiosk.screens.table.endings import Ending, LostScreen
        from kiosk.screens.table.won import WonScreen

        undo = self._undo if self._aids.undo and self.play.moves else None
        ending = partial(Ending, self.session, self._setup, self.view.scene, undo)
        if self.session.status == "won":
            self.navigator.open(WonScreen(self.ui, self._games, ending(), self._around.rewards))
        elif not self.hand.cheating:
            rewind = self.advice.rewind if self._aids.hints else None
            self.navigator.open(LostScreen(self.ui, self._games, ending(rewind)))

    # What it shows

    @property
    def hinted(self) -> Move | None:
        return self.coach.hinted

    def picture(self) -> Iterator[Sprite]:
        yield from super().picture()
        if self.dead_end.stuck and self.on_top and not self.view.flying:
            yield from self.dead_end.sprites(self.view.scene)
        if self.on_top and not (self.view.flying or self.view.drag or self.hand.chosen):
            yield from self._marks()

    def _marks(self) -> Iterator[Sprite]:
        """Cross out the move that went wrong, and light the cards that can move."""
        scene = self.view.scene
        if made := self.coach.regretted:
            yield theme.centred_picture("cross", scene.involved_in(made)[0])
        for move in () if self.hinted else self._movable.moves:
            for rect in scene.involved_in(move)[: None if move.verb == "take" else 1]:
                yield from (panels.outline(rect, GREEN), outer_frame(rect, YELLOW))

    def overlay(self) -> Iterator[Sprite]:
        if self._lamp:
            yield from status.lamp_sprites(self.coach.verdict)
        timed, lit = self._setup.settings.time_counter, self.pointed_at(status.STATUS)
        if self._modes.privileged and not self._is_simple:
            yield from status.status_sprites(self.session, self.figure, timed, lit, self._)
        elif not self._is_simple:
            yield from status.public_status(self.session, self.figure, self._)
        yield from super().overlay()
        if self.on_top and not (self.view.flying or self.hinted or self._movable.asked):
            yield from self._lesson.sprites(self.view.scene, bool(self.view.drag))

    def announcement(self) -> str:
        return (
            super().announcement()
            or self.advice.words()
            or self.dead_end.words()
            or self._movable.words()
            or self._lesson.words(self.view.scene)
        )

    def spoken_announcement(self) -> str:
        """Return the announcement, with the piles of any move that it advises or lights."""
        if self.hand.chosen:
            return super().spoken_announcement()
        words = self.announcement()
        if move := self.hinted or (None if self._movable.asked else self._lesson.move):
            return sentences([words, self.voice.whereabouts(move)])
        return self.voice.moves(self._movable.every) or words

    def counter(self) -> str:
        made = len(self.play.moves)
        return (
            move_count(made, self._)
            if made and self._modes.privileged and not self._is_simple
            else ""
        )

    def report(self) -> dict[str, object]:
        return super().report() | {
            "stuck": self.dead_end.stuck,
            "reason": " ".join(self.advice.reasons()) or None,
            "movable": [] if self.hinted else self._movable.target_ids(),
        }

    # Buttons

    def buttons(self) -> list[Button]:
        _, buttons = self._, self._bar()
        if rect := self.view.layout.redeal_button():
            redeal = partial(self._make, REDEAL) if REDEAL in self.play.legal else None
            words = _("Gather the piles and deal them again, in the same order.")
            buttons.append(Button("redeal", _("Deal Now"), redeal, words, rect))
        return buttons

    @property
    def _has_full_bar(self) -> bool:
        """Whether all the commands are in the bar, which would crowd a stranger or any aid."""
        settings = self._setup.settings
        is_aided = settings.large or settings.speech or settings.steady or self.ui.scans()
        return self._modes.privileged and not is_aided

    def _bar(self) -> list[Button]:
        _, commands, stuck = self._, self._commands(), self.dead_end.stuck
        room = status.room_for_buttons(self._lamp)
        if self._is_simple:
            return bars.simple_bar(commands, stuck)
        if self._has_full_bar:
            deal = replace(commands["deal"], rect=status.STATUS, bare=True)
            return [*bars.full_bar(commands, stuck, room), deal]
        hint = commands.get("hint")
        third = hint and (hint if self._offers_hint else replace(hint, action=None))
        third = commands.get("cheat") if self.hand.cheating else third
        more = Button("more", _("More"), self._open_more, _("New game, pause, help and the rest."))
        return bars.short_bar(commands, stuck, third, more, room)

    def scanned_buttons(self) -> list[Target]:
        """Return More, behind which all the commands are, and Deal Now where there is one."""
        buttons = super().scanned_buttons()
        return (
            buttons
            if self._is_simple
            else [each for each in buttons if each.id in ("redeal", "more")]
        )

    def _commands(self) -> dict[str, Button]:
        """Return every command of the table by its id, but for the aids that are not allowed."""
        commands = {each.id: each for each in self._each_command()}
        if self._is_simple:
            wanted = "undo", "hint", "movable", "menu", "read", *["new"] * self.dead_end.stuck
            return {name: each for name, each in commands.items() if name in wanted}
        return commands

    def _each_command(self) -> Iterator[Button]:
        _, play, replay = self._, self.play, partial(self._games.replay, self.session)
        yield Button(
            "menu", _("Menu"), self._to_menu, _("The main options. This game waits for you.")
        )
        stuck, words = self.dead_end.stuck, _("Shuffle, and deal a new game.")
        yield Button("new", _("New"), self._new_game, words, leading=stuck)
        yield Button("replay", _("Replay"), replay, _("Play the same deal again."))
        if self._aids.undo:
            undo, redo = self._undo if play.moves else None, self._redo if play.undone else None
            words = _("Take back the last move.")
            yield Button("undo", _("Undo"), undo, words, leading=True, icon=icons.UNDO)
            words = _("Make the move again that you took back.")
            yield Button("redo", _("Redo"), redo, words, icon=icons.REDO)
        words = _("What can move? Lights the cards that have a useful move. It is free.")
        ask, leads = self._ask_what_can_move, not (self._modes.privileged or self._movable.asked)
        yield Button("movable", _("What can move?"), ask, words, leading=leads, icon=icons.EYE)
        if self._aids.hints:
            is_lost = self.coach.verdict == "unwinnable"
            yield from [self.advice.rewind_button(leading=stuck)] * (stuck or is_lost)
            yield self.advice.hint_button(leading=not stuck)
            yield from [self.advice.show_button()] * (not is_lost)
        if self._aids.cheat:
            words = _("Lets a card go where the rules forbid. The game then reaches no high score.")
            yield Button("cheat", _("Cheat"), self._toggle_cheat, words, lit=self.hand.cheating)
        words = _("Hide the cards, and stop the clock.")
        yield Button("pause", _("Pause"), self._pause, words, icon=icons.PAUSE)
        yield replace(help_button(self.ui, _("How to play this game.")), icon=icons.HELP)
        words = _("Type in the number of a deal to play.")
        yield Button("deal", _("Deal number"), self._ask_for_deal, words)
        if self._setup.settings.speech:
            yield Button("read", _("Read the table"), self.read_aloud)

    @property
    def _offers_hint(self) -> bool:
        """Whether Hint is offered. In public it comes only once the free aid has not helped."""
        is_at_hand = self._modes.privileged or self._is_simple
        return is_at_hand or self._movable.asked or self.session.progress.assisted

    def _open_more(self) -> None:
        """Open the other commands. A scan cannot reach the bar, so it gets those first."""
        commands, in_the_bar = self._commands(), ("undo", "movable", "hint", "read")
        first = [commands[name] for name in in_the_bar if name in commands and self.ui.scans()]
        rest = [
            each
            for each in commands.values()
            if each not in first and each.id not in in_the_bar[:2]
        ]
        self.navigator.open(MoreDialog(self.ui, [*first, *rest]))

    def button(self, name: str | None) -> Button | None:
        """Return a button that can be pressed. A key also reaches those that are behind More."""
        command = self._commands().get(name or "")
        return super().button(name) or (command if command and command.action else None)

    def button_for(self, name: str) -> Button | None:
        """Return the button for a key. The hint key gives the free aid first, where Hint would."""
        is_early = name == "hint" and not (self._aids.hints and self._offers_hint)
        return super().button_for("movable" if is_early else name)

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
        if self._interrupts():
            self.navigator.cancel_press()

    def _interrupts(self) -> bool:
        """Stop any request to the coach, and return whether that was Show me."""
        showing = self.coach.showing
        if self.coach.working:
            self.coach.stop()
        return showing

    def key(self, name: str) -> None:
        if not self._interrupts():
            super().key(name)

    def typed(self, character: str) -> None:
        if not self._interrupts():
            super().typed(character)

    def right_click(self, press: Press) -> None:
        """Send the clicked card to a foundation if a desktop's mouse asks, or else ask to leave."""
        by_mouse = self._around.is_window() and not (press.keyed or self.mouse.pointer.stepped)
        grip = self._grip(press) if by_mouse else None
        if grip and (home := self.hand.home_move(grip)):
            self._make(home)
        elif not self._is_simple:
            self.navigator.open(LeaveDialog(self.ui, self._games.leave, self.session.begun))

    def moved(self) -> None:
        self._lesson.note_move()

    # Actions

    def _ask_what_can_move(self) -> None:
        self._put_down(False)
        self._movable.ask()
        self._announced = ""

    def _new_game(self) -> None:
        """Deal anew. A simple table offers that only at a dead end, so it need not ask."""
        self._games.start(
            self._games.selection.shuffled(), self._is_simple and self._games.are_free
        )

    def _before_advice(self, changed: bool) -> None:
        """Put any card down, and have the advice spoken even if it is the same as the last."""
        self._put_down(changed)
        self._announced = ""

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
