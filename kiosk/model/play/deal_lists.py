"""Deal numbers that are known to be winnable, from the lists in deals/."""

from datetime import date
from functools import cache
from pathlib import Path
from random import Random

from engine.cards import LAST_DEAL
from engine.game import Game
from engine.moves import Move, parse_move

_FOLDER = Path(__file__).with_name("deals")
_UNGRADED = "ungraded"
_MOST_TRIES = 50  # for a deal with a move, as an owner's game may have none


@cache
def _read(name: str) -> dict[str, list[int]]:
    """Return a list's deal numbers by grade, or an empty dict if there is no such list."""
    path = _FOLDER / f"{name}.txt"
    lines = (line.split() for line in path.read_text("ascii").splitlines()) if path.exists() else ()
    return {grade: [*map(int, deals)] for grade, *deals in lines}


@cache
def _grades(name: str) -> dict[int, str]:
    """Return the grade of each deal in a game's ordinary and daily lists.

    The daily list prevails, so a daily deal keeps its grade whatever becomes of the other list.
    """
    lists = [*_read(name).items(), *_read(f"daily/{name}").items()]
    return {deal: grade for grade, deals in lists if grade != _UNGRADED for deal in deals}


def _name(game: Game) -> str:
    """Return the name of the list for a game with its options."""
    words = (f"{key}-{value}".lower() for key, value in game.variant.items())
    return "-".join([game.name, *words])


def listed(game: Game, grade: str) -> list[int]:
    """Return the winnable deals of that grade, or none if the game's options have no list.

    A list with no grades serves for each.
    """
    lists = _read(_name(game))
    return lists.get(grade) or lists.get(_UNGRADED, [])


def known_win(game: Game, deal: int | None) -> list[Move] | None:
    """Return the shipped solution of a deal, in a game whose solver might not find it in time."""
    if deal not in _read(_name(game)).get(_UNGRADED, ()):
        return None
    lines = (_FOLDER / "wins" / f"{game.name}.txt").read_text("ascii").splitlines()
    moves = next(line for line in lines if line.startswith(f"{deal},")).split(",")[1:]
    return [*map(parse_move, moves)]


def has_grades(game: Game) -> bool:
    """Return whether any deal has a grade under just these options."""
    return bool(_grades(_name(game)))


def grade_of(game: Game, deal: int) -> str | None:
    """Return the grade of a listed or daily deal under just these options, or else None."""
    return _grades(_name(game)).get(deal)


def playable(game: Game, chance: Random) -> int:
    """Return a random deal number, but never one that is lost before its first move.

    One in a hundred of Elfer's deals is lost in that way.
    """
    for _ in range(_MOST_TRIES):
        if game.status(game.deal(deal := chance.randint(1, LAST_DEAL))) == "playing":
            break
    return deal


def candidate(game: Game, grade: str, chance: Random) -> int:
    """Return a deal for the solver to try, when the game's options have no list.

    The deal has that grade under the nearest options that have a list, or is random if none has.
    """
    nearest = [type(game)({key: value}) for key, value in game.variant.items()] + [type(game)()]
    deals = next(filter(None, (listed(other, grade) for other in nearest)), None)
    return chance.choice(deals) if deals else playable(game, chance)


def of_the_day(name: str, day: date) -> int | None:
    """Return the day's deal for a game's default options, or None if it has no daily list.

    Easy and medium deals take turns. Cabinets of different versions must agree, so neither this
    function nor a daily list may ever change.
    """
    grades = [*_read(f"daily/{name}").values()]
    if not grades:
        return None
    turn, grade = divmod(day.toordinal(), len(grades))
    return grades[grade][turn % len(grades[grade])]
