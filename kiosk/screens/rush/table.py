"""The table of a Rush."""

from collections.abc import Iterator
from math import ceil, inf

from engine.games import astra
from engine.moves import Move
from engine.play import LONGEST_CHAIN
from hw.sound.tunes import Tune
from kiosk.model.events import RushDealt
from kiosk.model.machine.modes import Mode, Modes
from kiosk.model.play.rush import FUMBLE_SECONDS, SKIP_SECONDS
from kiosk.model.play.rush_session import RushSession
from kiosk.model.visit.setup import PlayerSetup
from kiosk.screens.rush.cheers import Cheers
from kiosk.screens.rush.gauges import LAST_SECONDS, RIVAL, alarm_colour, gauges
from kiosk.screens.rush.result import RushResultScreen
from kiosk.screens.shared.buttons import help_button
from kiosk.screens.shared.game_controls import GameControls
from kiosk.screens.table.card_screen import CardScreen
from kiosk.screens.table.dialogs import PauseDialog
from kiosk.screens.table.layouts import goal_of, title_of
from kiosk.ui import icons, music, sounds
from kiosk.ui.buttons import Action, Button
from kiosk.ui.ega import panels
from kiosk.ui.ega.canvas import Point, Sprite
from kiosk.ui.formats import duration, titled
from kiosk.ui.geometry import inset, right_of, trimmed
from kiosk.ui.measures import BAR, STAGE
from kiosk.ui.mouse import Press
from kiosk.ui.reading import sentences
from kiosk.ui.toolkit import Toolkit

