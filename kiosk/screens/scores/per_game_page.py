"""The base class of Statistics and Scores: a list of games, beside a sheet on the chosen one."""

from collections.abc import Iterator
from functools import partial

from engine.game import Game
from kiosk.model.play.selection import GameSelection
from kiosk.screens.shared.buttons import help_button
from kiosk.screens.table.layouts import title_of
from kiosk.ui import theme
from kiosk.ui.buttons import Button, in_the_bar
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.geometry import grid_by_columns, left_of, trimmed
from kiosk.ui.measures import WIDE_GAP
from kiosk.ui.page import PAGE, Page
from kiosk.ui.pager import Pager
from kiosk.ui.toolkit import Toolkit

_COLUMNS, _ROWS = 2, 7
_LIST = left_of(PAGE, 184)
SHEET = trimmed(PAGE, left=_LIST.width + WIDE_GAP)


class PerGamePage(Page):
    """A page about one `game`, chosen from a list. Nothing is erased on it before Accept."""

    def __init__(self, ui: Toolkit, selection: GameSelection, game: Game) -> None:
        super().__init__(ui)
        self.selection = selection
        self._game_pager = Pager(_COLUMNS * _ROWS, "more-games")
        self.listed = selection.played_first
        self.turn_to(game)

    def turn_to(self, game: Game) -> None:
        """Make `game` the page's subject, and turn the list to where it stands."""
        self.game = game
        if game.name in self.listed:
            self._game_pager.show(self.listed.index(game.name))

    def extra_buttons(self) -> list[Button]:
        """Return the buttons that this page adds to the bar."""
        raise NotImplementedError

    def accept(self) -> None:
        """Carry out any erasing that was asked for, and close the page."""
        raise NotImplementedError

    def _game_buttons(self) -> Iterator[Button]:
        shown = self._game_pager.page(self.listed)
        first = _LIST.move_to(size=(_LIST.width // _COLUMNS, _LIST.height // _ROWS))
        rows = grid_by_columns(first, len(shown), _ROWS)
        for name, row in zip(shown, rows, strict=True):
            turn, lit = partial(self.turn_to, self.selection.game(name)), name == self.game.name
            yield Button(name, title_of(name, self._, row.width - 6), turn, rect=row, lit=lit)

    def buttons(self) -> list[Button]:
        bar = [
            *self._game_pager.buttons(self.listed, self._("More games")),
            *self.extra_buttons(),
            help_button(self.ui),
            Button(
                "accept",
                self._("Accept") if self.announcement() else self._("Close"),
                self.accept,
                self._("Close this page."),
                leading=True,
            ),
        ]
        return [*self._game_buttons(), *in_the_bar(bar)]

    def picture(self) -> Iterator[Sprite]:
        yield from super().picture()
        yield theme.panel(SHEET)
