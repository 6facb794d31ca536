"""Deal numbers that are known to be winnable, from the lists in deals/."""

from datetime import date
from functools import cache
from pathlib import Path
from random import Random

from engine.cards import LAST_DEAL
from engine.game import Game

_FOLDER = Path(__file__).with_name("deals")
_STRIDE = 7919  # a prime, so the days go through a whole list before any deal comes again


@cache
def _read(name: str) -> dict[str, list[int]]:
    path = _FOLDER / f"{name}.txt"
    lines = (line.split() for line in path.read_text("ascii").splitlines()) if path.exists() else ()
    return {grade: [*map(int, deals)] for grade, *deals in lines}


def listed(game: Game, grade: str) -> list[int]:
    """Empty for options that have no list."""
    words = [game.name, *(f"{key}-{value}".lower() for key, value in game.variant.items())]
    return _read("-".join(words)).get(grade, [])


def playable(game: Game, chance: Random) -> int:
    """Any deal but one that is lost before its first move, as one in a hundred of Elfer's is."""
    while True:
        if game.status(game.deal(deal := chance.randint(1, LAST_DEAL))) == "playing":
            return deal


def candidate(game: Game, grade: str, chance: Random) -> int:
    """A deal worth trying where there is no list: one of that grade under the nearest options."""
    nearest = [type(game)({key: value}) for key, value in game.variant.items()] + [type(game)()]
    deals = next(filter(None, (listed(other, grade) for other in nearest)), None)
    return chance.choice(deals) if deals else playable(game, chance)


def of_the_day(name: str, day: date) -> int | None:
    """For the game's default options. Every cabinet has the same lists, and so the same deal."""
    deals = sorted(deal for grade in _read(name).values() for deal in grade)
    return deals[day.toordinal() * _STRIDE % len(deals)] if deals else None
