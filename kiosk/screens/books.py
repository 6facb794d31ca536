"""What Statistics and Scores share: a list of the games, and a Clear that waits for Accept."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import TYPE_CHECKING

from pygame import Rect

from engine.game import Game
from engine.games import GAMES
from kiosk.ega import panels
from kiosk.ega.canvas import Sprite
from kiosk.ega.palette import NAVY
from kiosk.language import _
from kiosk.screens.base import Action, Button, in_the_bar
from kiosk.screens.form import PAGE, Page
from kiosk.table.layouts import layout_of

if TYPE_CHECKING:
    from kiosk.app import App

_LIST = PAGE.move_to(width=100)
SHEET = Rect(_LIST.right + 6, PAGE.y, PAGE.width - _LIST.width - 6, PAGE.height)


def variants(kind: type[Game]) -> list[Game]:
    """The game with each set of options."""
    sets = product(*kind.choices.values())
    return [kind(dict(zip(kind.choices, values, strict=True))) for values in sets]


def option_names(game: Game) -> list[str]:
    words = layout_of(game.name).options
    return [_(words[key][2][value]) for key, value in game.options.items()]


class Book(Page):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.game = app.dealer.next_game

    def turn_to(self, game: Game) -> None:
        self.game = game

    def extra_buttons(self) -> list[Button]:
        raise NotImplementedError

    def accept(self) -> None:
        raise NotImplementedError

    def clear_button(self, action: Action, cleared: bool, words: str) -> list[Button]:
        if not self.app.trusted:
            return []
        return [Button("clear", _("Clear"), action, words, lit=cleared)]

    def buttons(self) -> list[Button]:
        height = _LIST.height // len(GAMES)
        games = [
            Button(
                kind.name,
                _(layout_of(kind.name).title),
                partial(self.turn_to, self.app.settings.game(kind.name)),
                rect=Rect(_LIST.x, _LIST.y + index * height, _LIST.width, height),
                lit=isinstance(self.game, kind),
            )
            for index, kind in enumerate(self.app.operator.games)
        ]
        accept = Button("accept", _("Accept"), self.accept, _("Close this page."))
        return games + in_the_bar([*self.extra_buttons(), self.help_button(), accept])

    def picture(self) -> Iterator[Sprite]:
        yield from super().picture()
        yield panels.sunken(SHEET, NAVY)