# The buttons are far from where Start was, so that a second press on that does nothing.
_BUTTONS = trimmed(BAR, left=RIVAL.right)
_PAUSE_WIDTH = 52
_SUMMITS = {"tripeaks": ("t1", "t2", "t3"), "pyramid": ("t1",), "astra": astra.COLUMNS}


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
    """The table for one deal of a Rush, above its gauges, Skip and Pause."""

    def __init__(
        self,
        ui: Toolkit,
        rush: RushSession,
        games: GameControls,
        modes: Modes,
        setup: PlayerSetup,
    ) -> None:
        super().__init__(ui, rush, setup)
        self._rush, self._games, self._modes = rush, games, modes
        # In public, a screen opened over the table would be a pause that is not counted.
        self.may_be_covered = modes.privileged
        self._ticked, self._told = self._seconds, ceil(self._seconds / 30)
        self._cheers, self._cleared = Cheers(ui, setup.settings.movement), self._empty_summits()
        self._rival, self._chain = rush.rival, self.play.chain

    def begin(self) -> None:
        """Count the player in. The cards are face down, and the clock stands, until that ends."""
        _, state = self._, self._rush.state
        player = _("Player {}").format(len(state.earlier) + 1)
        self._cheers.count_in(player if state.turns > 1 else _("Get ready!"))
        self.shows_game = False

    def greet(self, dealt: RushDealt) -> None:
        """Announce briefly how the previous deal ended, and any time that it gained or cost."""
        _ = self._
        words = _("Won!") if dealt.won else _("Skipped") if dealt.seconds else _("No move left")
        change = _("{} s").format(f"{dealt.seconds:+}") if dealt.seconds else ""
        self._cheers.say(f"{words} {change}".strip())
        if dealt.won:
            self._cheers.sparkle()
        else:
            self.sounds.play(sounds.DEAL)

    def _empty_summits(self) -> set[str]:
        """Return the peaks or columns that have been cleared."""
        return {*self.play.position.empty(_SUMMITS.get(self.play.game.name, ()))}

    def moved(self) -> None:
        before, self._cleared = self._cleared, self._empty_summits()
        for pile in self._cleared - before if self.on_top else ():
            self._cheers.sparkle(self.view.layout.spots[pile].rect.center)
        passed, self._rival = self._rival, self._rush.rival
        if passed and passed != self._rival:
            self._cheers.sparkle(RIVAL.midtop)
            if not self._rival:
                self._cheers.say(self._("You lead!"))
        elif self.play.chain == LONGEST_CHAIN > self._chain:
            self._cheers.say(self._("Full chain!"))
        self._chain = self.play.chain

    def points_rise_at(self, move: Move) -> Point:
        """Return a corner, where the points hide no rank that is needed next."""
        return STAGE.bottomright

    def fumbled(self) -> None:
        self._rush.fumble()
        self.rising.add_cost(self._("{} s").format(-FUMBLE_SECONDS), STAGE.bottomleft)

    @property
    def music(self) -> Tune | None:
        return music.rush(self._seconds) if self.shows_game and not self._rush.is_over else None

    @property
    def busy(self) -> bool:
        return self._cheers.counting or super().busy

    def press(self, press: Press) -> None:
        """Ignore a hand during the count-in. A script's press ends the count, and is played."""
        if self._cheers.counting and self.mouse.pointer.scripted:
            self._cheers.start_now()
            self.shows_game = True
        elif self._cheers.counting:
            self.navigator.cancel_press()

    def key(self, name: str) -> None:
        if not self._cheers.counting:
            super().key(name)

    def typed(self, character: str) -> None:
        if not self._cheers.counting:
            super().typed(character)

    @property
    def _seconds(self) -> int:
        """The seconds left on the clock, rounded up."""
        return ceil(self._rush.seconds_left or 0)

    @property
    def due(self) -> float:
        left = self._rush.seconds_left or 0
        running = self.on_top and self.shows_game and self._rush.status == "playing"
        next_second = self.clock.now + (left % 1 or 1) if running else inf
        return min(super().due, self._cheers.due, next_second)

    def tick(self) -> None:
        """Open the result once the turn is over, and sound each of the last seconds before that."""
        super().tick()
        self._cheers.tick()
        self.shows_game = not self._cheers.counting
        if not self.on_top:
            return
        if self._rush.is_over:
            self.view.catch_up(pace=0)
            self.navigator.open(
                RushResultScreen(self.ui, self._rush, self._games, self._setup.settings.movement)
            )
        elif self._seconds != self._ticked:
            self._ticked = self._seconds
            if self._seconds <= LAST_SECONDS:
                self.sounds.play(sounds.TICK)

    def narration(self) -> str:
        name = self.play.game.name
        return sentences([title_of(name, self._), goal_of(name, self._)])

    def reading(self) -> str:
        return sentences([self._("{} left").format(duration(self._seconds)), super().reading()])

    def news(self) -> Iterator[str]:
        """Yield the table's news, and the time that is left at each half minute."""
        yield from super().news()
        if self._told != (halves := ceil(self._seconds / 30)):
            self._told = halves
            yield self._("{} left").format(duration(self._seconds))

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
        yield from gauges(self._rush, seconds, self.ui)
        if self.on_top:
            yield from self._cheers.sprites()
        if self.on_top and seconds <= LAST_SECONDS:
            yield from (panels.outline(inset(STAGE, n), alarm_colour(seconds)) for n in (2, 4))

    def report(self) -> dict[str, object]:
        rush = self._rush
        state = {"seconds": rush.seconds_left, "points": rush.points, "deals": rush.state.deals}
        return super().report() | {"rush": None if rush.is_over else state}

    def buttons(self) -> list[Button]:
        _, rush, limited = self._, self._rush, not self._modes.privileged
        left = rush.public_pauses_left
        pause = self._pause if left or not limited else None
        skip_words = _("Go on to the next deal. It costs {} seconds.").format(SKIP_SECONDS)
        words = (
            _("Pause: {} left").format(left)
            if limited
            else _("Hide the cards, and stop the clock.")
        )
        sign = f"{icons.PAUSE} {left}" if limited else icons.PAUSE
        skip, room = rush.skip if rush.may_skip else None, trimmed(_BUTTONS, right=_PAUSE_WIDTH)
        read = Button("read", _("Read the table"), self.read_aloud, rect=RIVAL, bare=True)
        return [
            *[read] * self.ui.settings().speech,
            Button("skip", _("Skip deal"), skip, skip_words, room),
            Button("pause", _("Pause"), pause, words, right_of(_BUTTONS, _PAUSE_WIDTH), icon=sign),
        ]

    def _pause(self) -> None:
        self._rush.count_pause()
        self.navigator.open(RushPauseDialog(self.ui, lambda: self._modes.enter(Mode.MENU)))
