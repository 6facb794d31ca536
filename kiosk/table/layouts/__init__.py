"""Finds a game's layout: the one in the module that has the game's name."""

from functools import cache
from importlib import import_module

from kiosk.table.layout import Layout


@cache
def layout_of(game: str) -> type[Layout]:
    layout: type[Layout] = import_module(f"{__name__}.{game}").Table
    return layout
