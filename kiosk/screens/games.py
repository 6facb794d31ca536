"""The picker: every game as a small picture of its table."""

from collections.abc import Iterator
from functools import cache, partial

import pygame
from pygame import Rect

from engine.games import game_named
from kiosk.ega import panels, text
from kiosk.ega.canvas import Sprite
from kiosk.ega.palette import BLACK, FELT, GOLD, GREY, NAVY, YELLOW, blank
from kiosk.ega.sheet import picture
from kiosk.language import _
from kiosk.screens.base import STAGE, Button, Screen, in_the_bar
from kiosk.storage.documents import Settings
from kiosk.table.layouts import layout_of

_TILE, _PICTURE, _GAP = (156, 100), (148, 76), 3
_ROWS = 3
_SCALE = 0.23
_STOCK_MOVES = 7  # so that Calculation's piles and the wastes are not bare


@cache
def thumbnail(name: str) -> pygame.Surface:
    game = game_named(name)
    position = game.deal(1)
    for turn in range(_STOCK_MOVES):
        if moves := [move for move in game.legal(position) if move.piles[:1] in ((), ("stock",))]:
            position = game.apply(position, moves[turn % len(moves)])
    layout = layout_of(name)(game, Settings())
    marks = [("place", (spot.x, spot.y)) for spot in layout.spots.values() if spot.mark]
    cards = [
        (each.card if each.face_up else "back", each.at) for each in layout.place(position, [])
    ]
    image = blank(_PICTURE, FELT)
    for face, (x, y) in marks + cards:
        image.blit(picture(f"mini/{face}"), (round(x * _SCALE), round(y * _SCALE) + 2))
    return image


def _tiles(count: int) -> Iterator[Rect]:
    """In centred rows, the middle one the longest."""
    short, extra = divmod(count, _ROWS)
    width, height = _TILE[0] + _GAP, _TILE[1] + _GAP
    for row, length in enumerate((short + (extra > 1), short + (extra > 0), short)):
        left = STAGE.centerx - (length * width - _GAP) // 2
        yield from (Rect((left + n * width, 2 + row * height), _TILE) for n in range(length))


class Games(Screen):
    name = topic = "games"
    _daily = False

    def caption(self) -> str:
        return _("Choose a game for its deal of the day.") if self._daily else _("Choose a game.")

    def _toggle_daily(self) -> None:
        self._daily = not self._daily

    def _games(self) -> Iterator[Button]:
        dealer, games = self.app.dealer, self.app.operator.games
        for game, rect in zip(games, _tiles(len(games)), strict=True):
            layout = layout_of(game.name)
            deal = partial(dealer.deal, self.app.settings.game(game.name))
            if self._daily:
                deal = partial(dealer.deal_of_the_day, game.name)
            lit = game.name == dealer.next_game.name
            yield Button(game.name, _(layout.title), deal, _(layout.goal), rect, lit, bare=True)

    def buttons(self) -> list[Button]:
        back = Button("back", _("Back"), self.back, _("The main options."))
        explain = Button("help", _("Help"), self.app.show_help, _("Help on this screen."))
        words = _("Winnable, the same on every cabinet, and with its own top five.")
        daily = Button("daily", _("Deal of the day"), self._toggle_daily, words, lit=self._daily)
        return [*self._games(), *in_the_bar([daily, explain, back])]

    def picture(self) -> Iterator[Sprite]:
        yield panels.block(STAGE.inflate(0, 40), NAVY)
        for tile in self._games():
            yield panels.raised(
                tile.rect, YELLOW if self.pointed_at(tile) else GOLD if tile.lit else GREY
            )
            window = Rect((tile.rect.x + 4, tile.rect.y + 4), _PICTURE)
            yield thumbnail(tile.id), window.topleft
            yield text.label(tile.label, window.move_to(top=window.bottom, height=18), BLACK)
