"""Measures how each grade of the lists plays, with fresh tries by both casual players."""

from argparse import ArgumentParser
from collections.abc import Callable
from random import Random
from statistics import mean

from engine.game import Game
from kiosk.model.play.deal_lists import listed
from tools.solver import casual, generic
from tools.solver.bands import BANDS
from tools.solver.casual.common import Attempt
from tools.solver.finding import GRADES, MEASURES, solution_length
from tools.solver.variants import VARIANTS, add_names, name_of

Player = Callable[[Game, int], Attempt]

_DEALS = 50  # of each grade, evenly spaced
_FAST_TRIES, _GENERIC_TRIES = 200, 20


def outcomes(player: Player, game: Game, deal: int, tries: int) -> list[int]:
    """What each try leaves over. The seed is the player's own, and not one that grading uses."""
    attempt, chance = player(game, deal), Random(f"{player.__module__} {deal}").random
    return [attempt(chance) for _ in range(tries)]


def _sample(game: Game, grade: str) -> list[int]:
    deals = listed(game, grade)
    return deals[:: max(len(deals) // _DEALS, 1)]


def _row(game: Game) -> list[str]:
    """Each grade's figure by both players, and how many deals the fast one puts in their band."""
    cells, inside = [], []
    for grade, (low, high) in BANDS.items():
        deals = _sample(game, grade)
        fast = [outcomes(casual.player, game, deal, _FAST_TRIES) for deal in deals]
        slow = [outcomes(generic.player, game, deal, _GENERIC_TRIES) for deal in deals]
        rates = [[each.count(0) / len(each) for each in tries] for tries in (fast, slow)]
        cells.append(" / ".join(f"{mean(each):.0%}" for each in rates))
        if name_of(game) in MEASURES:
            left = (f"{mean(map(mean, tries)):.0f}" for tries in (fast, slow))
            cells[-1] += f", {' / '.join(left)} cards left"
        else:
            inside += [low <= rate <= high for rate in rates[0]]
    return [*cells, f"{sum(inside)} of {len(inside)}" if inside else ""]


def _lengths(game: Game) -> list[str]:
    lengths = ([solution_length(game, deal) for deal in _sample(game, each)] for each in GRADES)
    return [*(f"{min(each)} to {max(each)} moves" for each in lengths), ""]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    add_names(parser)
    names = parser.parse_args().names
    print("| List | Easy | Medium | Hard | In their band |")
    print("|---" * 5 + "|")
    for name in names:
        game = VARIANTS[name]
        cells = _lengths(game) if MEASURES.get(name) is solution_length else _row(game)
        print("|", " | ".join([name, *cells]), "|", flush=True)


if __name__ == "__main__":
    main()
