"""Turns text into samples with eSpeak NG, which runs as a separate program."""

import re
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from subprocess import Popen

PROGRAM = "espeak-ng"
_VOICES = {"en": "en-gb"}  # the other languages' voices are named by their codes
_HEADER = 44  # bytes of a WAV file before its samples, which are those that the mixer takes
_COMMANDS = re.compile(r"[\x00-\x1f\x7f\[\]<>]")  # what eSpeak NG could take for phonemes or markup


class Utterance(NamedTuple):
    """Some words, with the code of their language, and how many of them go to a minute."""

    words: str
    language: str
    rate: int


def is_installed() -> bool:
    from shutil import which  # late, to keep it out of the start

    return which(PROGRAM) is not None


class Synthesiser:
    """The maker of one utterance at a time, in a thread. A new one cancels the one before."""

    def __init__(self) -> None:
        self._latest: object = None
        self._process: Popen[bytes] | None = None
        self._lock = threading.Lock()  # held while the program runs, so that there is only one

    def speak(self, utterance: Utterance, done: Callable[[bytes], object]) -> None:
        """Have `done` called with the samples, if they can be made and are still wanted."""
        self.cancel()
        self._latest = ticket = object()
        threading.Thread(target=self._make, args=(ticket, utterance, done), daemon=True).start()

    def cancel(self) -> None:
        self._latest = None
        if process := self._process:
            process.kill()

    def _make(self, ticket: object, utterance: Utterance, done: Callable[[bytes], object]) -> None:
        """Run the program. The words go to its input, where none can be taken for an option."""
        from subprocess import DEVNULL, PIPE, Popen  # late, to keep it out of the start

        words, language, rate = utterance
        command = [PROGRAM, "--stdout", "-b", "1", "-v", _VOICES.get(language, language)]
        command += "-s", str(rate)
        with self._lock, suppress(OSError):
            if ticket is not self._latest:
                return
            self._process = process = Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL)
            if ticket is not self._latest:  # it was cancelled while the program was starting
                process.kill()
            wav, _ = process.communicate(_COMMANDS.sub(" ", words).encode(errors="replace"))
            if ticket is self._latest and len(wav) > _HEADER:
                done(wav[_HEADER:])
