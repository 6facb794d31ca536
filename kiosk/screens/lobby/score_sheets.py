"""The tables of high scores that attract mode shows."""

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from kiosk.model.operator.settings import OperatorSettings
from kiosk.model.scores.rush import PERIODS, RushScores
from kiosk.model.scores.tables import HighScores, rankings
from kiosk.screens.lobby.podium import SIZE, podium
from kiosk.screens.rush.top_ten import PERIOD_NAMES
from kiosk.screens.scores.names import discreet
from kiosk.screens.scores.score_table import result_of, table_title
from kiosk.screens.scores.venue_tables import venue_sheet
from kiosk.screens.table.layouts import title_of
from kiosk.ui import theme
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.geometry import centred
from kiosk.ui.measures import GAP, MARGIN
from kiosk.ui.page import HEADING, PAGE
from kiosk.ui.toolkit import Toolkit

if TYPE_CHECKING:
    from kiosk.model.fleet.membership import Membership

_SHEET = centred((520, PAGE.height), PAGE).move(0, GAP)
_PODIUM = centred(SIZE, PAGE)
_SHEET_SHIFTS = [2 * MARGIN * step for step in range(-2, 3)]  # sideways, to prevent burn-in


class ScoreSheets:
    """Draws the cabinet's tables, its Rush tables and the fleet's, taking each kind in turn."""

    def __init__(
        self,
        ui: Toolkit,
        operator: OperatorSettings,
        scores: HighScores,
        rush_scores: RushScores,
        fleet: "Membership | None",
    ) -> None:
        self._, self._operator, self._scores = ui.translator, operator, scores
        self._ui = ui
        self._rush_scores, self._fleet = rush_scores, fleet

    def pictures(self, turn: int) -> Iterator[list[Sprite]]:
        """Yield the pictures for one round of attract mode. An empty table is never shown."""
        yield from self._score_sheet(turn)
        yield from self._rush_sheet(turn)
        yield from self._fleet_sheet(turn)

    def _score_sheet(self, turn: int) -> Iterator[list[Sprite]]:
        """Yield a picture of one table of high scores, taking in turn those that have any."""
        every = sorted(rankings(self._operator.games), key=lambda ranking: ranking.daily)
        if filled := [*filter(self._scores.table, every)]:
            ranking = filled[turn % len(filled)]
            rows = [(row.name, result_of(row)) for row in self._scores.table(ranking)]
            yield self._podium(turn, table_title(ranking, self._), rows)

    def _podium(self, turn: int, title: str, rows: list[tuple[str, str]]) -> list[Sprite]:
        sheet = _PODIUM.move(_SHEET_SHIFTS[turn % len(_SHEET_SHIFTS)], 0)
        rows = [(self._ui.shown_name(name), result) for name, result in rows]
        return [*self._backdrop(), *podium(sheet, title, rows, self._)]

    def _backdrop(self) -> list[Sprite]:
        return [theme.scenery("dusk"), *theme.winged(self._("Scores to beat"), HEADING)]

    def _rush_sheet(self, turn: int) -> Iterator[list[Sprite]]:
        """Yield a picture of one Rush table, taking in turn the games that have scores."""
        names = self._operator.games if self._operator.config.cabinet.rush else []
        if filled := [*filter(self._rush_scores.rows, names)]:
            _, game = self._, filled[turn % len(filled)]
            tables = ((each, self._rush_scores.table(game, each)) for each in PERIODS)
            periods = [table for table in tables if table[1]]
            period, rows = periods[turn // len(filled) % len(periods)]
            title = " • ".join([_("Rush"), title_of(game, _), _(PERIOD_NAMES[period])])
            yield self._podium(turn, title, [(row.name, str(row.points)) for row in rows])

    def _fleet_sheet(self, turn: int) -> Iterator[list[Sprite]]:
        """Yield a picture of one of the fleet's tables, taking in turn those that have scores.

        The tables are each game's deal of the day, and each Rush's first period with scores.
        """
        if not (fleet := self._fleet):
            return
        _, games = self._, self._operator.games
        tables = [([_("Deal of the day"), title_of(g, _)], fleet.daily_table(g)) for g in games]
        for game in games if self._operator.config.cabinet.rush else ():
            periods = ((each, fleet.rush_table(game, each)) for each in PERIODS)
            for period, rows in islice((each for each in periods if each[1]), 1):
                tables.append(([_("Rush"), title_of(game, _), _(PERIOD_NAMES[period])], rows))
        if filled := [table for table in tables if table[1]]:
            sheet = _SHEET.move(_SHEET_SHIFTS[turn % len(_SHEET_SHIFTS)], 0)
            names, rows = filled[turn % len(filled)]
            yield [*self._backdrop(), *venue_sheet(sheet, names, discreet(self._ui, rows), _)]
