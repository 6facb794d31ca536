"""Measures the share of hints that are sure ones, during casual games on listed deals.

A sure hint is a move of a win, or word that the game is proved lost. The default budget is about
what a Raspberry Pi 3 gets done in its three seconds.
"""

from argparse import ArgumentParser
from collections.abc import Iterator
from random import Random
from time import process_time

from engine.game import Game
from engine.play import Play
from engine.solve.earlier import Earlier
from engine.solve.search import Expired
from kiosk.model.play import deal_lists
from kiosk.settings.player import GRADES
from tools.solver import generic
from tools.solver.variants import VARIANTS, add_names


def _after(seconds: float) -> Expired:
    end = process_time() + seconds
    return lambda: process_time() > end


def _verdicts(game: Game, deal: int, seconds: float) -> Iterator[str]:
    """One search after each move, as a table makes once advice has been asked for."""
    play, earlier = Play(game, deal), Earlier()
    for position in generic.positions(game, play.position, Random(deal).random):
        move = next((m for m in play.legal if game.apply(play.position, m) == position), None)
        if not move:  # Spider's player fills its columns and deals in one step
            return
        answer = earlier.solve(play, _after(seconds))
        earlier = earlier.after(play.moves, *answer)
        yield answer.verdict
        play.make(move)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    add_names(parser)
    parser.add_argument("--deals", type=int, default=3, help="of each grade")
    parser.add_argument("--seconds", type=float, default=0.3, help="of CPU, for each hint")
    args, chance = parser.parse_args(), Random(1)
    for name in args.names:
        game = VARIANTS[name]
        deals = [deal_lists.candidate(game, grade, chance) for grade in GRADES * args.deals]
        verdicts = [each for deal in deals for each in _verdicts(game, deal, args.seconds)]
        sure = 1 - verdicts.count("unknown") / len(verdicts)
        print(f"{name}: {sure:.1%} of {len(verdicts)} hints", flush=True)


if __name__ == "__main__":
    main()
