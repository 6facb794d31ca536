"""The search for deals of each grade. Chance is seeded by the deal, so every run agrees."""

from collections import Counter
from collections.abc import Callable
from functools import cache, partial
from itertools import islice
from random import Random

from engine.game import Game
from engine.games import CODED
from engine.moves import Move
from engine.solve import solve
from engine.solve.search import within
from tools.solver import bands, casual
from tools.solver.variants import name_of

Lists = dict[str, list[int]]
_Grader = Callable[[int, list[str]], str | None]

GRADES = tuple(bands.BANDS)
UNGRADED = "fortythieves", "streets"  # too slow to solve, so wins are listed in place of grades
_POLLS, _POLLS_OF_A_FILE, _POLLS_UNGRADED = 600, 1200, 2000  # the solver's budget for a deal
_LAST_DEAL, _LAST_DEAL_OF_A_FILE = 10_000_000, 300_000  # where a search gives up
_TRIES = 20  # to see how far the player gets
_PILOT, _ENOUGH = 1500, 3  # a game is graded by chance if so many deals hold so many of each grade


def solution(game: Game, deal: int) -> tuple[Move, ...]:
    """Empty if the solver finds no win within its budget."""
    polls = (
        _POLLS
        if game.name in CODED
        else _POLLS_UNGRADED
        if game.name in UNGRADED
        else _POLLS_OF_A_FILE
    )
    return solve(game, game.deal(deal), within(polls, lambda: False)).solution


@cache
def solution_length(game: Game, deal: int) -> int:
    """0 if the solver finds no win within its budget."""
    return len(solution(game, deal))


def cards_left(game: Game, deal: int) -> int:
    attempt, chance = casual.player(game, deal), Random(deal).random
    return sum(attempt(chance) for _ in range(_TRIES))


# The lists that a casual player hardly ever wins, with a measure that is higher for a harder deal.
MEASURES: dict[str, Callable[[Game, int], int]] = {
    "shift": solution_length,
    "kingnace": cards_left,
    "spider-suits-2": cards_left,
    "spider-suits-4": cards_left,
}
_SLOW_TO_SOLVE = ("spider-suits-2", "spider-suits-4")  # so their sample is not solved first


def _by_chance(game: Game, deal: int, wanted: list[str]) -> str | None:
    attempt, chance = casual.player(game, deal), Random(deal).random
    return bands.grade(lambda: not attempt(chance), wanted)


def _by_measure(game: Game) -> _Grader:
    """Grades the best, the middle and the worst part of the winnable deals, or of all deals.

    A part is a tenth of a sample of 1,000, or for a game file a quarter of a sample of 100.
    """
    name = name_of(game)
    size, part = (1000, 100) if game.name in CODED else (100, 25)
    measure = cache(partial(MEASURES.get(name, cards_left), game))
    sample = (
        deal for deal in _deals(game) if name in _SLOW_TO_SOLVE or solution_length(game, deal)
    )
    ranked = sorted(map(measure, islice(sample, size)))
    middle = ranked[(size - part) // 2 :][:part]

    def grade(deal: int, wanted: list[str]) -> str | None:
        fits = {
            "easy": measure(deal) <= ranked[part - 1],
            "medium": middle[0] <= measure(deal) <= middle[-1],
            "hard": measure(deal) >= ranked[-part],
        }
        return next((each for each in wanted if fits[each]), None)

    return grade


def _deals(game: Game) -> range:
    return range(1, _LAST_DEAL if game.name in CODED else _LAST_DEAL_OF_A_FILE)


def is_graded_by_chance(game: Game) -> bool:
    """Return whether the casual player's chance of a win yields deals of all three grades."""
    if game.name in CODED:
        return name_of(game) not in MEASURES
    found: Counter[str | None] = Counter()
    for deal in range(1, _PILOT):
        if wanted := [grade for grade in GRADES if found[grade] < _ENOUGH]:
            found[_by_chance(game, deal, wanted)] += 1
    return all(found[grade] >= _ENOUGH for grade in GRADES)


def find(game: Game, each: int) -> Lists:
    """So many deals of each grade, from deal 1 upwards, or fewer if the search gives up.

    The solver has won every one.
    """
    grader = partial(_by_chance, game) if is_graded_by_chance(game) else _by_measure(game)
    lists: Lists = {grade: [] for grade in GRADES}
    for deal in _deals(game):
        if not (wanted := [grade for grade in GRADES if len(lists[grade]) < each]):
            break
        if (grade := grader(deal, wanted)) and solution_length(game, deal):
            lists[grade].append(deal)
    return lists


def find_wins(game: Game, count: int) -> dict[int, tuple[Move, ...]]:
    """The first deals that the solver wins, each with its solution."""
    wins = ((deal, line) for deal in _deals(game) if (line := solution(game, deal)))
    return dict(islice(wins, count))
