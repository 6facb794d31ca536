"""The games, in the order that players are offered them."""

from collections.abc import Mapping

from engine.errors import RecordError, quote
from engine.game import Game
from engine.games.astra import Astra
from engine.games.calculation import Calculation
from engine.games.elfer import Elfer
from engine.games.freecell import FreeCell
from engine.games.kingnace import KingNAce
from engine.games.klondike import Klondike
from engine.games.pyramid import Pyramid
from engine.games.scrooge import Scrooge
from engine.games.shift import Shift
from engine.games.spider import Spider
from engine.games.tidyup import TidyUp
from engine.games.towers import Towers
from engine.games.tripeaks import TriPeaks

GAMES: tuple[type[Game], ...] = (
    Pyramid,
    Astra,
    Scrooge,
    TidyUp,
    Elfer,
    Shift,
    Towers,
    KingNAce,
    Calculation,
    Klondike,
    FreeCell,
    TriPeaks,
    Spider,
)


def game_named(name: str, options: Mapping[str, object] | None = None) -> Game:
    """Return the game of this name with these options, or raise RecordError."""
    for game in GAMES:
        if game.name == name.strip().lower():
            return game(options)
    known = ", ".join(game.name for game in GAMES)
    raise RecordError(f"unknown game {quote(name)}: the games are {known}")
