"""The statistics page."""

from collections.abc import Iterator, Sequence

from pygame import Rect

from engine.game import Game
from kiosk.model.play.selection import GameSelection
from kiosk.model.scores.statistics import Statistics, blank_tally
from kiosk.model.scores.tables import variants
from kiosk.screens.scores.per_game_page import SHEET, PerGamePage
from kiosk.screens.scores.results_chart import results_chart
from kiosk.screens.shared.wording import tally_lines
from kiosk.screens.table.layouts import option_names, title_of
from kiosk.ui import theme
from kiosk.ui.buttons import Action, Button
from kiosk.ui.ega import panels, text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import BLUE, SKY, WHITE, YELLOW
from kiosk.ui.formats import NOTHING, duration, titled
from kiosk.ui.geometry import (
    below,
    bottom_of,
    grid_by_columns,
    inset,
    left_of,
    rows_for,
    stack,
    top_of,
    trimmed,
)
from kiosk.ui.measures import GAP, LINE, WIDE_GAP
from kiosk.ui.pager import Pager
from kiosk.ui.reading import sentences
from kiosk.ui.toolkit import Toolkit

_INSIDE = inset(SHEET, WIDE_GAP + GAP, WIDE_GAP + 1)
_ALL_GAMES = bottom_of(_INSIDE, LINE)
_CHART = bottom_of(trimmed(_INSIDE, bottom=LINE + 2), 62)
_ROOM = trimmed(_INSIDE, bottom=_INSIDE.bottom - _CHART.top - GAP)
_SUMMARY = top_of(_INSIDE, 106)
_CUP_WIDTH, _BETWEEN = 64, 14
_ABREAST = 4  # how many sets of options stand side by side on a page
_NAMES_WIDTH, _TALLEST_ROW = 92, 34
_HEAD_LINES = 2
_HEAD = _HEAD_LINES * LINE + GAP


class StatisticsScreen(PerGamePage):
    """A page with one game's figures, in a column for each set of options, above a chart."""

    name = topic = "statistics"

    def __init__(
        self,
        ui: Toolkit,
        selection: GameSelection,
        statistics: Statistics,
        player: str | None,
        erase: Action | None,
    ) -> None:
        """Open at the next game. `erase` is None if the player may not erase the statistics."""
        super().__init__(ui, selection, selection.next_game)
        self._statistics, self._player, self._erase = statistics, player, erase
        self._pager = Pager(_ABREAST)
        self._cleared = False

    def heading(self) -> str:
        return titled(
            self._player or self._("Statistics"), title_of(self.game.name, self._), self._
        )

    def announcement(self) -> str:
        words = self._("Accept clears the statistics of all games. Clear brings them back.")
        return words if self._cleared else ""

    def caption(self) -> str:
        return self._("A game counts once: when it is won, or left after at least one move.")

    def extra_buttons(self) -> list[Button]:
        _ = self._
        buttons = self._pager.buttons(self._played, _("Next page"))
        if self._erase:
            words = _("Reset the statistics of all games.")
            buttons.append(Button("clear", _("Clear"), self._clear, words, lit=self._cleared))
        return buttons

    def _clear(self) -> None:
        """Mark all statistics to be erased on Accept, or take the mark off."""
        self._cleared = not self._cleared

    def accept(self) -> None:
        if self._cleared and self._erase:
            self._erase()
        self.navigator.close()

    @property
    def _played(self) -> list[Game]:
        """The game with each set of options that has been played."""
        return [each for each in variants(type(self.game)) if self._statistics.of(each).played]

    def _lines(self, game: Game) -> list[tuple[str, str]]:
        tally = blank_tally(game) if self._cleared else self._statistics.of(game)
        return tally_lines(game, tally, self._, timed=True)

    def narration(self) -> str:
        _, parts = self._, [self.heading()]
        for game in self._played:
            figures = (titled(*line, _) for line in self._lines(game) if line[1] != NOTHING)
            parts += *option_names(game, _), *figures
        return sentences([*parts, "" if self._played else _("Not played yet"), self._all_games()])

    def picture(self) -> Iterator[Sprite]:
        yield from super().picture()
        yield text.label(self._all_games(), _ALL_GAMES, YELLOW, "midleft")
        if not (played := self._played):
            words = self._("Play a game, and your figures will stand here.")
            yield from theme.invitation(_INSIDE, self._("Not played yet"), words)
            return
        game = self.game if self._statistics.of(self.game).played else played[0]
        recent = [] if self._cleared else self._statistics.of(game).recent
        is_alone = len(played) == 1
        yield from self._summary(game) if is_alone else self._block(self._pager.page(played), _ROOM)
        chart = trimmed(_CHART, top=_SUMMARY.bottom + GAP - _CHART.top) if is_alone else _CHART
        yield from results_chart(chart, recent, option_names(game, self._), self._)

    def _summary(self, game: Game) -> Iterator[Sprite]:
        """Draw a cup and the wins in gold, above the other figures in two columns."""
        played, won, *rest = self._lines(game)
        head = top_of(trimmed(_SUMMARY, left=_CUP_WIDTH), 2 * LINE + GAP)
        words = titled(won[0], self._("{} of {}").format(won[1], played[1]), self._)
        yield theme.centred_picture("trophy", left_of(_SUMMARY, _CUP_WIDTH - WIDE_GAP))
        yield theme.gilded(words, head, align="midleft")
        first = below(head, LINE + GAP).move_to(width=(head.width - _BETWEEN) // 2)
        cells = grid_by_columns(first, len(rest), rows_for(len(rest), 2), (_BETWEEN, 0))
        for (name, value), cell in zip(rest, cells, strict=True):
            room = trimmed(cell, right=text.width(value) + GAP)
            yield panels.rule_above(cell, BLUE)
            yield text.label(text.shorten(name, room.width), room, SKY, "midleft")
            yield text.label(value, cell, WHITE, "midright")

    def _all_games(self) -> str:
        """Return the line that sums up all the games."""
        total = blank_tally(self.game) if self._cleared else self._statistics.of_all_games()
        words = self._("All games: {won} of {played} won, in {time}")
        return words.format(won=total.won, played=total.played, time=duration(total.seconds))

    def _block(self, games: Sequence[Game], room: Rect) -> Iterator[Sprite]:
        """Draw the table of figures, with a column for each of `games`."""
        width = (room.width - _NAMES_WIDTH) // len(games)
        for column, game in enumerate(games):
            lines = self._lines(game)
            pitch = min((room.height - _HEAD - GAP) // len(lines), _TALLEST_ROW)
            cell = Rect(room.x + _NAMES_WIDTH + column * width, room.y, width, LINE)
            names = option_names(game, self._) or [title_of(game.name, self._)]
            for row, name in enumerate(names, _HEAD_LINES - len(names)):
                yield text.label(name, cell.move(0, row * LINE), YELLOW, "midright")
            rows = stack(top_of(room, pitch).move(0, _HEAD), len(lines))
            for (name, value), line in zip(lines, rows, strict=True):
                if not column:
                    yield panels.rule_above(line, BLUE)
                    yield text.label(name, line, SKY, "midleft")
                yield text.label(value, cell.move_to(centery=line.centery), WHITE, "midright")
