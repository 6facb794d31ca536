"""The page from which a Rush is started."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from pygame import Rect

from kiosk.model.play.rush import MOST_TURNS, Rush
from kiosk.model.play.rush_session import RushSession
from kiosk.model.play.selection import GameSelection
from kiosk.model.scores.rush import PERIODS, TOP_TEN, Period, RushScores
from kiosk.screens.rush.top_ten import PERIOD_NAMES, top_ten
from kiosk.screens.scores.names import discreet
from kiosk.screens.scores.venue_tables import reach_button, venue_table
from kiosk.screens.shared.buttons import help_button, with_leading_button
from kiosk.screens.shared.game_controls import GameControls
from kiosk.screens.table.game_tile import TILE, game_tile
from kiosk.screens.table.layouts import goal_of, title_of
from kiosk.ui import theme
from kiosk.ui.buttons import Button, in_a_row
from kiosk.ui.ega import text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import WHITE
from kiosk.ui.geometry import grid, inset, left_of, stack, top_of, trimmed
from kiosk.ui.measures import BUTTON_HEIGHT, GAP, MARGIN, RIM, WIDE_GAP
from kiosk.ui.page import PAGE, Page
from kiosk.ui.reading import read, sentences
from kiosk.ui.toolkit import Toolkit

if TYPE_CHECKING:
    from kiosk.model.fleet.membership import Membership

_TILE = TILE.move_to(topleft=PAGE.topleft)
_LEFT = left_of(PAGE, 2 * _TILE.width + GAP)
_RULES = trimmed(_LEFT, top=2 * (_TILE.height + GAP))
_RIGHT = trimmed(PAGE, left=_LEFT.width + WIDE_GAP)
_SHEET = trimmed(_RIGHT, top=BUTTON_HEIGHT + 2)


class RushPage(Page):
    """A page with the games that have a Rush, beside the chosen game's top ten."""

    name = topic = "rush"

    def __init__(
        self,
        ui: Toolkit,
        games: GameControls,
        selection: GameSelection,
        scores: RushScores,
        last: RushSession | None,
        fleet: "Membership | None",
    ) -> None:
        """Open at the game of the `last` Rush, and at the table in which that Rush has a place."""
        super().__init__(ui)
        self._games, self._selection, self._scores = games, selection, scores
        self._fleet, self._everywhere = fleet, False
        self._offered, self._turns = selection.rush_games, 1
        self._game = (
            last.game.name if last and last.game.name in self._offered else self._offered[0]
        )
        self._own = last.state.result if last and last.signable else None
        self._period: Period = last.standing[0] if last and last.standing else "today"

    def heading(self) -> str:
        return self._("Rush")

    def caption(self) -> str:
        price = self._games.price_words()
        return price if price and not self._games.are_free else goal_of(self._game, self._)

    def _choose(self, game: str) -> None:
        self._game = game

    def _show(self, period: Period) -> None:
        self._period = period

    def _switch_reach(self) -> None:
        """Switch between this cabinet's scores and the whole fleet's."""
        self._everywhere = not self._everywhere

    def _one_more(self) -> None:
        """Add a player, or go back to one player after the most that are allowed."""
        self._turns = self._turns % MOST_TURNS + 1

    def _start(self) -> None:
        self._games.start(Rush(self._selection.game(self._game), self._turns))

    def _tiles(self) -> Iterator[Button]:
        """Yield a button for each game that has a Rush."""
        rects = grid(_TILE, len(self._offered), 2, (GAP, GAP))
        for game, rect in zip(self._offered, rects, strict=True):
            title, goal = title_of(game, self._), goal_of(game, self._)
            choose = partial(self._choose, game)
            yield Button(game, title, choose, goal, rect, lit=game == self._game, bare=True)

    def buttons(self) -> list[Button]:
        _ = self._
        tabs = [
            Button(each, _(PERIOD_NAMES[each]), partial(self._show, each), lit=each == self._period)
            for each in PERIODS
        ]
        turns = _.ngettext("{} player", "{} players", self._turns).format(self._turns)
        bar = with_leading_button(
            Button("play", _("Start"), self._start, _("Three, two, one, go!")),
            Button(
                "turns",
                f"{turns} +" if self._turns < MOST_TURNS else turns,
                self._one_more,
                _("Up to four take turns, and compare results."),
            ),
            *([reach_button(self._everywhere, self._switch_reach, _)] if self._fleet else []),
            help_button(self.ui),
            Button("back", _("Back"), self.back, _("Close this page.")),
        )
        return [*self._tiles(), *in_a_row(tabs, top_of(_RIGHT, BUTTON_HEIGHT)), *bar]

    def picture(self) -> Iterator[Sprite]:
        yield from super().picture()
        for tile in self._tiles():
            yield from game_tile(tile, self.face_of(tile))
        rules = self._("Score all you can, deal after deal. Chains multiply, and wins add time.")
        rules += " " + self._("A wrong card costs a second.")
        if self._turns > 1:
            rules = self._("You take turns, on different deals of the same grades.")
            rules += "" if self._games.are_free else " " + self._("Each player pays for a game.")
        yield theme.panel(_RULES)
        yield from text.paragraph(rules, inset(_RULES, MARGIN + 2, RIM), WHITE, large=self.large)
        yield theme.panel(_SHEET)
        room = inset(_SHEET, MARGIN + GAP, RIM + 1)
        if self._fleet and self._everywhere:
            lines = stack(top_of(room, room.height // TOP_TEN), TOP_TEN)
            yield from venue_table(
                lines, discreet(self.ui, self._fleet.rush_table(self._game, self._period))
            )
        else:
            rows = discreet(self.ui, self._scores.table(self._game, self._period))
            own = self._own and discreet(self.ui, [self._own])[0]
            yield from top_ten(room, rows, self._, self._period != "today", own)

    def narration(self) -> str:
        return sentences(
            [self.heading(), read(self.picture(), _RULES), read(self.picture(), _SHEET)]
        )

    def home(self) -> Rect | None:
        """Start a stick on Start if games are free, and otherwise on the chosen game's tile."""
        button = self.button("play" if self._games.are_free else self._game)
        return button.rect if button else None
