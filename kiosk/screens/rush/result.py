"""The end of a Rush, with each player's result side by side."""

from collections.abc import Iterator
from functools import partial
from math import inf

from pygame import Rect

from kiosk.i18n.translator import N_
from kiosk.model.play.rush_session import RushSession
from kiosk.model.scores.rush import Period, RushScore
from kiosk.screens.routes import Route
from kiosk.screens.shared.buttons import name_buttons, with_leading_button
from kiosk.screens.shared.game_controls import GameControls
from kiosk.screens.table import celebration
from kiosk.screens.table.count_up import CountUp
from kiosk.ui import sounds, theme
from kiosk.ui.buttons import Button
from kiosk.ui.ega import panels, text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import BLACK, MAROON, NAVY, SKY, WHITE, YELLOW
from kiosk.ui.formats import titled
from kiosk.ui.geometry import below, bottom_of, grid, inset, top_of
from kiosk.ui.measures import HELP_LINE, LARGE, LINE, MARGIN, STAGE
from kiosk.ui.mouse import Press
from kiosk.ui.reading import sentences
from kiosk.ui.screen import Screen
from kiosk.ui.toolkit import FRAME, Toolkit
from kiosk.ui.window import price_tag

_HEADING = top_of(STAGE, 64)
_COLUMN_WIDTH, _ALONE_WIDTH, _COLUMN_HEIGHT, _COLUMNS_TOP = 152, 260, 124, 124
_PLACE = bottom_of(STAGE, 44)
_ROCKETS_FOR = 5  # seconds
_PLACES: dict[Period, str] = {
    "today": N_("Place {} today"),
    "month": N_("Place {} this month"),
    "ever": N_("Place {} of all time"),
}


class RushResultScreen(Screen):
    """A screen that shows the results so far, and leads to the next turn or to another Rush."""

    name = "result"
    topic = "rush"
    goes_back = False

    def __init__(self, ui: Toolkit, rush: RushSession, games: GameControls, moving: bool) -> None:
        super().__init__(ui)
        self._rush, self._games, self._moving = rush, games, moving
        self._count = CountUp(self.clock, self.clock.now, moving)
        self._counted_at = inf
        self.sounds.play(sounds.TALLY)

    @property
    def _winner(self) -> int | None:
        """The turn that has won among friends, once all have played, unless it is a draw."""
        points = [row.points for row in self._rush.results]
        is_decided = not self._rush.unfinished and len(points) > 1
        return points.index(max(points)) if is_decided and points.count(max(points)) == 1 else None

    @property
    def _triumphs(self) -> bool:
        return self._winner is not None or (self._rush.is_best and not self._rush.unfinished)

    def tick(self) -> None:
        if self._count.done and self._counted_at == inf:
            self._counted_at = self.clock.now
            lesser = sounds.WON if self._rush.standing else sounds.LOST
            self.sounds.play(sounds.CHAMPION if self._triumphs else lesser)

    @property
    def _celebrates(self) -> bool:
        burning = 0 <= self.clock.now - self._counted_at < _ROCKETS_FOR + celebration.BURN
        return burning and self._moving and self._triumphs

    @property
    def due(self) -> float:
        return self.clock.now + 2 * FRAME if self._celebrates else self._count.due

    def press(self, press: Press) -> None:
        self._count.finish()

    def _name(self, turn: int) -> str:
        """Return the name signed for a turn (counted from 0), or else one such as "Player 2"."""
        results = self._rush.results
        name = results[turn].name if turn < len(results) else ""
        return name or self._("Player {}").format(turn + 1)

    def _heading(self) -> str:
        _, rush = self._, self._rush
        if not self._count.done:
            return _("Time is up")
        if self._winner is not None:
            return _("{} wins!").format(self._name(self._winner))
        if rush.unfinished:
            return _("Beat {}!").format(max(row.points for row in rush.results))
        if rush.state.turns > 1:
            return _("A draw!")
        return _("First place!") if rush.is_best else _("Time is up")

    def buttons(self) -> list[Button]:
        _, rush = self._, self._rush
        label = self._name(len(rush.results)) if rush.unfinished else _("Play again")
        start = partial(self._games.start, rush.next_turn())
        top_ten = (
            self.navigator.opener(Route.RUSH)
            if self._games.offer_rush and not rush.unfinished
            else None
        )
        return with_leading_button(
            Button("new", label, start, _("Three, two, one, go!")),
            *(name_buttons(self.ui, rush.results[-1].name) if rush.signable else []),
            Button(
                "scores", _("Top ten"), top_ten, _("The best of today, this month and all time.")
            ),
            Button("menu", _("Menu"), self._games.leave, _("The main options.")),
        )

    def picture(self) -> Iterator[Sprite]:
        rush, turns = self._rush, self._rush.state.turns
        width = _COLUMN_WIDTH if turns > 1 else _ALONE_WIDTH
        first = Rect(STAGE.centerx - turns * width // 2, _COLUMNS_TOP, width, _COLUMN_HEIGHT)
        yield theme.scenery("dusk")
        yield panels.block(HELP_LINE, BLACK)
        if self._celebrates:
            yield from celebration.fireworks(self.clock.now - self._counted_at, _ROCKETS_FOR)
        yield theme.gilded(self._heading(), inset(_HEADING, MARGIN, 0), 2 * LARGE)
        for turn, column in enumerate(grid(first, turns, turns)):
            row = rush.results[turn] if turn < len(rush.results) else None
            yield from self._column(inset(column, 2, 0), turn, row)
        if (standing := rush.standing) and self._count.done:
            words = self._(_PLACES[standing[0]]).format(standing[1])
            whose = titled(self._name(len(rush.results) - 1), "", self._) if turns > 1 else ""
            yield from price_tag(whose + words, _PLACE.bottom - MARGIN)

    def _column(self, column: Rect, turn: int, row: RushScore | None) -> Iterator[Sprite]:
        """Draw one player's panel. `row` is None if they have not played yet."""
        _, rush = self._, self._rush
        alone, is_last = rush.state.turns == 1, turn == len(rush.results) - 1
        wins = self._count.done and (rush.is_best if alone else turn == self._winner)
        name = top_of(inset(column, MARGIN, 2 * MARGIN - 2), LINE)
        points = below(name, LARGE * LINE, MARGIN)
        deals = below(points, LINE, MARGIN + 2)
        yield theme.panel(column, MAROON if wins else NAVY)
        if wins:
            yield theme.centred_picture("trophy", top_of(column, 62).move(0, -54))
        words = (row.name or _("Points")) if row and alone else self._name(turn)
        yield text.label(words, name, WHITE)
        if not row:
            request = self._games.coin_request() if turn == len(rush.results) else ""
            yield text.label(_("Still to play"), points, SKY)
            yield from text.paragraph(request, deals.move_to(height=2 * LINE + 2), YELLOW)
            return
        yield theme.gilded(str(self._count.of(row.points) if is_last else row.points), points)
        yield text.label(_("Deals: {}").format(row.deals), deals, WHITE)
        yield text.label(_("Cleared: {}").format(row.wins), below(deals, LINE, 1), WHITE)

    def narration(self) -> str:
        rush = self._rush
        results = (titled(self._name(n), row.points, self._) for n, row in enumerate(rush.results))
        place = self._(_PLACES[rush.standing[0]]).format(rush.standing[1]) if rush.standing else ""
        return sentences([self._("Time is up"), *results, place])

    def home(self) -> Rect | None:
        """Start a stick on a harmless button.

        A late press that was meant for a card must not start a clock or spend a credit.
        """
        button = self.button("name") or self.button("scores") or self.button("menu")
        return button.rect if button else None
