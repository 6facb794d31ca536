"""The solver's process. It answers one record and ends, which gives all its memory back."""

import json
import os
import sys
import time
from itertools import accumulate

SECONDS = 3.0  # of CPU


def main() -> None:
    """Read a request from stdin, solve it at the lowest priority, and print the answer as JSON."""
    if hasattr(os, "nice"):
        os.nice(19)
    from engine.games import use_own
    from engine.moves import parse_move
    from engine.record import read_record
    from engine.solve import guess
    from engine.solve.earlier import Earlier

    record, own_text, won, lost = json.loads(sys.stdin.read())
    use_own({record["game"]: lambda: own_text.encode("latin-1")} if own_text else {})
    play, end = read_record(json.dumps(record)), time.process_time() + SECONDS
    earlier = Earlier(*(None if each is None else [*map(parse_move, each)] for each in (won, lost)))
    verdict, moves = earlier.solve(play, lambda: time.process_time() >= end)
    if verdict != "winnable":
        path = accumulate(play.moves, play.game.apply, initial=play.start)
        move = guess(play.game, play.position, {tuple(each.piles.values()) for each in path})
        moves = (move,) if move else ()
    print(json.dumps([verdict, [str(move) for move in moves]]))
