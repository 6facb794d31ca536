"""Deal numbers that are known to be winnable, from the lists in deals/."""

from datetime import date
from functools import cache
from pathlib import Path
from random import Random

from engine.cards import LAST_DEAL
from engine.game import Game

_FOLDER = Path(__file__).with_name("deals")


@cache
def _read(name: str) -> dict[str, list[int]]:
    path = _FOLDER / f"{name}.txt"
    lines = (line.split() for line in path.read_text("ascii").splitlines()) if path.exists() else ()
    return {grade: [*map(int, deals)] for grade, *deals in lines}


@cache
def _grades(name: str) -> dict[int, str]:
    """A daily deal keeps its grade, whatever becomes of the game's other list."""
    lists = [*_read(name).items(), *_read(f"daily/{name}").items()]
    return {deal: grade for grade, deals in lists for deal in deals}


def _name(game: Game) -> str:
    words = (f"{key}-{value}".lower() for key, value in game.variant.items())
    return "-".join([game.name, *words])


def listed(game: Game, grade: str) -> list[int]:
    """Empty for options that have no list."""
    return _read(_name(game)).get(grade, [])


def grade_of(game: Game, deal: int) -> str | None:
    """The grade of a listed or daily deal under just these options, or None for any other."""
    return _grades(_name(game)).get(deal)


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
    """The day's deal for the game's default options: easy and medium by turns.

    Cabinets of different versions must agree, so neither this nor a daily list may ever change.
    """
    grades = [*_read(f"daily/{name}").values()]
    if not grades:
        return None
    turn, grade = divmod(day.toordinal(), len(grades))
    return grades[grade][turn % len(grades[grade])]
