"""The solver's process. It answers one record and ends, which gives all its memory back."""

import json
import os
import sys
import time
from itertools import accumulate

SECONDS = 3.0  # of CPU


def main() -> None:
    if hasattr(os, "nice"):
        os.nice(19)
    from engine.record import read_record
    from engine.solve import guess, solve

    play = read_record(sys.stdin.read())
    end = time.process_time() + SECONDS
    verdict, moves = solve(play.game, play.position, lambda: time.process_time() >= end)
    if verdict != "winnable":
        path = accumulate(play.moves, play.game.apply, initial=play.start)
        move = guess(play.game, play.position, {tuple(each.piles.values()) for each in path})
        moves = (move,) if move else ()
    print(json.dumps([verdict, [str(move) for move in moves]]))
