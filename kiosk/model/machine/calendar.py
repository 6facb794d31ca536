"""The cabinet's date and time of day, and whether they can be believed."""

from datetime import date, datetime, timedelta

from msgspec.structs import replace

from kiosk.model.machine.clock import Clock
from kiosk.settings.zones import zone_named
from kiosk.storage.documents import Documents
from kiosk.storage.schema import CLOCK, OPERATOR, ClockRecord, OperatorRecord

_FIRST_YEAR = 2026  # this program is no older
_SLACK = 5  # seconds by which a time server may put a sound clock back
_MOST_GAPS = 50


class Calendar:
    """The system's clock plus an offset that the operator sets, which needs no privilege.

    A board with no battery starts its clock at the same moment each time. So the date is unknown
    if the cabinet starts before a moment that it has already seen, until the clock is put right.
    """

    def __init__(self, store: Documents, clock: Clock, time_zone: str) -> None:
        """With no time zone, it is the system's."""
        self._store, self._wall_clock, self._zone = store, clock.wall, zone_named(time_zone)
        self._seconds, self._started_at = clock.seconds, clock.seconds()
        self._is_exact = clock.is_exact
        self._behind = self._instant() < self._record.seen - _SLACK
        if self._record.lost or not self.known:
            self.note_time()

    def _system_time(self) -> datetime:
        offset = self._store.get(OPERATOR, OperatorRecord()).clock_offset
        if offset and not self._is_exact():
            return self._wall_clock() + timedelta(seconds=offset)
        return self._wall_clock()

    def _instant(self) -> float:
        return self._system_time().timestamp()

    def latest_instant(self) -> float:
        """In seconds since 1970. If the date is lost, it is the last that was believed."""
        return self._instant() if self.known else self._record.seen

    def moment(self) -> datetime:
        """`now`, with its distance from UTC."""
        return self._system_time().astimezone(self._zone)

    def now(self) -> datetime:
        return self.moment().replace(tzinfo=None) if self._zone else self._system_time()

    def today(self) -> date:
        return self.now().date()

    def set(self, now: datetime) -> None:
        if self._zone:
            now = now.replace(tzinfo=self._zone).astimezone().replace(tzinfo=None)
        offset = round((now - self._wall_clock()).total_seconds())
        record = self._store.get(OPERATOR, OperatorRecord())
        self._behind = False
        with self._store.transaction():
            self._store.put(OPERATOR, replace(record, clock_offset=offset))
            self.note_time()

    @property
    def _record(self) -> ClockRecord:
        return self._store.get(CLOCK, ClockRecord())

    @property
    def known(self) -> bool:
        if self._behind:  # a time server would have moved the moment of the start too
            started = self._instant() - (self._seconds() - self._started_at)
            self._behind = started < self._record.seen - _SLACK and not self._is_exact()
        return not self._behind and self.now().year >= _FIRST_YEAR

    @property
    def last_known_day(self) -> date:
        return datetime.fromtimestamp(self._record.seen, self._zone).date()

    @property
    def _gaps(self) -> list[tuple[date, date]]:
        record = self._record
        return record.gaps + ([(self.last_known_day, self.today())] if record.lost else [])

    def was_unknown_on(self, day: date) -> bool:
        return any(first <= day <= last for first, last in self._gaps)

    def note_time(self) -> None:
        """Stores the time as one that has been seen, or else that the date is lost."""
        if self.known:
            seen = int(self._instant())
            self._store.put(CLOCK, ClockRecord(seen, gaps=self._gaps[-_MOST_GAPS:]))
        elif self._record.seen:
            self._store.put(CLOCK, replace(self._record, lost=True))
