"""The casual player, written for speed: a file for each game, on plain numbers and lists.

It makes any useful move that is in sight, at random, and turns the stock only when there is none.
It sees no hidden card, plans nothing and never undoes. docs/solver.md says what is useful.
"""

from collections.abc import Callable

from engine.described import DescribedGame
from engine.game import Game
from tools.solver import generic
from tools.solver.casual import (
    astra,
    calculation,
    described,
    elfer,
    kingnace,
    pyramid,
    scrooge,
    spider,
    tidyup,
    tripeaks,
)
from tools.solver.casual.common import Attempt

FAST: dict[str, Callable[[Game, int], Attempt]] = {
    "astra": astra.player,
    "calculation": calculation.player,
    "elfer": elfer.player,
    "kingnace": kingnace.player,
    "pyramid": pyramid.player,
    "scrooge": scrooge.player,
    "spider": spider.player,
    "tidyup": tidyup.player,
    "tripeaks": tripeaks.player,
}


def player(game: Game, deal: int) -> Attempt:
    """The game's fast player, or the generic one if it has none."""
    if game.name not in FAST and isinstance(game, DescribedGame):
        return described.player(game, deal)
    return FAST.get(game.name, generic.player)(game, deal)
