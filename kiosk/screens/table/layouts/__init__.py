"""The layouts: one module for each game, under its name, with a class such as `KlondikeLayout`."""

from functools import cache
from importlib import import_module

from engine.game import Game
from engine.games import game_named
from kiosk.i18n.translator import Translator
from kiosk.screens.table.layout import Layout


@cache
def layout_of(game: str) -> type[Layout]:
    """Return the layout class of the game with this name, importing its module on first use."""
    name = f"{type(game_named(game)).__name__}Layout"
    layout: type[Layout] = getattr(import_module(f"{__name__}.{game}"), name)
    return layout


def title_of(game: str, _: Translator) -> str:
    """Return the translated title of the game with this name."""
    return _(layout_of(game).title)


def option_names(game: Game, _: Translator) -> list[str]:
    """Return the translated name of the value that each of the game's options has."""
    words = layout_of(game.name).options
    return [_(words[key].names[value]) for key, value in game.options.items()]
