"""The chooser, which shows games as small pictures of their tables."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from pygame import Rect

from engine.rules import Family
from kiosk.model.play.medals import Medals
from kiosk.screens.shared.buttons import help_button
from kiosk.screens.shared.catalogue import FAMILIES, FAVOURITES, about
from kiosk.screens.shared.game_controls import GameControls
from kiosk.screens.shared.medals import medal_coins, medal_words
from kiosk.screens.table.game_tile import TILE, game_tile, table_in
from kiosk.screens.table.layouts import goal_of, title_of
from kiosk.screens.table.thumbnail import THUMBNAIL_SIZE
from kiosk.ui import theme
from kiosk.ui.buttons import Button, Target, in_the_bar
from kiosk.ui.ega import panels, text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import BLACK, BLUE, WHITE, YELLOW
from kiosk.ui.geometry import bottom_of, centred, grid, rows_for
from kiosk.ui.measures import BUTTON_HEIGHT, LINE, MARGIN, PLATE_HEIGHT, STAGE
from kiosk.ui.page import HEADING, Page
from kiosk.ui.pager import Pager
from kiosk.ui.reading import sentences
from kiosk.ui.screen import Screen
from kiosk.ui.toolkit import Toolkit

_ROWS, _COLUMNS = 3, 5
_GAP = 2
_Section = tuple[str, list[Button]]  # a heading, and buttons of one size


def _placed(sections: Sequence[_Section]) -> Iterator[tuple[str, Rect, list[Button]]]:
    """Yield each section's heading, the place of that, and its buttons in centred rows.

    The sections share the stage's spare height.
    """
    pitches = [buttons[0].rect.height + _GAP for _, buttons in sections]
    rows = [rows_for(len(buttons), _COLUMNS) for _, buttons in sections]
    used = sum(PLATE_HEIGHT + pitch * count for pitch, count in zip(pitches, rows, strict=True))
    air = (STAGE.height - HEADING.height - used) // (len(sections) + 1)
    y = HEADING.height + air
    for (heading, buttons), pitch, count in zip(sections, pitches, rows, strict=True):
        place, rects = Rect(0, y, STAGE.width, PLATE_HEIGHT), list[Rect]()
        for row in range(count):
            length = (len(buttons) + count - 1 - row) // count
            left = STAGE.centerx - (length * (TILE.width + _GAP) - _GAP) // 2
            first = buttons[0].rect.move_to(topleft=(left, place.bottom + row * pitch))
            rects += grid(first, length, _COLUMNS, (_GAP, 0))
        yield heading, place, [*map(Button.at, buttons, rects)]
        y = place.bottom + count * pitch + air


class GamesScreen(Page):
    """A screen that leads with the favourites and the player's recent games, over the families.

    If few games are on offer, it shows them all. Choosing a picture opens that game's own page.
    """

    name = topic = "games"

    def __init__(
        self, ui: Toolkit, games: GameControls, medals: Medals, page_of: Callable[[str], Screen]
    ) -> None:
        super().__init__(ui)
        self._medals = medals
        self._games, self._page_of, self._pager = games, page_of, Pager(_ROWS * _COLUMNS)
        self._offered, self._recent = games.selection.offered, games.selection.recent
        self._family: Family | None = None
        self._members: dict[str, list[str]] = {family: [] for family in FAMILIES}
        for name in self._offered:
            self._members[about(name).family].append(name)

    def heading(self) -> str:
        return self._(FAMILIES[self._family][0]) if self._family else self._("Games")

    def narration(self) -> str:
        return self.heading()

    def name_of(self, target: Target) -> str:
        held = self._medals.of(target.id)
        return sentences([super().name_of(target), *(medal_words(each, self._) for each in held)])

    def caption(self) -> str:
        return self._("Choose a game.")

    def _show(self, family: Family | None) -> None:
        self._family = family
        self._pager.show(0)

    def back(self) -> None:
        """Leave a family for the first page, or else leave the chooser."""
        if self._family:
            self._show(None)
        else:
            super().back()

    def _tiles(self, names: Sequence[str]) -> list[Button]:
        def tile(name: str) -> Button:
            title, goal = title_of(name, self._, THUMBNAIL_SIZE[0]), goal_of(name, self._)
            return Button(
                name, title, partial(self._open, name), goal, TILE, name == lit, bare=True
            )

        lit = self._games.selection.next_game.name
        return [*map(tile, names)]

    def _open(self, name: str) -> None:
        self.navigator.open(self._page_of(name))

    def _sections(self) -> list[_Section]:
        _ = self._
        if self._family:
            heading = _(FAMILIES[self._family][1])
            return [(heading, self._tiles(self._pager.page(self._members[self._family])))]
        if len(self._offered) <= self._pager.per_page:
            return [("", self._tiles(self._offered))]
        first = self._offered[0]  # the operator's choice is always among them
        favourites = [n for n in FAVOURITES if n in self._offered]
        favourites = favourites if first in favourites else [first, *favourites][:_COLUMNS]
        recent = [name for name in self._recent if name not in favourites][:_COLUMNS]
        size = TILE.move_to(height=BUTTON_HEIGHT)
        families = [
            Button(f"family-{family}", _(name), partial(self._show, family), _(words), size)
            for family, (name, words) in FAMILIES.items()
            if self._members[family]
        ]
        sections = (
            (_("Favourites"), self._tiles(favourites)),
            (_("Your last games"), self._tiles(recent)),
        )
        return [*(each for each in sections if each[1]), (_("All games, by family"), families)]

    def buttons(self) -> list[Button]:
        _ = self._
        bar = [
            *self._pager.buttons(self._members.get(self._family or "", ()), _("More games")),
            help_button(self.ui),
            Button(
                "back",
                _("Back"),
                self.back,
                _("Choose a game.") if self._family else _("The main options."),
            ),
        ]
        return [
            *(each for *_place, row in _placed(self._sections()) for each in row),
            *in_the_bar(bar),
        ]

    def ground(self) -> Sprite:
        return theme.scenery("dusk") if self._family else super().ground()

    def picture(self) -> Iterator[Sprite]:
        yield from super().picture()
        for heading, place, buttons in _placed(self._sections()):
            if self._family:
                place = centred(
                    (text.width(heading) + 2 * MARGIN, LINE + MARGIN), place.move(0, -MARGIN)
                )
                yield panels.strip(place)
            yield text.label(heading, place, YELLOW, shadow=BLACK)
            for tile in (each for each in buttons if each.bare):
                yield from self._tile_picture(tile)

    def _tile_picture(self, tile: Button) -> Iterator[Sprite]:
        table = table_in(tile.rect)
        yield from game_tile(tile, self.face_of(tile))
        yield from medal_coins(self._medals.of(tile.id), table)
        if self._games.is_waiting(tile.id):
            plate = bottom_of(table, LINE)
            yield panels.block(plate, BLUE)
            yield text.label(self._("Resume"), plate, WHITE)
