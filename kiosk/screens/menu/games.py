"""The game picker, which shows every game on offer as a small picture of its table."""

from collections.abc import Iterator
from functools import partial

from pygame import Rect

from kiosk.model.play.selection import GameSelection
from kiosk.screens.shared.buttons import help_button
from kiosk.screens.shared.game_controls import GameControls
from kiosk.screens.shared.wording import grade_name
from kiosk.screens.table.layouts import layout_of
from kiosk.screens.table.thumbnail import THUMBNAIL_SIZE, thumbnail
from kiosk.ui.buttons import Button, in_the_bar
from kiosk.ui.ega import panels, text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import BLACK, BLUE, GOLD, GREY, NAVY, WHITE, YELLOW
from kiosk.ui.geometry import below, bottom_of, grid, inset, stack, trimmed
from kiosk.ui.measures import BAR, LINE, SCREEN, STAGE
from kiosk.ui.pager import Pager
from kiosk.ui.screen import Screen
from kiosk.ui.toolkit import Toolkit

_ROWS, _COLUMNS = 3, 5
_TOP, _TILE_GAP = 2, 2
_BEVEL, _PITCH = 3, 12  # a tile's border, and the line spacing under its picture
_TILE = Rect(0, _TOP, THUMBNAIL_SIZE[0] + 2 * _BEVEL, 97)


def _tiles(count: int) -> Iterator[Rect]:
    """Yield the rectangles of `count` tiles, in centred rows with the middle one the longest."""
    short, extra = divmod(count, _ROWS)
    across, down = _TILE.width + _TILE_GAP, _TILE.height + _TILE_GAP
    for row, length in enumerate((short + (extra > 1), short + (extra > 0), short)):
        left = STAGE.centerx - (length * across - _TILE_GAP) // 2
        yield from grid(_TILE.move(left, row * down), length, _COLUMNS, (_TILE_GAP, 0))


class GamesScreen(Screen):
    """A screen with a tile for each game.

    A tile resumes or deals its game, or starts that game's deal of the day.
    """

    name = topic = "games"

    def __init__(self, ui: Toolkit, games: GameControls, selection: GameSelection) -> None:
        super().__init__(ui)
        self._games, self._selection = games, selection
        self._pager = Pager(_ROWS * _COLUMNS)
        self._daily = False

    def caption(self) -> str:
        _ = self._
        return _("Choose a game for its deal of the day.") if self._daily else _("Choose a game.")

    def _toggle_daily(self) -> None:
        self._daily = not self._daily

    def _deal(self, name: str) -> None:
        """Start the game called `name`, or its deal of the day if that button is lit."""
        if self._daily:
            self._games.deal_of_the_day(name)
        else:
            self._games.choose(name)

    def _tile_buttons(self) -> Iterator[Button]:
        _, shown = self._, self._pager.page(self._selection.offered)
        for game, rect in zip(shown, _tiles(len(shown)), strict=True):
            layout, deal = layout_of(game.name), partial(self._deal, game.name)
            lit = game.name == self._selection.next_game.name
            yield Button(game.name, _(layout.title), deal, _(layout.goal), rect, lit, bare=True)

    def buttons(self) -> list[Button]:
        _ = self._
        words = _("Winnable, the same on every cabinet, and with its own top five.")
        bar = [
            *self._pager.buttons(self._selection.offered, _("More games")),
            Button("daily", _("Deal of the day"), self._toggle_daily, words, lit=self._daily),
            help_button(self.ui),
            Button("back", _("Back"), self.back, _("The main options.")),
        ]
        return [*self._tile_buttons(), *in_the_bar(bar)]

    def picture(self) -> Iterator[Sprite]:
        yield panels.block(trimmed(SCREEN, bottom=BAR.height), NAVY)
        for tile in self._tile_buttons():
            face = YELLOW if self.pointed_at(tile.rect) else GOLD if tile.lit else GREY
            table = Rect(inset(tile.rect, _BEVEL).topleft, THUMBNAIL_SIZE)
            yield panels.raised(tile.rect, face)
            yield thumbnail(tile.id), table.topleft
            yield from self._description(tile, below(table, 3 * _PITCH + 1))
            if self._games.is_waiting(tile.id) and not self._daily:
                plate = bottom_of(table, LINE)
                yield panels.block(plate, BLUE)
                yield text.label(self._("Resume"), plate, WHITE)

    def _description(self, tile: Button, room: Rect) -> Iterator[Sprite]:
        """Draw the lines under a tile's picture: the game's names, length and difficulty."""
        _, layout = self._, layout_of(tile.id)
        facts = f"{_('{} min').format(layout.minutes)} • {grade_name(layout.difficulty, _)}"
        if text.width(facts) > room.width - 2 * _BEVEL:
            facts = facts.replace(" • ", ", ")
        common = [(f"({_(layout.also_called)})", BLACK)] if layout.also_called else []
        lines = [(tile.label, BLACK), *common, (facts, NAVY)]
        first = room.move_to(y=room.centery - len(lines) * _PITCH // 2, height=_PITCH)
        for (words, colour), line in zip(lines, stack(first, len(lines)), strict=True):
            yield text.label(words, line, colour)
