"""The screen for a game that is won: a celebration, and then the result and what it has earned."""

from collections.abc import Iterator
from datetime import date, timedelta
from math import inf

from pygame import Rect

from kiosk.model.play.rewards import Rewards
from kiosk.model.play.today import game_of
from kiosk.screens.shared.game_controls import GameControls
from kiosk.screens.shared.medals import medal_words, medals_in_a_row
from kiosk.screens.shared.wording import streak_words
from kiosk.screens.table import celebration
from kiosk.screens.table.count_up import CountUp
from kiosk.screens.table.endings import Ending, EndingScreen
from kiosk.screens.table.layouts import title_of
from kiosk.screens.table.result import next_deal, result_lines
from kiosk.screens.table.thumbnail import THUMBNAIL_SIZE, thumbnail
from kiosk.ui import sounds, theme
from kiosk.ui.ega import text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import BLACK, SKY, WHITE, YELLOW
from kiosk.ui.geometry import below, bottom_of, centred, inset, left_of, right_of, top_of, trimmed
from kiosk.ui.measures import GAP, LARGE, LINE, LINE_PITCH, MARGIN, STAGE
from kiosk.ui.mouse import Press
from kiosk.ui.reading import sentences
from kiosk.ui.toolkit import FRAME, Toolkit

_HEADING = top_of(STAGE, 64).move(0, GAP)
_PANELS = bottom_of(inset(STAGE, MARGIN, GAP), 140)
_RESULT, _EARNED = left_of(_PANELS, 366), right_of(_PANELS, 252)
_TROPHY_WIDTH = 70
_LAST_LOOK = 2  # seconds for which a won table is seen, where there is no celebration


class WonScreen(EndingScreen):
    """The ending of a won game. Any press cuts its celebration and its count short."""

    name = "won"

    def __init__(self, ui: Toolkit, games: GameControls, ending: Ending, rewards: Rewards) -> None:
        super().__init__(ui, games, ending)
        self._rewards, game = rewards, self.session.game
        self._kind = celebration.kind_for(game.name, rewards.statistics.of(game).won)
        self._began, self._celebrates = self.clock.now, self.setup.settings.movement
        self._result_at = self._began + (celebration.SECONDS if self._celebrates else _LAST_LOOK)
        self._count, self._counts = CountUp(self.clock, self._result_at, self._celebrates), False
        is_first = self.session.place == 1 and not self.session.progress.assisted
        self.sounds.play(sounds.CHAMPION if is_first else sounds.WON)

    def caption(self) -> str:
        return self._("{} is solved. Well played!").format(title_of(self.session.game.name, self._))

    @property
    def busy(self) -> bool:
        return self._celebrates and self.clock.now < self._result_at

    @property
    def due(self) -> float:
        if self.busy:
            return self.clock.now + FRAME
        return self._result_at if self.clock.now < self._result_at else self._count.due

    def tick(self) -> None:
        if self.clock.now >= self._result_at and not (self._counts or self._count.done):
            self._counts = True
            self.sounds.play(sounds.TALLY)

    def _hurry(self) -> None:
        """Go on from the celebration to the count, or from the count to its end."""
        if self.clock.now < self._result_at:
            self._result_at = -inf
            self._count = CountUp(self.clock, self.clock.now, self._celebrates)
        else:
            self._count.finish()

    def press(self, press: Press) -> None:
        self._hurry()

    def key(self, name: str) -> None:
        self._hurry()
        super().key(name)

    def picture(self) -> Iterator[Sprite]:
        if self.busy:
            time = self.clock.now - self._began
            yield from celebration.frame(self._kind, time, self.scene.cards, self.setup.settings)
        elif self.clock.now < self._result_at:
            yield from (*self.scene.backdrop, *self.scene.sprites(None))
        else:
            yield theme.scenery("dusk", lift=50)
            yield theme.gilded(self._("You won!"), _HEADING, 2 * LARGE)
            if self.setup.settings.simple:
                yield theme.centred_picture("trophy", _PANELS)
                return
            yield from self._result()
            yield theme.panel(_EARNED)
            room = inset(_EARNED, MARGIN + 2)
            yield from self._streak(room, day) if (day := self._day_won) else self._medals(room)

    def narration(self) -> str:
        _, result = self._, self._spoken_result()
        medal = (
            None
            if self.session.progress.assisted
            else self._rewards.medals.won_by(self.session.play)
        )
        streak = streak_words(self._rewards.today.streak, _) if self._day_won else ""
        return sentences([_("You won!"), *result, medal_words(medal, _) if medal else "", streak])

    def _result(self) -> Iterator[Sprite]:
        """Draw the panel with the cup, the game's figure and its place."""
        room = inset(_RESULT, MARGIN + 2)
        words = trimmed(room, left=_TROPHY_WIDTH)
        head = top_of(words, LARGE * LINE).move(0, MARGIN)
        lines = result_lines(self.session, self.setup.settings, self._)
        yield theme.panel(_RESULT)
        yield theme.centred_picture("trophy", left_of(room, _TROPHY_WIDTH))
        yield theme.gilded(self.figure.words(self._count.of(self.figure.value)), head)
        yield from text.paragraph(
            "\n".join(lines), trimmed(words, top=head.bottom - words.top), WHITE, large=self.large
        )

    @property
    def _day_won(self) -> date | None:
        """The day that this game has added to the streak, if it is Today's game."""
        day, late = self.session.progress.day, self.session.progress.late
        is_todays = day and not late and game_of(day) == self.session.game.name
        return day if day and is_todays and self._rewards.today.is_won_on_the_day(day) else None

    def _streak(self, room: Rect, day: date) -> Iterator[Sprite]:
        """Draw the streak, which grows by a day once the count is over, and the next day's game."""
        _, today = self._, self._rewards.today
        head, streak = top_of(room, 34), today.streak - (not self._count.done)
        yield theme.centred_picture("sun", left_of(head, 34))
        yield theme.gilded(streak_words(streak, _), trimmed(head, left=36))
        if today.day == day and today.is_offered(tomorrow := day + timedelta(1)):
            line = below(head, LINE, GAP)
            title = title_of(game_of(tomorrow), _)
            yield text.label(_("Tomorrow: {}").format(title), line, WHITE)
            table = centred(THUMBNAIL_SIZE, below(line, THUMBNAIL_SIZE[1], MARGIN))
            yield thumbnail(game_of(tomorrow)), table.topleft

    def _medals(self, room: Rect) -> Iterator[Sprite]:
        """Draw this game's medals, with any new one once the count is over, and the next grade."""
        _, medals, game = self._, self._rewards.medals, self.session.game
        helped = self.session.progress.assisted
        new = None if helped else medals.won_by(self.session.play)
        held = [each for each in medals.of(game.name) if each != new or self._count.done]
        words = _("Your medals") if held else _("Win a graded deal for a medal.")
        words = _("Medals are for wins with no help.") if helped else words
        words = medal_words(new, _) if new else words
        yield text.label(words, top_of(room, LINE + GAP), YELLOW if new else SKY, shadow=BLACK)
        yield from medals_in_a_row(held, trimmed(room, top=LINE + GAP, bottom=LINE_PITCH), _)
        for line in next_deal(game, self.games.selection.shuffled(game).grade, _):
            yield text.label(line, bottom_of(room, LINE), WHITE)
