"""The search for deals of each grade. Chance is seeded by the deal, so every run agrees."""

from collections.abc import Callable
from functools import cache, partial
from itertools import count, islice
from random import Random

from engine.game import Game
from engine.solve import solve
from engine.solve.search import within
from tools.solver import bands, casual
from tools.solver.variants import name_of

Lists = dict[str, list[int]]

GRADES = tuple(bands.BANDS)
_POLLS = 600  # the solver's budget for a deal
_SAMPLE = 1000  # deals, which show where the tenths lie
_TRIES = 20  # to see how far the player gets


@cache
def solution_length(game: Game, deal: int) -> int:
    """0 if the solver finds no win within its budget."""
    return len(solve(game, game.deal(deal), within(_POLLS, lambda: False)).solution)


def _cards_left(game: Game, deal: int) -> int:
    attempt, chance = casual.player(game, deal), Random(deal).random
    return sum(attempt(chance) for _ in range(_TRIES))


# The lists that a casual player hardly ever wins, with a measure that is higher for a harder deal.
MEASURES: dict[str, Callable[[Game, int], int]] = {
    "shift": solution_length,
    "kingnace": _cards_left,
    "spider-suits-2": _cards_left,
    "spider-suits-4": _cards_left,
}
_SLOW_TO_SOLVE = ("spider-suits-2", "spider-suits-4")  # so their sample is not solved first


def _by_chance(game: Game, deal: int, wanted: list[str]) -> str | None:
    attempt, chance = casual.player(game, deal), Random(deal).random
    return bands.grade(lambda: not attempt(chance), wanted)


def _by_tenths(game: Game) -> Callable[[int, list[str]], str | None]:
    """Grades the best, the middle and the worst tenth of the winnable deals, or of all deals."""
    name = name_of(game)
    measure = cache(partial(MEASURES[name], game))
    sample = (deal for deal in count(1) if name in _SLOW_TO_SOLVE or solution_length(game, deal))
    ranked, tenth = sorted(map(measure, islice(sample, _SAMPLE))), _SAMPLE // 10
    middle = ranked[(_SAMPLE - tenth) // 2 :][:tenth]

    def grade(deal: int, wanted: list[str]) -> str | None:
        fits = {
            "easy": measure(deal) <= ranked[tenth - 1],
            "medium": middle[0] <= measure(deal) <= middle[-1],
            "hard": measure(deal) >= ranked[-tenth],
        }
        return next((each for each in wanted if fits[each]), None)

    return grade


def find(game: Game, each: int) -> Lists:
    """So many deals of each grade, from deal 1 upwards. The solver has won every one."""
    grader = _by_tenths(game) if name_of(game) in MEASURES else partial(_by_chance, game)
    lists: Lists = {grade: [] for grade in GRADES}
    deals = count(1)
    while wanted := [grade for grade in GRADES if len(lists[grade]) < each]:
        deal = next(deals)
        if (grade := grader(deal, wanted)) and solution_length(game, deal):
            lists[grade].append(deal)
    return lists
