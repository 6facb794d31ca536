"""`cabinet solve`: say whether each record can still be won."""

import time
from argparse import Namespace
from functools import partial

from engine.play import Play
from engine.solve import solve
from kiosk.commands import CommandError
from kiosk.commands.config import own_games
from kiosk.commands.replay import answer_each


def _verdict(seconds: float, play: Play) -> object:
    """Run the solver for at most `seconds` of CPU time, and return the fields to print."""
    start = time.process_time()
    answer = solve(play.game, play.position, lambda: time.process_time() - start >= seconds)
    return {
        "verdict": answer.verdict,
        "solution": [str(move) for move in answer.solution],
        "seconds": round(time.process_time() - start, 4),
    }


def run(arguments: Namespace) -> int:
    if not arguments.seconds > 0:
        raise CommandError("--seconds must be above 0")
    own_games(arguments)
    return answer_each(arguments.file, partial(_verdict, arguments.seconds))
