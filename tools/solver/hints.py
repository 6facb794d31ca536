"""Measures how sure and how natural the hints are, on listed deals.

The default budget for a hint is about what a Raspberry Pi 3 gets done in its three seconds.
"""

from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator
from functools import partial
from random import Random
from statistics import median
from time import process_time

from engine.advice.hints import has_gain, hints
from engine.game import Game
from engine.moves import Move
from engine.play import Play
from engine.solve import solve
from engine.solve.earlier import Earlier
from engine.solve.search import Expired
from kiosk.model.play import deal_lists
from kiosk.settings.player import GRADES
from tools.solver import generic
from tools.solver.variants import VARIANTS, add_names


def _after(seconds: float) -> Expired:
    end = process_time() + seconds
    return lambda: process_time() > end


def _known(play: Play) -> Earlier:
    """Return what a table knows of a deal before any search."""
    return Earlier(deal_lists.known_win(play.game, play.deal))


def _straying(game: Game, deal: int, seconds: float) -> Iterator[str]:
    """Yield the verdict after each move of a casual player, who asks for hints and ignores them."""
    play = Play(game, deal)
    earlier = _known(play)
    for position in generic.positions(game, play.position, Random(deal).random):
        move = next((m for m in play.legal if game.apply(play.position, m) == position), None)
        if not move:  # Spider's player fills its columns and deals in one step
            return
        answer = earlier.solve(play, _after(seconds))
        earlier = earlier.after(play.moves, *answer)
        yield answer.verdict
        play.make(move)


def _passes_over_a_gain(play: Play, hinted: Move, seconds: float) -> bool:
    """Return whether a hint has no gain, though a move with a gain is proved to keep the win."""
    if has_gain(play, hinted):
        return False
    gains = (play.game.apply(play.position, move) for move in play.legal if has_gain(play, move))
    return any(solve(play.game, each, _after(seconds)).verdict == "winnable" for each in gains)


def _following(game: Game, deal: int, seconds: float, check: float) -> Counter[str]:
    """Count the hints of a game that is played by hints alone, and those that are absurd."""
    play, counts = Play(game, deal), Counter[str]()
    line = _known(play).solve(play, _after(seconds)).solution
    if not line:  # the first hint is a guess, so the rest are measured after a longer search
        line, counts["guesses"] = solve(game, play.position, _after(100 * seconds)).solution, 1
    for hint in hints(play, line, partial(_after, seconds)):
        counts["hints"] += 1
        counts["absurd"] += _passes_over_a_gain(play, hint.line[0], check)
    return counts


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    add_names(parser)
    parser.add_argument("--deals", type=int, default=1, help="of each grade")
    parser.add_argument("--seconds", type=float, default=0.3, help="of CPU, for each hint")
    parser.add_argument("--check", type=float, default=0.6, help="for each gain passed over")
    args = parser.parse_args()
    print("| Game | Hints | Pass over a gain | Sure | Moves to win | Sure when straying |")
    print("|---" * 6 + "|")
    for name in args.names:
        game, chance = VARIANTS[name], Random(1)
        deals = [deal_lists.candidate(game, grade, chance) for grade in GRADES * args.deals]
        games = [_following(game, deal, args.seconds, args.check) for deal in deals]
        total = sum(games, Counter[str]())
        strays = [each for deal in deals for each in _straying(game, deal, args.seconds)]
        print(
            f"| {name} | {total['hints']} | {total['absurd'] / total['hints']:.1%} "
            f"| {1 - total['guesses'] / total['hints']:.1%} "
            f"| {median(each['hints'] for each in games):.0f} "
            f"| {1 - strays.count('unknown') / len(strays):.0%} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
