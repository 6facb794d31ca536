"""The PIN of the service menu, and the hashing and delays that players' PINs use too."""

import os
from typing import Any

from msgspec.structs import replace

from kiosk.model.machine.clock import MonotonicClock
from kiosk.model.operator.settings import Source
from kiosk.settings.mistakes import Doubt, OperatorFile
from kiosk.storage.schema import OPERATOR, OperatorRecord
from kiosk.storage.store import Store

_FIRST_DELAY, _LONGEST_DELAY = 2, 900  # seconds after a wrong PIN; it doubles each time


def _hash(pin: str, salt: str) -> str:
    import hashlib  # late: OpenSSL costs 3 MiB

    return hashlib.pbkdf2_hmac("sha256", pin.encode(), salt.encode(), 50_000).hex()


def hashed(pin: str) -> tuple[str, str]:
    """Return a new salt, and the PIN's hash with that salt."""
    salt = os.urandom(16).hex()
    return salt, _hash(pin, salt)


def matches(pin: str, stored: tuple[str, str]) -> bool:
    """Return whether a PIN is the one whose salt and hash are `stored`."""
    return _hash(pin, stored[0]) == stored[1]


def delay_after(wrong: int) -> int:
    """Return the seconds to wait after so many wrong PINs in a row."""
    return min(_FIRST_DELAY << min(wrong, 16) - 1, _LONGEST_DELAY) if wrong else 0


class ServicePin:
    """The PIN that was set in the menu, or else the file's, and the wait after a wrong one."""

    def __init__(self, store: Store, file: OperatorFile, clock: MonotonicClock) -> None:
        self._store, self._in_file, self._clock = store, file.config.service.pin, clock
        self._hidden = Doubt.PIN in file.doubts
        self._tried_at = clock()

    @property
    def _record(self) -> OperatorRecord:
        return self._store.get(OPERATOR, OperatorRecord())

    def _change(self, **changes: Any) -> None:
        self._store.put(OPERATOR, replace(self._record, **changes))

    @property
    def source(self) -> Source:
        """Where the PIN was set. "default" means that there is no PIN."""
        return "menu" if self._record.pin else "file" if self._in_file else "default"

    @property
    def required(self) -> bool:
        """Whether there is a PIN, or may be. No entry matches a PIN that a fault has hidden."""
        return self.source != "default" or self._hidden or self._record.menu_lost

    def set(self, pin: str) -> None:
        self._change(pin=hashed(pin))

    @property
    def wait(self) -> float:
        """The seconds until the next try. Wrong tries are stored, so a restart does not help."""
        return max(self._tried_at + delay_after(self._record.wrong_pins) - self._clock(), 0)

    def check(self, pin: str) -> bool:
        """Return whether this is the service PIN. If it is not, the next try must wait."""
        self._tried_at = self._clock()
        stored = self._record.pin
        right = matches(pin, stored) if stored else pin == self._in_file
        self._change(wrong_pins=0 if right else self._record.wrong_pins + 1)
        return right
