"""The solver's process. It answers one request and ends, which gives all its memory back.

It prints a line of JSON with the verdict. If hints are wanted, it then prints one for that position
and for those that follow if they are taken, so that a player seldom waits for the next.
"""

import json
import os
import sys
import time
from collections.abc import Callable, Sequence
from itertools import accumulate

SECONDS = 3.0  # of CPU, for each hint
_LIFETIME = 5.0  # seconds of CPU, after which it looks no further ahead


def _budget() -> Callable[[], bool]:
    end = time.process_time() + SECONDS
    return lambda: time.process_time() >= end


def _answer(verdict: str, line: Sequence[object], is_hint: bool, loses: object = None) -> None:
    print(json.dumps([verdict, [*map(str, line)], is_hint, loses and str(loses)]), flush=True)


def main() -> None:
    """Read a request from stdin, and answer it at the lowest priority."""
    if hasattr(os, "nice"):
        os.nice(19)
    from engine.advice.guessing import guess
    from engine.advice.hints import hints
    from engine.games import use_own
    from engine.moves import parse_move
    from engine.record import read_record
    from engine.solve.earlier import Earlier

    record, own_text, wants_hints, won, lost = json.loads(sys.stdin.read())
    use_own({record["game"]: lambda: own_text.encode("latin-1")} if own_text else {})
    play, expired = read_record(json.dumps(record)), _budget()
    earlier = Earlier(*(None if each is None else [*map(parse_move, each)] for each in (won, lost)))
    verdict, line = earlier.solve(play, expired)
    if verdict != "winnable":
        path = accumulate(play.moves, play.game.apply, initial=play.start)
        move = guess(play.game, play.position, {each.key for each in path})
        _answer(verdict, [move] if move else [], is_hint=True)
        return
    _answer(verdict, line, is_hint=False)
    if not wants_hints:
        return
    unused = [expired]  # the first hint has what is left of the verdict's time
    for hint in hints(play, line, lambda: unused.pop() if unused else _budget()):
        _answer(verdict, hint.line, True, hint.loses)
        if time.process_time() > _LIFETIME:
            break
