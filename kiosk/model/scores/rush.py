"""Each game's top tens of Rush: today's, this month's, and that of all time."""

from datetime import date
from typing import Literal

from msgspec.structs import replace

from kiosk.model.events import EventBus, PlayerRenamed
from kiosk.model.machine.calendar import Calendar
from kiosk.model.scores.records import Records
from kiosk.storage.schema import RUSH, RushScore, rush_key
from kiosk.storage.store import Store

__all__ = ["PERIODS", "TOP_TEN", "Period", "RushScore", "RushScores", "is_within"]

Period = Literal["today", "month", "ever"]
PERIODS: tuple[Period, ...] = "today", "month", "ever"
TOP_TEN = 10
_DAYS_KEPT = 3  # the last to have been played on, as the date may be wrong for a while


def is_within(day: date, period: Period, today: date) -> bool:
    digits = {"today": len("YYYY-MM-DD"), "month": len("YYYY-MM"), "ever": 0}[period]
    return str(day)[:digits] == str(today)[:digits]


def _top(rows: list[RushScore], period: Period, day: date) -> list[RushScore]:
    """The best first, and of equals the earlier."""
    within = (row for row in rows if is_within(row.date, period, day))
    return sorted(within, key=lambda row: -row.points)[:TOP_TEN]


class RushScores:
    """One list for each game, in the order of entry, holds the rows of all three tables."""

    def __init__(self, store: Store, calendar: Calendar, events: EventBus) -> None:
        self._store, self._calendar, self.records = store, calendar, Records(store)
        events.listen(PlayerRenamed, self._on_rename)

    def rows(self, game: str) -> list[RushScore]:
        return self._store.get(rush_key(game), list[RushScore]())

    def table(self, game: str, period: Period) -> list[RushScore]:
        return _top(self.rows(game), period, self._calendar.today())

    def place(self, game: str, row: RushScore) -> tuple[Period, int] | None:
        """In the longest period whose table has the row, from 1."""
        for period in reversed(PERIODS):
            table = self.table(game, period)
            if places := [place for place, each in enumerate(table, 1) if each == row]:
                return period, places[-1]
        return None

    def today(self) -> date:
        """Return the date that a new row is given."""
        return self._calendar.today()

    def enter(self, game: str, row: RushScore) -> None:
        """Add a result, and drop every row that no longer stands in any top ten."""
        if row.points:
            rows = [*self.rows(game), row]
            days = [*dict.fromkeys(each.date for each in reversed(rows))][:_DAYS_KEPT]
            tables = (_top(rows, period, day) for period in PERIODS for day in days)
            placed = {id(each) for table in tables for each in table}
            self._store.put(rush_key(game), [each for each in rows if id(each) in placed])

    def exchange(self, game: str, row: RushScore, *instead: RushScore) -> None:
        """Puts another in the place of a row, or nothing. Of equal rows, it is the latest."""
        rows = self.rows(game)
        if found := [at for at, each in enumerate(rows) if each == row]:
            self._store.put(rush_key(game), [*rows[: found[-1]], *instead, *rows[found[-1] + 1 :]])

    def erase(self) -> None:
        with self._store.transaction():
            self._store.delete(*self._store.keys_in(RUSH))
            self.records.prune()

    def _on_rename(self, renamed: PlayerRenamed) -> None:
        for game in (key.partition("/")[2] for key in self._store.keys_in(RUSH)):
            for row in filter(lambda row: renamed.concerns(row.name), self.rows(game)):
                self.exchange(game, row, replace(row, name=renamed.after))
