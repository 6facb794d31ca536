"""The operator's meters: coins, credits, plays and wins."""

from collections import Counter
from datetime import date, timedelta
from typing import Any

from msgspec.structs import replace

from kiosk.model.events import EventBus, GameEnded, GameStarted, RushEnded
from kiosk.model.machine.calendar import Calendar
from kiosk.storage.schema import AUDITS, AuditRecord, Meters
from kiosk.storage.store import Store

__all__ = ["BY_DAY", "DAYS", "AuditRecord", "Audits", "Meters", "average_seconds", "plays_by_way"]

DAYS = 30
BY_DAY = "coins", "plays", "money"  # the meters that are also kept for each day
_METERED_WAYS = "daily", "rush"


def _sum(meters: Meters, more: Meters) -> Meters:
    return meters | dict(Counter(meters) + Counter(more))


def average_seconds(meters: Meters) -> int | None:
    """Return the average length of a game, or None if no game has been timed."""
    games = meters.get("games_timed")
    return meters.get("seconds_played", 0) // games if games else None


def plays_by_way(meters: Meters) -> dict[str, int]:
    """Return the number of plays of single games, of daily deals and of Rush.

    Single games have no meter of their own. They are the remainder, so the three always add up.
    """
    others = {way: meters.get(f"ways/{way}", 0) for way in _METERED_WAYS}
    return {"single": meters.get("plays", 0) - sum(others.values()), **others}


class Audits:
    """The keeper of the meters. It counts plays and wins from events; `Credits` counts money."""

    def __init__(self, store: Store, calendar: Calendar, events: EventBus) -> None:
        self._store, self._calendar = store, calendar
        events.listen(GameStarted, self._count_play)
        events.listen(GameEnded, self._count_end)
        events.listen(
            RushEnded, lambda rush: self.count(games_timed=1, seconds_played=rush.seconds)
        )

    @property
    def record(self) -> AuditRecord:
        return self._store.get(AUDITS, AuditRecord())

    def change(self, **changes: Any) -> None:
        """Set fields of the stored record, by their names."""
        self._store.put(AUDITS, replace(self.record, **changes))

    def count(self, **more: int) -> None:
        """Add to the named meters: for the lifetime, since the last reset, and for today."""
        record, today = self.record, self._calendar.today()
        daily = {name: more.get(name, 0) for name in BY_DAY}
        days = record.days | {today: _sum(record.days.get(today, {}), daily)}
        # The days last written are kept, whatever their dates: a clock may jump.
        days = dict([*days.items()][-max(DAYS, len(record.days)) :])
        self.change(
            lifetime=_sum(record.lifetime, more), recent=_sum(record.recent, more), days=days
        )

    def _count_play(self, started: GameStarted) -> None:
        way = {f"ways/{started.way}": int(started.way in _METERED_WAYS)}
        self.count(plays=1, **{f"plays/{started.game.name}": 1}, **way)

    def _count_end(self, ended: GameEnded) -> None:
        wins = dict.fromkeys(("wins", f"wins/{ended.game.name}"), int(ended.won))
        self.count(games_timed=int(ended.first_end), seconds_played=ended.seconds, **wins)

    def reset_recent(self) -> None:
        """Set the recent meters back to zero, and note the date. The lifetime meters stay."""
        self.change(recent={}, reset=self._calendar.today())

    def last_days(self) -> list[tuple[date, Meters]]:
        """Return the meters of each of the last `DAYS` days, from the oldest up to today."""
        today = self._calendar.today()
        days = (today - timedelta(back) for back in reversed(range(DAYS)))
        return [(day, self.record.days.get(day, {})) for day in days]
