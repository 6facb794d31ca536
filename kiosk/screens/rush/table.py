"""The table of a Rush."""

from collections.abc import Iterator
from math import ceil, inf

from kiosk.model.events import RushDealt
from kiosk.model.machine.modes import Mode, Modes
from kiosk.model.play.rush import SKIP_SECONDS
from kiosk.model.play.rush_session import RushSession
from kiosk.model.visit.setup import PlayerSetup
from kiosk.screens.rush.result import RushResultScreen
from kiosk.screens.shared.buttons import help_button
from kiosk.screens.shared.game_controls import GameControls
from kiosk.screens.table.card_screen import CardScreen
from kiosk.screens.table.dialogs import PauseDialog
from kiosk.screens.table.layouts import goal_of
from kiosk.ui import sounds
from kiosk.ui.buttons import Action, Button, in_a_row
from kiosk.ui.ega import panels, text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import BLACK, MAROON, NAVY, RED, SKY, WHITE, YELLOW
from kiosk.ui.formats import duration, titled
from kiosk.ui.geometry import beside, inset, left_of, trimmed
from kiosk.ui.measures import BAR, LARGE, MARGIN, STAGE
from kiosk.ui.toolkit import Toolkit
from kiosk.ui.window import banner

_BUTTONS = left_of(BAR, 280)
_CLOCK = beside(_BUTTONS, 120)
_POINTS = trimmed(BAR, left=_CLOCK.right)
_LAST_SECONDS, _GREETING_SECONDS = 10, 1
_GREETING_BOTTOM = 56


class RushPauseDialog(PauseDialog):
    """The Pause dialog of a Rush.

    Menu and Help are here rather than on the table, because each of them stops the clock.
    """

    topic = "rush"

    def __init__(self, ui: Toolkit, to_menu: Action) -> None:
        super().__init__(ui)
        self._to_menu = to_menu

    def choices(self) -> list[Button]:
        words = self._("The main options. This game waits for you.")
        menu = Button("menu", self._("Menu"), self._to_menu, words)
        return [*super().choices(), menu, help_button(self.ui)]


class RushTableScreen(CardScreen):
    """The table for one deal of a Rush, above Skip, Pause, the clock and the points."""

    def __init__(
        self,
        ui: Toolkit,
        rush: RushSession,
        games: GameControls,
        modes: Modes,
        setup: PlayerSetup,
    ) -> None:
        super().__init__(ui, rush, setup, lambda: None)
        self._rush, self._games, self._modes = rush, games, modes
        # In public, a screen opened over the table would be a pause that is not counted.
        self.may_be_covered = modes.privileged
        self._ticked = self._seconds
        self._greeting, self._greets_until = "", -inf

    def greet(self, dealt: RushDealt) -> None:
        """Announce briefly how the previous deal ended, and any time that it gained or cost."""
        _ = self._
        words = _("Won!") if dealt.won else _("Skipped") if dealt.seconds else _("No move left")
        change = _("{} s").format(f"{dealt.seconds:+}") if dealt.seconds else ""
        self._greeting = f"{words} {change}".strip()
        self._greets_until = self.clock.now + _GREETING_SECONDS
        self.sounds.play(sounds.READY if dealt.won else sounds.DEAL)

    @property
    def _seconds(self) -> int:
        """The seconds left on the clock, rounded up."""
        return ceil(self._rush.seconds_left or 0)

    @property
    def due(self) -> float:
        left = self._rush.seconds_left or 0
        running = self.on_top and self._rush.status == "playing"
        greets_until = self._greets_until if self.clock.now < self._greets_until else inf
        return min(super().due, greets_until, self.clock.now + (left % 1 or 1) if running else inf)

    def tick(self) -> None:
        """Open the result once the turn is over, and sound each of the last seconds before that."""
        super().tick()
        if not self.on_top:
            return
        if self._rush.is_over:
            self.view.catch_up(pace=0)
            self.navigator.open(RushResultScreen(self.ui, self._rush, self._games))
        elif self._seconds != self._ticked:
            self._ticked = self._seconds
            if self._seconds <= _LAST_SECONDS:
                self.sounds.play(sounds.TICK)

    def caption(self) -> str:
        state, words = self._rush.state, super().caption()
        turn = self._("Player {}").format(len(state.earlier) + 1)
        return (
            titled(turn, goal_of(self.view.layout.game.name, self._), self._)
            if state.turns > 1
            else words
        )

    def overlay(self) -> Iterator[Sprite]:
        yield from super().overlay()
        seconds = self._seconds
        ground = NAVY if seconds > _LAST_SECONDS else MAROON if seconds % 2 else RED
        yield panels.sunken(_CLOCK, ground)
        yield text.label(duration(seconds), _CLOCK, WHITE, shadow=BLACK, scale=LARGE)
        yield panels.sunken(_POINTS, NAVY)
        room = inset(_POINTS, MARGIN, 0)
        yield text.label(self._("Points"), room, SKY, "midleft")
        yield text.label(str(self._rush.points), room, YELLOW, "midright", BLACK, LARGE)
        if self.on_top and self.clock.now < self._greets_until:
            yield from banner(self._greeting, _GREETING_BOTTOM)
        if self.on_top and seconds <= _LAST_SECONDS:
            yield from (panels.outline(inset(STAGE, n), ground) for n in (2, 4))

    def report(self) -> dict[str, object]:
        rush = self._rush
        state = {"seconds": rush.seconds_left, "points": rush.points, "deals": rush.state.deals}
        return super().report() | {"rush": None if rush.is_over else state}

    def buttons(self) -> list[Button]:
        _, rush, limited = self._, self._rush, not self._modes.privileged
        pause = _("Pause: {} left").format(rush.public_pauses_left) if limited else _("Pause")
        may_pause = rush.public_pauses_left or not limited
        skip_words = _("Go on to the next deal. It costs {} seconds.").format(SKIP_SECONDS)
        pause_words = _("Hide the cards, and stop the clock.")
        row = [
            Button("skip", _("Skip deal"), rush.skip if rush.may_skip else None, skip_words),
            Button("pause", pause, self._pause if may_pause else None, pause_words),
        ]
        return in_a_row(row, _BUTTONS)

    def _pause(self) -> None:
        self._rush.count_pause()
        self.navigator.open(RushPauseDialog(self.ui, lambda: self._modes.enter(Mode.MENU)))
