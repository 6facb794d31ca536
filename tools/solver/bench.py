"""Measures the share of deals that the solver decides, and its speed beside Freecell Solver's."""

import resource
import shutil
import subprocess
from argparse import ArgumentParser
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from math import sqrt
from statistics import median
from time import process_time
from typing import NamedTuple

from engine.solve import solve
from tools.solver.variants import VARIANTS, add_names

_Z = 1.96  # for 95%
_PEER_GAMES = {"towers": "seahaven", "freecell": "freecell"}  # as Freecell Solver names them


class Result(NamedTuple):
    verdict: str
    seconds: float
    moves: int


def _solve(name: str, deal: int, seconds: float) -> Result:
    game = VARIANTS[name]
    position, start = game.deal(deal), process_time()
    answer = solve(game, position, lambda: process_time() - start > seconds)
    return Result(answer.verdict, process_time() - start, len(answer.solution))


def _measure(name: str, deals: range, seconds: float) -> tuple[list[Result], int]:
    """The results, and this process's peak memory in MiB."""
    results = [_solve(name, deal, seconds) for deal in deals]
    return results, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024


def wilson(hits: int, trials: int) -> tuple[float, float]:
    """The 95% score interval of a share."""
    middle = hits + _Z**2 / 2
    half = _Z * sqrt(hits * (trials - hits) / trials + _Z**2 / 4)
    return (middle - half) / (trials + _Z**2), (middle + half) / (trials + _Z**2)


def _row(name: str, results: list[Result], peak: int) -> str:
    """The interval counts undecided deals as lost for its low end, and as won for its high end."""
    verdicts, total = Counter(result.verdict for result in results), len(results)
    won, lost, unknown = (verdicts[each] for each in ("winnable", "unwinnable", "unknown"))
    low, high = wilson(won, total)[0], wilson(won + unknown, total)[1]
    lengths = [result.moves for result in results if result.moves] or [0]
    return (
        f"| {name} | {(won + lost) / total:.1%} | {won} | {lost} | {unknown} "
        f"| {abs(low):.1%} to {high:.1%} | {1000 * median(r.seconds for r in results):.1f} "
        f"| {median(lengths):.0f} | {peak} |"
    )


def _freecell_solver(name: str, deal: int) -> Result:
    """Its time is that of the whole process, as the command's user would meet it."""
    piles = VARIANTS[name].deal(deal).piles
    cells = " ".join("".join(cards) or "-" for pile, cards in piles.items() if pile[0] == "c")
    columns = (" ".join(cards) for pile, cards in piles.items() if pile[0] == "t")
    board = "\n".join([f"Freecells: {cells}", *columns, ""])
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = ["fc-solve", "--game", _PEER_GAMES[name], "-m"]
    output = subprocess.run(command, input=board, capture_output=True, text=True).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    verdicts = {"This game is solveable": "winnable", "I could not solve": "unwinnable"}
    verdict = next((verdicts[words] for words in verdicts if words in output), "unknown")
    return Result(verdict, seconds, 0)


def _beside_freecell_solver(name: str, deals: range, ours: list[Result]) -> str:
    if not shutil.which("fc-solve"):
        return f"{name}: no fc-solve to compare with; it is in Debian's freecell-solver-bin"
    theirs = [_freecell_solver(name, deal) for deal in deals]
    agreed = sum(one.verdict == other.verdict for one, other in zip(ours, theirs, strict=True))
    mine, peer = (1000 * median(result.seconds for result in each) for each in (ours, theirs))
    return (
        f"{name}: median {mine:.1f} ms, fc-solve {peer:.1f} ms, ratio {mine / peer:.1f}; "
        f"{agreed} of {len(deals)} verdicts agree"
    )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    add_names(parser)
    parser.add_argument("--deals", type=int, default=200, help="how many, from deal 1")
    parser.add_argument("--seconds", type=float, default=2, help="of CPU, for each deal")
    args = parser.parse_args()
    deals, notes = range(1, args.deals + 1), []
    print("| Game | Decided | Won | Lost | Unknown | Winnable share | Median ms | Moves | MiB |")
    print("|---" * 9 + "|")
    for name in args.names:
        with ProcessPoolExecutor(1) as fresh:  # so that the peak is this game's own
            results, peak = fresh.submit(_measure, name, deals, args.seconds).result()
        print(_row(name, results, peak), flush=True)
        if name in _PEER_GAMES:
            notes.append(_beside_freecell_solver(name, deals, results))
    print("", *notes, sep="\n")


if __name__ == "__main__":
    main()
