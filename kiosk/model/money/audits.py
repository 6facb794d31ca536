"""The operator's meters: coins, credits, plays and wins."""

from datetime import date, timedelta

from msgspec.structs import replace

from kiosk.model.events import EventBus, GameEnded, GameStarted, RushEnded
from kiosk.model.machine.calendar import Calendar
from kiosk.model.money.ledger import Ledger
from kiosk.model.money.takings import Takings
from kiosk.storage.ledger_files import DAYS_AT_HAND as DAYS
from kiosk.storage.ledger_schema import AuditRecord, Meters
from kiosk.storage.readings import beyond, own_audits

__all__ = ["DAYS", "AuditRecord", "Audits", "Meters", "average_seconds", "plays_by_way"]

_METERED_WAYS = "daily", "rush"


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
    """The meters as the operator reads them. It also books plays and wins, from their events."""

    def __init__(self, ledger: Ledger, calendar: Calendar, events: EventBus) -> None:
        self._ledger, self._calendar = ledger, calendar
        events.listen(GameStarted, self._count_play)
        events.listen(GameEnded, self._count_end)
        events.listen(
            RushEnded, lambda rush: ledger.count(games_timed=1, seconds_played=rush.seconds)
        )

    @property
    def record(self) -> AuditRecord:
        """The meters, with the latest days only."""
        return own_audits(self._ledger.till, self._ledger.books)

    def takings(self) -> tuple[Takings, Takings]:
        """Return the takings in every currency, since the last reset and for the lifetime."""
        own = [each for each in self._ledger.books.series if not each.former]
        recent = Takings((each.currency, beyond(each.meters, each.at_reset)) for each in own)
        return recent, Takings((each.currency, each.meters) for each in own)

    def count_counter_test(self) -> None:
        self._ledger.count(counter_tests=1)

    def _count_play(self, started: GameStarted) -> None:
        way = {f"ways/{started.way}": int(started.way in _METERED_WAYS)}
        self._ledger.count(plays=1, **{f"plays/{started.game.name}": 1}, **way)

    def _count_end(self, ended: GameEnded) -> None:
        wins = dict.fromkeys(("wins", f"wins/{ended.game.name}"), int(ended.won))
        self._ledger.count(games_timed=int(ended.first_end), seconds_played=ended.seconds, **wins)

    def reset_recent(self) -> None:
        """Set the recent meters back to zero, and note the date. The lifetime meters stay."""
        self._ledger.mark(lambda series, is_open: replace(series, at_reset=series.meters))
        self._ledger.change_till(reset=self._calendar.today() if self._calendar.known else None)

    def last_days(self) -> list[tuple[date, Meters]]:
        """Return the meters of each of the last `DAYS` days, from the oldest up to today."""
        today, booked = self._calendar.last_known_day, self.record.days
        days = (today - timedelta(back) for back in reversed(range(DAYS)))
        return [(day, booked.get(day, {})) for day in days]
