"""Writes the lists of winnable deals. No clock is read, so every run agrees."""

from argparse import ArgumentParser
from collections.abc import Iterator
from functools import reduce
from itertools import count, islice
from pathlib import Path
from random import Random

from engine.game import Game
from engine.moves import Move
from engine.position import Position
from engine.solve import solve
from engine.solve.guessing import merit
from engine.solve.search import within
from tools.solver.variants import VARIANTS, add_names

LISTS = Path(__file__).parents[2] / "kiosk" / "model" / "deals"
GRADES = ("easy", "medium", "hard")
_POLLS = 600  # the solver's budget for a deal
_TRIES = 6
_WHIM = 2.5  # the most that chance adds to a move's merit
_PATIENCE = 300  # moves


def play(game: Game, position: Position, chance: Random) -> Position:
    """Where a simple player ends, who follows rules of thumb loosely and never goes back."""
    been = {tuple(position.piles.values())}
    for _ in range(_PATIENCE):
        merits = {move: merit(game, position, move) for move in game.legal(position)}
        moves = [move for move in merits if merits[move] >= 0]
        for move in sorted(moves, key=lambda move: -merits[move] - _WHIM * chance.random()):
            after = game.apply(position, move)
            if (piles := tuple(after.piles.values())) not in been:
                been.add(piles)
                position = after
                break
        else:
            break
    return position


def _progress(game: Game, position: Position, goal: Position) -> int:
    """How many cards are in place."""
    return sum(
        bool(cards) and cards == goal.piles[pile]
        if pile in game.singles
        else min(len(cards), len(goal.piles[pile]))
        for pile, cards in position.piles.items()
    )


def ease(game: Game, deal: int, solution: tuple[Move, ...]) -> tuple[int, int, int]:
    """The simple player's wins, then how far it gets, then how short the solution is."""
    if game.name == "shift":  # never won by rule of thumb, and how near it gets is only luck
        return 0, 0, -len(solution)
    start = game.deal(deal)
    goal = reduce(game.apply, solution, start)
    chance = Random(deal)
    ends = [play(game, start, chance) for _ in range(_TRIES)]
    lost = [end for end in ends if not game.won(end)]
    missing = sum(_progress(game, goal, goal) - _progress(game, end, goal) for end in lost)
    return _TRIES - len(lost), -missing, -len(solution)


def _winnable(game: Game) -> Iterator[tuple[int, tuple[Move, ...]]]:
    for deal in count(1):
        answer = solve(game, game.deal(deal), within(_POLLS, lambda: False))
        if answer.verdict == "winnable":
            yield deal, answer.solution


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    add_names(parser)
    parser.add_argument("--each", type=int, default=334, help="deals of each grade")
    parser.add_argument("--into", type=Path, default=LISTS)
    args = parser.parse_args()
    for name in args.names:
        game = VARIANTS[name]
        found = islice(_winnable(game), len(GRADES) * args.each)
        eases = {deal: ease(game, deal, solution) for deal, solution in found}
        ranked = sorted(eases, key=eases.__getitem__, reverse=True)
        lines, wins = [], []
        for index, grade in enumerate(GRADES):
            deals = sorted(ranked[index * args.each :][: args.each])
            lines.append(" ".join([grade, *map(str, deals)]) + "\n")
            wins.append(f"{sum(eases[deal][0] for deal in deals) / _TRIES / args.each:.0%}")
        (args.into / f"{name}.txt").write_text("".join(lines))
        print(f"{name}: up to deal {max(eases)}; the player wins {', '.join(wins)}", flush=True)


if __name__ == "__main__":
    main()
