"""The layouts. Each of the first games has a module under its name, and the others share one."""

from functools import cache
from importlib import import_module

from engine.game import Game
from engine.games import CODED, kind_named
from kiosk.i18n.translator import Translator
from kiosk.screens.shared.catalogue import about
from kiosk.screens.table.layout import Layout
from kiosk.ui.ega import text
from kiosk.ui.measures import HELP_ROOM

_WIDEST_TITLE = 150  # pixels; only an owner's game can have a longer one


@cache
def layout_of(game: str) -> type[Layout]:
    """Return the layout class of the game with this name, importing its module on first use."""
    module, prefix = (
        (game, kind_named(game).__name__) if game in CODED else ("described", "Described")
    )
    layout: type[Layout] = getattr(import_module(f"{__name__}.{module}"), f"{prefix}Layout")
    return layout


def title_of(game: str, _: Translator, room: int = _WIDEST_TITLE) -> str:
    """Return the title of the game with this name, in a shorter form if `room` calls for one."""
    facts = about(game)
    title = _(facts.title) if game in CODED else facts.title
    return title if text.width(title) <= room else text.shorten(facts.short_title or title, room)


def goal_of(game: str, _: Translator) -> str:
    """Return a game's goal, translated, as one line that fits the help line."""
    return text.shorten(_(about(game).goal), HELP_ROOM)


def option_names(game: Game, _: Translator) -> list[str]:
    """Return the translated name of the value that each of the game's options has."""
    words = layout_of(game.name).options
    return [_(words[key].names[value]) for key, value in game.options.items()]
