"""The games, with the options that have a list of deals, under the names of those lists."""

from argparse import ArgumentParser

from engine.game import Game
from engine.games import game_named, shipped

VARIANTS: dict[str, Game] = {name: game_named(name) for name in shipped()} | {
    "pyramid-redeals-true": game_named("pyramid", {"redeals": True}),
    "astra-wrap-true": game_named("astra", {"wrap": True}),
    "klondike-draw-1": game_named("klondike", {"draw": 1}),
    "spider-suits-2": game_named("spider", {"suits": 2}),
    "spider-suits-4": game_named("spider", {"suits": 4}),
}


def name_of(game: Game) -> str:
    """The name of the list for this game and its options."""
    words = (f"{key}-{value}".lower() for key, value in game.variant.items())
    return "-".join([game.name, *words])


def add_names(parser: ArgumentParser) -> None:
    """Lets the command line choose among them, as `names`."""
    parser.add_argument("--only", dest="names", nargs="+", choices=VARIANTS, default=list(VARIANTS))
