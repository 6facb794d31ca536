"""Requests to an image's root helper, which mounts USB sticks and installs updates.

The game has no privileges, so the script cabinet-errand does the work. One request to it is called
an errand.
"""

import re
import unicodedata
from collections.abc import Callable
from enum import Enum
from math import inf
from pathlib import Path

from hw.errand import Errand
from kiosk.model.machine.clock import MonotonicClock
from kiosk.model.machine.faults import Fault, FaultKind, Faults
from kiosk.model.machine.modes import Mode, Modes

_POLL = 0.25  # seconds, while an errand runs
# Seconds between fetches. The shorter wait applies if the address or the helper did not answer.
_FETCH_EVERY, _FETCH_AGAIN = 6 * 3600, 600
_MOST_FILES = 200
_GOOD = "LISTED", "DESCRIBED", "CONFIGURED", "SAVED", "RESTORED", "INSTALLED", "NEWEST"


class Ending(Enum):
    """How an errand ended. The name is the script's word, and the value the English wording."""

    LISTED = "Choose a file."
    DESCRIBED = "Working…"
    CONFIGURED = "Saved. The game starts again."
    BAD_FILE = "The operator's file has a mistake, so it cannot be changed here."
    NOT_KEPT = "The memory card cannot be written."
    SAVED = "Saved. You can take the stick out."
    RESTORED = "Restored. The game starts again."
    INSTALLED = "The update is ready. The cabinet restarts."
    NEWEST = "There is no newer version."
    NO_STICK = "There is no USB stick with FAT, exFAT or NTFS on it."
    NO_FILES = "The stick has no such file."
    NOT_WRITTEN = "The stick cannot be written. It may be full or locked."
    NO_EXPORT = "That file is no backup that this version can take."
    NO_BUNDLE = "That file is no update."
    CUT_SHORT = "The update is cut short. Copy it again."
    UNSIGNED = "The update has no signature, or its end is missing."
    WRONG_KEY = "The update is not signed with this cabinet's key."
    OTHER_BOARD = "The update is for another board."
    NOT_FETCHED = "The update's address cannot be reached."
    NOT_INSTALLED = "The update could not be read or written. Nothing has changed."
    FAILED_BEFORE = "The newest update has twice failed to start."
    ON_TRIAL = "The last update is still on trial."
    FAILED = "That did not work."

    @property
    def is_good(self) -> bool:
        return self.name in _GOOD


def file_name(venue: str, cabinet: str, ending: object) -> str:
    """Return a name for a cabinet's file, in characters that every USB stick and computer accepts.

    The name includes the cabinet's id, since two cabinets may share a venue.
    """
    plain = unicodedata.normalize("NFKD", venue).encode("ascii", "ignore").decode()
    return "-".join([*(re.findall("[A-Za-z0-9]+", plain) or ["cabinet"]), cabinet, str(ending)])


class RootHelper:
    """The client of the root helper, which runs one errand at a time.

    Unless the operator asks, it fetches updates and restarts into them only while nobody is there.
    """

    def __init__(
        self,
        helper: Path,
        has_address: bool,
        modes: Modes,
        holds_money: Callable[[], bool],
        faults: Faults,
        clock: MonotonicClock,
    ) -> None:
        self._helper, self.has_address, self._clock = helper, has_address, clock
        self._modes, self._holds_money, self._faults = modes, holds_money, faults
        self._errand: Errand | None = None
        self._fetch_at, self._unasked = clock() if has_address else inf, False
        self._refusal: Fault | None = None
        self.files: list[str] = []  # or the networks, or whatever else was asked for
        self.progress: int | None = None  # of an update, in hundredths
        self.ending: Ending | None = None

    @property
    def busy(self) -> bool:
        """Whether an errand is running, or an installed update is waiting for its restart."""
        return bool(self._errand) or self.ending is Ending.INSTALLED

    def ask(self, request: str, body: bytes = b"") -> None:
        """Start an errand, unless the helper is busy. The head of the script lists the requests."""
        if not self.busy:
            self._errand, self._unasked = Errand(self._helper, request, body), False
            self.files, self.ending = [], None

    @property
    def _is_idle(self) -> bool:
        """Whether the cabinet is in attract mode, with nobody's money on it."""
        return self._modes.current is Mode.ATTRACT and not self._holds_money()

    @property
    def due(self) -> float:
        """The time at which the running errand is next polled, or an update next fetched."""
        if self._errand:
            return self._clock() + _POLL
        return self._fetch_at if self._is_idle and not self.busy else inf

    def tick(self) -> None:
        """Follow the running errand, restart into an installed update, or fetch one when due."""
        if self._errand:
            self._listen(self._errand)
        elif self.ending is Ending.INSTALLED:
            if self._is_idle or (self._modes.current is Mode.SERVICE and not self._unasked):
                self._errand, self.ending = Errand(self._helper, "restart"), None
        elif self._clock() >= self.due:
            self.ask("fetch")
            self._unasked = True

    def _listen(self, errand: Errand) -> None:
        """Take in the lines that the script has sent, and note the ending once it is over."""
        for kind, _, rest in (line.partition(" ") for line in errand.lines()):
            if kind == "file" and len(self.files) < _MOST_FILES:
                self.files.append(rest)
            elif kind == "progress" and rest.isdecimal():
                self.progress = min(int(rest), 100)
            elif kind == "end":
                self.ending = Ending.__members__.get(rest.upper())
        if errand.over:
            empty = self.ending is Ending.LISTED and not self.files
            self.ending = Ending.NO_FILES if empty else self.ending or Ending.FAILED
            self._errand, self.progress = None, None
            if self._unasked:
                self._note_fetch(self.ending)

    def _note_fetch(self, ending: Ending) -> None:
        """Schedule the next automatic fetch, and record a fault if this one failed.

        Nobody was there to see the failure, and a fault is something that a fleet hears of.
        """
        wait = _FETCH_AGAIN if ending in (Ending.NOT_FETCHED, Ending.FAILED) else _FETCH_EVERY
        self._fetch_at = self._clock() + wait
        if self._refusal:
            self._faults.withdraw(self._refusal)
        self._refusal = None if ending.is_good else Fault(FaultKind.BOOT_NOTICE, ending.value)
        if self._refusal:
            self._faults.note(self._refusal)
