"""A question to the solver's process about one position, which never makes a frame wait."""

import json
import os
import sys
import threading
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from engine.games import own_file
from engine.moves import Move, parse_move
from engine.play import Play
from kiosk import log

if TYPE_CHECKING:
    from subprocess import Popen

    from engine.solve.earlier import Earlier

POLL = 0.03  # how often an answer is looked for

Verdict = Literal["winnable", "unwinnable", "unknown"]

_COMMAND = sys.executable, "-P", "-c", "from kiosk.model.play.advice.worker import main; main()"


class Answer(Struct, frozen=True):
    """The solver's verdict on a position, with the moves that it suggests."""

    verdict: Verdict
    moves: list[Move]  # the way to the win, or else one guess if there is any


class Question:
    """One run of the solver's process. `answer` is None until it has ended."""

    def __init__(self, play: Play, moves: int, earlier: "Earlier | None" = None) -> None:
        """Start the solver on the position after so many of the game's moves."""
        self.answer: Answer | None = None
        self._process: Popen[bytes] | None = None
        self._cancelled = False
        lines = earlier or (None, None)
        self._lines = [None if each is None else [*map(str, each)] for each in lines]
        threading.Thread(target=self._ask, args=(play, play.moves[:moves]), daemon=True).start()

    def _ask(self, play: Play, moves: list[Move]) -> None:
        """Run the solver's process to its end, and set `answer`. This runs in its own thread."""
        import subprocess  # late, to keep it out of the start

        record = play.start_record() | {"moves": [str(move) for move in moves]}
        answer = Answer("unknown", [])  # if the solver cannot start, or dies, the game goes on
        own_text = (own_file(play.game.name) or b"").decode("latin-1")  # a letter for each byte
        try:
            self._process = subprocess.Popen(
                _COMMAND,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
                creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0),
                start_new_session=True,  # so Ctrl+C reaches the game alone
            )
            if self._cancelled:
                self._process.kill()
            request = json.dumps([record, own_text, *self._lines]).encode()
            verdict, line = json.loads(self._process.communicate(request)[0])
            answer = Answer(verdict, [*map(parse_move, line)])
        except (OSError, ValueError):
            if not self._cancelled:
                log.warn(__name__, "the solver has ended with no answer")
        self.answer = answer

    def cancel(self) -> None:
        self._cancelled = True
        if self._process:
            self._process.kill()
