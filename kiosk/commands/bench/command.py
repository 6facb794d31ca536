"""`cabinet bench`: measure the CPU time of a frame, a move and a start on this machine."""

import sys
import tempfile
from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path

from engine.games import kind_named, shipped
from kiosk.commands import CommandError
from kiosk.model.players.roster import MOST_PLAYERS


def run(arguments: Namespace) -> int:
    if sys.platform != "linux":
        raise CommandError("bench measures the Linux framebuffer, and needs Linux")
    from kiosk.commands.bench import frames, growth, years

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        print("CPU time of the frame's thread, on 1920x1080 pixels of 32 bits in memory.\n")
        whole, drag = frames.whole_screen(folder), frames.dragging(folder)
        print(f"A bare whole-screen convert and scale {whole:5.2f} ms")
        print(f"A frame of dragging, 99th percentile  {drag:5.2f} ms  {drag / whole:.2f} of it")
        print("\nFrom an input event to its pixels, with the solver running and moves being saved:")
        for game in map(kind_named, shipped()):
            median, worst = frames.playing(folder, game())
            print(
                f"  {game.name:16} median {median:5.2f} ms, 99th percentile {worst:5.2f} ms",
                flush=True,
            )
        print(f"\nAfter {growth.MOVES:,} moves and {growth.GAMES_PLAYED:,} games, against none:")
        _print_ratios(growth.compare(folder))
        print(f"\nWith {MOST_PLAYERS} players, against one:")
        _print_ratios(growth.compare_players(folder))
        print(f"\nAfter {years.YEARS} years of takings and weekly collections, against a month:")
        _print_ratios(years.compare(folder))
    return 0


def _print_ratios(costs: Iterable[tuple[str, float, float]]) -> None:
    """Print each measurement's cost under load, its baseline cost, and their ratio."""
    for what, least, most in costs:
        print(f"  {what:12} {most:7.2f} ms against {least:7.2f} ms  {most / least:.2f} times")
