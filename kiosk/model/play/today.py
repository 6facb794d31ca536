"""Today: one game's deal of the day, with the days that a person has won, and their streak."""

from datetime import date, timedelta

from engine.games import game_named
from engine.play import Play
from kiosk.model.machine.calendar import Calendar
from kiosk.model.operator.withdrawals import Withdrawals
from kiosk.model.play import deal_lists
from kiosk.model.play.ways import DealOfTheDay
from kiosk.model.visit.visit import Visit
from kiosk.storage.schema import DAYS_WON, Month

# Cabinets of different versions must agree, so this never changes, even when games are added.
_ROTATION = (
    "klondike", "tripeaks", "towers", "pyramid", "freecell", "astra", "scrooge",
    "spider", "elfer", "calculation", "tidyup", "shift", "kingnace",
)  # fmt: skip
_A_DAY = timedelta(1)


def game_of(day: date) -> str:
    """Return the name of the game that Today has on that day."""
    return _ROTATION[day.toordinal() % len(_ROTATION)]


def _month_key(day: date) -> str:
    return f"{day.year:04}-{day.month:02}"


def _months(visit: Visit) -> dict[str, Month]:
    return visit.profile.get(DAYS_WON, dict[str, Month]())


def note_day_won(visit: Visit, calendar: Calendar, game: str, day: date, late: bool) -> None:
    """Mark a day as won in a person's calendar, if `game` is that day's.

    The win counts for the streak unless the game was begun `late`, or has run on past the next
    day. While the date is lost, only the last day that was known can be won.
    """
    last = calendar.last_known_day
    if game == game_of(day) and (calendar.known or day == last):
        in_time = not late and last <= day + _A_DAY
        month, bit = _months(visit).get(_month_key(day), Month()), 1 << day.day
        month = Month(month.won | bit, month.on_the_day | bit * in_time)
        visit.profile.put(DAYS_WON, _months(visit) | {_month_key(day): month})


class Today:
    """One person's calendar of daily deals."""

    def __init__(self, visit: Visit, calendar: Calendar, withdrawals: Withdrawals) -> None:
        self._visit, self._calendar, self._withdrawals = visit, calendar, withdrawals

    @property
    def day(self) -> date | None:
        """Today's date, or None if the board does not know it."""
        return self._calendar.today() if self._calendar.known else None

    def is_offered(self, day: date) -> bool:
        """Return whether that day's game is on offer now."""
        return self._withdrawals.is_offered(game_of(day))

    def way(self, day: date) -> DealOfTheDay | None:
        """Return the way to play a day's deal, or None for a day that is yet to come."""
        number = deal_lists.of_the_day(game_of(day), day)
        if not (number and self.day and day <= self.day):
            return None
        return DealOfTheDay(Play(game_named(game_of(day)), number), day, late=day < self.day)

    def _month_of(self, day: date) -> Month:
        return _months(self._visit).get(_month_key(day), Month())

    def is_won(self, day: date) -> bool:
        """Return whether that day's deal has been won, on the day or later."""
        return bool(self._month_of(day).won >> day.day & 1)

    def is_won_on_the_day(self, day: date) -> bool:
        return bool(self._month_of(day).on_the_day >> day.day & 1)

    def _could_be_played(self, day: date) -> bool:
        withdrawn = self._withdrawals.was_withdrawn(game_of(day), day)
        return not (withdrawn or self._calendar.was_unknown_on(day))

    @property
    def streak(self) -> int:
        """The days won in a row. Neither today nor a day that could not be played breaks it."""
        first, streak = min(_months(self._visit), default=None), 0
        day = last = self._calendar.last_known_day
        while first and _month_key(day) >= first:
            if self.is_won_on_the_day(day):
                streak += 1
            elif day != last and self._could_be_played(day):
                break
            day -= _A_DAY
        return streak
