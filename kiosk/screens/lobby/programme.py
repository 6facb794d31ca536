"""What attract mode shows: the title, a table of scores and a demonstration, round and round."""

from collections.abc import Iterator
from itertools import cycle, islice
from random import Random
from typing import TYPE_CHECKING

from pygame import Rect

from engine.game import Game
from hw.sound.tunes import Tune
from kiosk.model.operator.settings import OperatorSettings
from kiosk.model.play.advice.question import Question
from kiosk.model.play.ways import Demonstration
from kiosk.model.scores.rush import PERIODS, RushScores
from kiosk.model.scores.tables import TOP, HighScores, Ranking, rankings
from kiosk.model.visit.setup import PlayerSetup
from kiosk.screens.lobby.demonstration import Shot, demonstration
from kiosk.screens.lobby.title_picture import title_picture
from kiosk.screens.rush.top_ten import PERIOD_NAMES, all_three
from kiosk.screens.scores.fleet_tables import venue_sheet
from kiosk.screens.scores.score_table import score_table
from kiosk.screens.table.layouts import title_of
from kiosk.ui import sounds
from kiosk.ui.ega import panels, text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import NAVY
from kiosk.ui.geometry import centred, inset
from kiosk.ui.measures import GAP, MARGIN, STAGE
from kiosk.ui.toolkit import Toolkit
from kiosk.ui.window import banner, price_tag

if TYPE_CHECKING:
    from kiosk.model.fleet.membership import Membership

_STILL = 8  # seconds for which a still picture is shown
_SHEET = centred((520, 282), STAGE)
_RUSH_SHEET = centred((600, 282), STAGE)
_SHEET_SHIFTS = [2 * MARGIN * step for step in range(-2, 3)]  # sideways, to prevent burn-in
_INVITATION_BOTTOM, _MESSAGE_BOTTOM = _SHEET.centery + 46, STAGE.bottom - MARGIN


class Programme:
    """The shots of attract mode, with a demonstration of each game on offer in turn."""

    def __init__(
        self,
        ui: Toolkit,
        operator: OperatorSettings,
        scores: HighScores,
        rush_scores: RushScores,
        setup: PlayerSetup,
        chance: Random,
        fleet: "Membership | None",
    ) -> None:
        self._, self._sounds = ui.translator, ui.sounds
        self._operator, self._scores, self._setup, self._chance = operator, scores, setup, chance
        self._rush_scores, self._fleet = rush_scores, fleet
        self.question: Question | None = None  # the solver's search for the next demonstration

    def shots(self) -> Iterator[Shot]:
        """Yield shots for ever: the title, the score tables, and then a demonstration.

        The solver works out the demonstration while the still pictures are shown. The demonstration
        is left out if no win has been found by then.
        """
        for turn, kind in enumerate(cycle(self._operator.games)):
            play = Demonstration(kind()).deal(self._chance)
            self.stop()
            self.question = Question(play, 0)
            self._sound(sounds.READY)
            yield Shot([*self._title(turn)], _STILL)
            yield Shot([*self._score_sheet(turn, play.game)], _STILL)
            yield from self._rush_sheet(turn)
            yield from self._fleet_sheet(turn)
            answer = self.question.answer
            if answer and answer.verdict == "winnable":
                yield from demonstration(
                    play, answer.moves, self._setup.settings, self._, self._sound
                )

    def stop(self) -> None:
        """Cancel the solver's search, if there is one."""
        if self.question:
            self.question.cancel()

    def _title(self, turn: int) -> Iterator[Sprite]:
        """Draw the title picture with the operator's message, which moves a little each turn."""
        cabinet = self._operator.config.cabinet
        yield from title_picture(cabinet.venue)
        if cabinet.message:
            words = text.shorten(cabinet.message, STAGE.width - 2 * MARGIN)
            yield from price_tag(words, _MESSAGE_BOTTOM - turn % 4 * GAP)

    def _score_sheet(self, turn: int, otherwise: Game) -> Iterator[Sprite]:
        """Draw this turn's high score table, or the empty one of `otherwise` if all are empty."""
        every = sorted(rankings(self._operator.games), key=lambda ranking: ranking.daily)
        filled = [*filter(self._scores.table, every)]
        ranking = filled[turn % len(filled)] if filled else Ranking(otherwise)
        rows = self._scores.table(ranking)[:TOP]
        sheet: Rect = _SHEET.move(_SHEET_SHIFTS[turn % len(_SHEET_SHIFTS)], 0)
        yield from (panels.felt(), panels.tray(sheet, NAVY))
        yield from score_table(inset(sheet, GAP), ranking, rows, self._)
        if not rows:
            yield from banner(self._("Be the first!"), _INVITATION_BOTTOM)

    def _rush_sheet(self, turn: int) -> Iterator[Shot]:
        """Yield a shot of one game's Rush tables, taking in turn the games that have scores."""
        names = [game.name for game in self._operator.games if self._operator.config.cabinet.rush]
        if filled := [*filter(self._rush_scores.rows, names)]:
            sheet = _RUSH_SHEET.move(_SHEET_SHIFTS[turn % len(_SHEET_SHIFTS)] // 2, 0)
            tables = all_three(sheet, filled[turn % len(filled)], self._rush_scores, self._)
            yield Shot([panels.felt(), *tables], _STILL)

    def _fleet_sheet(self, turn: int) -> Iterator[Shot]:
        """Yield a shot of one of the fleet's tables, taking in turn those that have scores.

        The tables are each game's deal of the day, and each Rush's first period with scores.
        """
        if not (fleet := self._fleet):
            return
        _, games = self._, [game.name for game in self._operator.games]
        tables = [([_("Deal of the day"), title_of(g, _)], fleet.daily_table(g)) for g in games]
        for game in games if self._operator.config.cabinet.rush else ():
            periods = ((each, fleet.rush_table(game, each)) for each in PERIODS)
            for period, rows in islice((each for each in periods if each[1]), 1):
                tables.append(([_("Rush"), title_of(game, _), _(PERIOD_NAMES[period])], rows))
        if filled := [table for table in tables if table[1]]:
            sheet = _SHEET.move(_SHEET_SHIFTS[turn % len(_SHEET_SHIFTS)], 0)
            yield Shot([panels.felt(), *venue_sheet(sheet, *filled[turn % len(filled)], _)], _STILL)

    def _sound(self, tune: Tune) -> None:
        """Play a tune, if the operator allows sound in attract mode."""
        if self._operator.config.cabinet.attract_sound:
            self._sounds.play(tune)
