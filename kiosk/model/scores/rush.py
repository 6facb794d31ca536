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
_DAYS_KEPT = 3  # the last days of play keep their tables, as the date may be wrong for a while


def is_within(day: date, period: Period, today: date) -> bool:
    """Return whether a day is in the period that includes `today`."""
    digits = {"today": len("YYYY-MM-DD"), "month": len("YYYY-MM"), "ever": 0}[period]
    return str(day)[:digits] == str(today)[:digits]


def _top(rows: list[RushScore], period: Period, day: date) -> list[RushScore]:
    """Return the top ten of the period that includes `day`. Of equal rows, the earlier leads."""
    within = (row for row in rows if is_within(row.date, period, day))
    return sorted(within, key=lambda row: -row.points)[:TOP_TEN]


class RushScores:
    """The Rush tables. One list for each game, in order of entry, holds the rows of all three."""

    def __init__(self, store: Store, calendar: Calendar, events: EventBus) -> None:
        self._store, self._calendar, self.records = store, calendar, Records(store)
        events.listen(PlayerRenamed, self._on_rename)

    def rows(self, game: str) -> list[RushScore]:
        """Return all of a game's stored rows, in the order of entry."""
        return self._store.get(rush_key(game), list[RushScore]())

    def table(self, game: str, period: Period) -> list[RushScore]:
        """Return a game's top ten for today, this month or all time, best first."""
        return _top(self.rows(game), period, self._calendar.today())

    def place(self, game: str, row: RushScore) -> tuple[Period, int] | None:
        """Return the longest period whose table has the row, and the row's place there, from 1."""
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
        """Replace a row with `instead`, or delete it. Of equal rows, only the latest is changed."""
        rows = self.rows(game)
        if found := [at for at, each in enumerate(rows) if each == row]:
            self._store.put(rush_key(game), [*rows[: found[-1]], *instead, *rows[found[-1] + 1 :]])

    def erase(self) -> None:
        """Empty every Rush table, and delete the records of its rows."""
        with self._store.transaction():
            self._store.delete(*self._store.keys_in(RUSH))
            self.records.prune()

    def _on_rename(self, renamed: PlayerRenamed) -> None:
        for game in (key.partition("/")[2] for key in self._store.keys_in(RUSH)):
            for row in filter(lambda row: renamed.concerns(row.name, row.by), self.rows(game)):
                self.exchange(game, row, replace(row, name=renamed.after))
