"""Grades by the casual player's chance of a win, with as few tries as will tell."""

from collections.abc import Callable, Iterable
from math import sqrt

Band = tuple[float, float]

BANDS: dict[str, Band] = {"easy": (0.5, 1), "medium": (0.15, 0.5), "hard": (0, 0.15)}
_MARGINS: dict[str, Band] = {"easy": (0.6, 1), "medium": (0.22, 0.43), "hard": (0, 0.08)}
_LOOKS = (1, 2, 4, 8, 16, 32, 64, 128, 200)  # the tries after which the wins are looked at
_FEWEST = 32  # tries, before any grade is given
_HOPE, _SURE = 1.2, 3  # standard errors


def _within(band: Band, wins: int, tries: int, errors: float) -> bool:
    """Whether the wins lie in a band that is wider by so many standard errors at each end."""
    low, high = (errors * sqrt(end * (1 - end) / tries) for end in band)
    return band[0] - low <= wins / tries <= band[1] + high


def grade(wins_once: Callable[[], bool], wanted: Iterable[str]) -> str | None:
    """One of the wanted grades, if the share of wins is well inside its band.

    Deals cost nothing, so one that starts badly is dropped at once: after a single loss, if only
    easy ones are wanted. One that is surely in a band is taken early.
    """
    wins = tried = 0
    for tries in _LOOKS:
        wins, tried = wins + sum(wins_once() for _ in range(tries - tried)), tries
        wanted = [each for each in wanted if _within(_MARGINS[each], wins, tries, _HOPE)]
        if not wanted:
            break
        for each in wanted if tries >= _FEWEST else ():
            sure = tries == _LOOKS[-1] or _within(BANDS[each], wins, tries, -_SURE)
            if sure and _within(_MARGINS[each], wins, tries, 0):
                return each
    return None
