"""`cabinet replay`: print the position at the end of each record."""

import json
from argparse import Namespace
from collections.abc import Callable

from engine.errors import RecordError
from engine.play import Play
from engine.record import read_record, split_records
from kiosk.commands import open_text
from kiosk.commands.config import own_games


def answer_each(file: str, answer: Callable[[Play], object]) -> int:
    """Print `answer`'s result for each record as a line of JSON, and return the exit status.

    A bad record gets an error line and makes the status 1, but the other records still run.
    """
    status = 0
    with open_text(file) as stream:
        for text in split_records(stream):
            try:
                reply = answer(read_record(text))
            except RecordError as error:
                reply, status = {"error": str(error)}, 1
            print(json.dumps(reply), flush=True)
    return status


def _outcome(play: Play) -> object:
    """Return the fields to print for a game's final position."""
    return {
        "status": play.game.status(play.position),
        "score": play.position.score if play.game.scored else None,
        "points": play.points,
        "legal": [str(move) for move in play.legal],
        "piles": play.position.piles,
    }


def run(arguments: Namespace) -> int:
    own_games(arguments)
    return answer_each(arguments.file, _outcome)
