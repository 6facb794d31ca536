"""The end of a Rush, with each player's result side by side."""

from collections.abc import Iterator
from functools import partial

from pygame import Rect

from kiosk.i18n.translator import N_
from kiosk.model.play.rush_session import RushSession
from kiosk.model.scores.rush import Period, RushScore
from kiosk.screens.routes import Route
from kiosk.screens.shared.buttons import name_button, with_leading_button
from kiosk.screens.shared.game_controls import GameControls
from kiosk.ui import sounds
from kiosk.ui.buttons import Button
from kiosk.ui.ega import panels, text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import BLACK, BLUE, GOLD, GREY, NAVY, SKY, WHITE, YELLOW
from kiosk.ui.formats import NOTHING, titled
from kiosk.ui.geometry import below, bottom_of, centred, grid, inset, left_of, top_of, trimmed
from kiosk.ui.measures import BAR, GAP, LARGE, LINE, MARGIN, STAGE
from kiosk.ui.screen import Screen
from kiosk.ui.toolkit import Toolkit

_COLUMN_WIDTH, _NARROWEST, _HEIGHT = 140, 360, 206
_PLACES: dict[Period, str] = {
    "today": N_("Place {} today"),
    "month": N_("Place {} this month"),
    "ever": N_("Place {} of all time"),
}


class RushResultScreen(Screen):
    """A screen that shows the results so far, and leads to the next turn or to another Rush."""

    name = "result"
    topic = "rush"
    opaque = goes_back = False

    def __init__(self, ui: Toolkit, rush: RushSession, games: GameControls) -> None:
        super().__init__(ui)
        self._rush, self._games = rush, games
        self.sounds.play(sounds.WON if rush.standing else sounds.LOST)

    def _name(self, turn: int) -> str:
        """Return the name signed for a turn (counted from 0), or else one such as "Player 2"."""
        results = self._rush.results
        name = results[turn].name if turn < len(results) else ""
        return name or self._("Player {}").format(turn + 1)

    def _heading(self) -> str:
        points = [row.points for row in self._rush.results]
        if self._rush.unfinished or len(points) == 1:
            return self._("Time is up")
        if points.count(max(points)) > 1:
            return self._("A draw!")
        return self._("{} wins!").format(self._name(points.index(max(points))))

    def buttons(self) -> list[Button]:
        _, rush = self._, self._rush
        label = self._name(len(rush.results)) if rush.unfinished else _("Play again")
        start = partial(self._games.start, rush.next_turn())
        top_ten = self.navigator.opener(Route.RUSH) if self._games.offer_rush else None
        return with_leading_button(
            Button("new", label, start, _("The clock starts at once.")),
            *([name_button(self.ui, rush.results[-1].name)] if rush.signable else []),
            Button(
                "scores", _("Top ten"), top_ten, _("The best of today, this month and all time.")
            ),
            Button("menu", _("Menu"), self._games.leave, _("The main options.")),
        )

    def picture(self) -> Iterator[Sprite]:
        rush, turns = self._rush, self._rush.state.turns
        tray = centred((max(turns * _COLUMN_WIDTH + 4 * MARGIN, _NARROWEST), _HEIGHT), STAGE)
        room = inset(tray, 2 * MARGIN)
        yield panels.block(BAR, GREY)
        yield panels.shadow(tray.move(MARGIN, MARGIN))
        yield panels.tray(tray, NAVY)
        yield text.label(
            self._heading(), top_of(room, LARGE * LINE), YELLOW, shadow=BLACK, scale=LARGE
        )
        columns = trimmed(room, top=LARGE * LINE + MARGIN, bottom=LINE + MARGIN)
        for turn, column in enumerate(grid(left_of(columns, room.width // turns), turns, turns)):
            row = rush.results[turn] if turn < len(rush.results) else None
            yield from self._column(inset(column, GAP, 0), turn, row)
        if standing := rush.standing:
            words = self._(_PLACES[standing[0]]).format(standing[1])
            whose = titled(self._name(len(rush.results) - 1), "", self._) if turns > 1 else ""
            yield text.label(whose + words, bottom_of(room, LINE), GOLD)

    def _column(self, column: Rect, turn: int, row: RushScore | None) -> Iterator[Sprite]:
        """Draw one player's column. `row` is None if they have not played yet."""
        _, alone = self._, self._rush.state.turns == 1
        leads = row and row.points == max(each.points for each in self._rush.results)
        name = top_of(inset(column, 2, MARGIN), LINE)
        points = below(name, LARGE * LINE, MARGIN)
        deals = below(points, LINE, MARGIN)
        yield panels.sunken(column, BLUE if leads and not alone else NAVY)
        yield text.label(
            row.name or _("Points") if row and alone else self._name(turn), name, WHITE
        )
        figure, colour = str(row.points) if row else NOTHING, YELLOW if leads else WHITE
        yield text.label(figure, points, colour, shadow=BLACK, scale=LARGE)
        if row:
            ink = WHITE if leads and not alone else SKY
            yield text.label(_("Deals: {}").format(row.deals), deals, ink)
            yield text.label(_("Won: {}").format(row.wins), below(deals, LINE, 1), ink)

    def home(self) -> Rect | None:
        """Start a stick on a harmless button.

        A late press that was meant for a card must not start a clock or spend a credit.
        """
        button = self.button("name") or self.button("scores") or self.button("menu")
        return button.rect if button else None
