"""A question to the solver's process about one position, which never makes a frame wait."""

import json
import os
import sys
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Literal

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
    is_hint: bool = False  # the first move is fit to show, and the next answer is about its result
    loses: Move | None = None  # a more tempting move than the hint, which is proved to lose


class Question:
    """One run of the solver's process, whose answers gather in `answers` until it has `ended`."""

    def __init__(
        self, play: Play, moves: int, earlier: "Earlier | None" = None, hints: bool = False
    ) -> None:
        """Start the solver on the position after so many of the game's moves."""
        self.answers = deque[Answer]()
        self.wants_hints, self.ended, self._cancelled = hints, False, False
        self._process: Popen[bytes] | None = None
        record = play.start_record() | {"moves": [str(move) for move in play.moves[:moves]]}
        lines = [None if each is None else [*map(str, each)] for each in earlier or (None, None)]
        threading.Thread(target=self._ask, args=(record, lines), daemon=True).start()

    def _ask(self, record: dict[str, Any], lines: list[list[str] | None]) -> None:
        """Run the solver's process to its end. This runs in its own thread."""
        own_text = (own_file(record["game"]) or b"").decode("latin-1")  # a letter for each byte
        request, answered = json.dumps([record, own_text, self.wants_hints, *lines]), False
        with suppress(OSError, ValueError):  # if the solver cannot start, or dies, the game goes on
            for answer in self._run(request):
                self.answers.append(answer)
                answered = answer.is_hint or not self.wants_hints
        if not answered and not self._cancelled:
            log.warn(__name__, "the solver has ended with no answer")
            self.answers.append(Answer("unknown", [], is_hint=True))
        self.ended = True

    def _run(self, request: str) -> Iterator[Answer]:
        import subprocess  # late, to keep it out of the start

        with subprocess.Popen(
            _COMMAND,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0),
            start_new_session=True,  # so Ctrl+C reaches the game alone
        ) as process:
            self._process = process
            if self._cancelled:
                process.kill()
            assert process.stdin
            assert process.stdout
            with process.stdin:
                process.stdin.write(request.encode())
            for verdict, line, is_hint, loses in map(json.loads, process.stdout):
                yield Answer(
                    verdict, [*map(parse_move, line)], is_hint, loses and parse_move(loses)
                )

    def cancel(self) -> None:
        self._cancelled = True
        if self._process:
            self._process.kill()
