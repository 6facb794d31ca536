"""What is wrong with the machine now, and what has been."""

import sys
from collections import deque
from contextlib import suppress
from datetime import datetime

from msgspec.structs import replace

from kiosk.language import N_, Message
from kiosk.storage.documents import FAULTS, FaultLog, LoggedFault
from kiosk.storage.store import Store

COIN_STUCK = N_("The coin switch of {} is stuck.")
_MOST = 20
_LOGGED, _DETAIL = 8, 160  # so that the log stays a small document


def log_of(store: Store) -> FaultLog:
    log: FaultLog = store.documents.get(FAULTS, FaultLog())
    return log


def amend_log(store: Store, **changes: object) -> None:
    with store.together(wait=False):
        store.put({FAULTS: replace(log_of(store), **changes)})


class Faults:
    def __init__(self) -> None:
        self.holding: deque[Message] = deque(maxlen=_MOST)
        self.unread: deque[Message] = deque(maxlen=8)
        self.unlogged: deque[Message] = deque(maxlen=_MOST)

    def report(self, fault: Message) -> None:
        """It may be called from any thread."""
        if fault not in self.unread.copy():
            self.unread.append(fault)
        if fault not in self.holding.copy():
            self.holding.append(fault)
            self.unlogged.append(fault)
            print(f"cabinet: {fault}", file=sys.stderr)

    def withdraw(self, fault: Message) -> None:
        for shown in self.holding, self.unread:
            with suppress(ValueError):
                shown.remove(fault)

    @property
    def coin_stuck(self) -> bool:
        return any(fault.text == COIN_STUCK for fault in self.holding.copy())

    def log(self, store: Store, now: datetime) -> None:
        """Each fault is kept once, under the last time that it came."""
        while self.unlogged:
            text, detail = self.unlogged.popleft()
            # A path may hold bytes that are no text, which the store could not write.
            fault = text, detail[:_DETAIL].encode(errors="replace").decode()
            others = [each for each in log_of(store).recent if (each.text, each.detail) != fault]
            amend_log(store, recent=[LoggedFault(*fault, now), *others][:_LOGGED])
