"""The cabinet's date and time of day, and whether they can be believed."""

from datetime import date, datetime, timedelta
from typing import Any

from msgspec.structs import replace

from hw.computer import TimeSource
from kiosk.model.machine.clock import Clock
from kiosk.settings.zones import zone_named
from kiosk.storage.documents import Documents
from kiosk.storage.schema import CLOCK, ClockRecord

_NETWORK_WAIT = 300  # seconds after a start in which a time server may yet set the clock
_MOST_GAPS = 50


class Calendar:
    """The system's clock, plus a correction that the operator can set without any privilege.

    On somebody's own system the date is always believed. On an image it is believed only if a
    battery clock, the network or the operator has set it since the board was switched on.
    """

    def __init__(self, store: Documents, clock: Clock, time_zone: str) -> None:
        """Count days in `time_zone`, or in the system's zone if that is empty."""
        self._store, self._clock, self._zone = store, clock, zone_named(time_zone)
        self._started_at = clock.seconds()

    @property
    def _record(self) -> ClockRecord:
        return self._store.get(CLOCK, ClockRecord())

    def _change(self, **changes: Any) -> None:
        with self._store.transaction(wait=False):
            self._store.put(CLOCK, replace(self._record, **changes))

    def _corrected(self) -> datetime:
        """Return the system's time, with the operator's correction if that still applies.

        A correction lapses when the network sets the clock. One that was made to a clock that
        nothing had set lapses when a battery clock sets it.
        """
        offset = self._record.offset
        return self._clock.wall() + timedelta(seconds=0 if not offset or self._lapsed else offset)

    @property
    def _lapsed(self) -> bool:
        source = self._clock.source()
        return source is TimeSource.NETWORK or bool(
            self._record.boot and source is not TimeSource.NONE
        )

    def moment(self) -> datetime:
        """Return the local time, together with its distance from UTC."""
        return self._corrected().astimezone(self._zone)

    def now(self) -> datetime:
        """Return the cabinet's local time, with no time zone attached."""
        return self.moment().replace(tzinfo=None) if self._zone else self._corrected()

    def today(self) -> date:
        return self.now().date()

    def set(self, now: datetime) -> None:
        """Correct the clock so that it shows this time, which is local if it has no zone."""
        if zone := now.tzinfo or self._zone:
            now = now.replace(tzinfo=zone).astimezone().replace(tzinfo=None)
        offset = round((now - self._clock.wall()).total_seconds())
        boot = self._clock.boot if self._clock.source() is TimeSource.NONE else ""
        with self._store.transaction():
            self.tick()
            self._change(offset=offset, boot=boot)
            self.tick()

    @property
    def known(self) -> bool:
        """Whether the date can be believed."""
        clock, source = self._clock, self._clock.source()
        if source is TimeSource.SYSTEM:
            return True
        set_by_hand = bool(clock.boot) and self._record.boot == clock.boot
        was_set = source is not TimeSource.NONE or set_by_hand
        return was_set and self._corrected().timestamp() >= clock.built

    @property
    def last_known_day(self) -> date:
        """Today if the date is known, or else the last day on which it was."""
        return self.today() if self.known else self._last_noted_day

    @property
    def _last_noted_day(self) -> date:
        return datetime.fromtimestamp(self._record.seen, self._zone).date()

    @property
    def _gaps(self) -> list[tuple[date, date]]:
        """The first and last day of each loss of the date, including one that is not over."""
        record = self._record
        return record.gaps + ([(self._last_noted_day, self.last_known_day)] if record.lost else [])

    def was_unknown_on(self, day: date) -> bool:
        """Return whether the cabinet was without the date for any part of that day."""
        return any(first <= day <= last for first, last in self._gaps)

    def tick(self) -> None:
        """Note each day that is believed, and each loss of the date that lasts."""
        record = self._record
        if record.offset and self._lapsed:
            self._change(offset=0, boot="")  # or it would come back when the network is away
        if self.known:
            if record.lost or self.today() != self._last_noted_day:
                seen = max(int(self._corrected().timestamp()), 0)
                self._change(seen=seen, lost=False, gaps=self._gaps[-_MOST_GAPS:])
        elif record.seen and self._clock.seconds() >= self._started_at + _NETWORK_WAIT:
            self._change(lost=True)
