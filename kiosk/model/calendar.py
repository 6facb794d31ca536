"""The cabinet's date and time of day."""

from collections.abc import Callable
from datetime import date, datetime, timedelta

from msgspec.structs import replace

from kiosk.storage.schema import OPERATOR, OperatorRecord
from kiosk.storage.store import Store


class Calendar:
    """The system's clock plus an offset that the operator sets, which needs no privilege."""

    def __init__(self, store: Store, wall_clock: Callable[[], datetime]) -> None:
        self._store, self._wall_clock = store, wall_clock

    def now(self) -> datetime:
        offset = self._store.get(OPERATOR, OperatorRecord()).clock_offset
        return self._wall_clock() + timedelta(seconds=offset)

    def today(self) -> date:
        return self.now().date()

    def set(self, now: datetime) -> None:
        offset = round((now - self._wall_clock()).total_seconds())
        record = self._store.get(OPERATOR, OperatorRecord())
        self._store.put(OPERATOR, replace(record, clock_offset=offset))
