"""Today: one game's deal of the day, with the days that a player has won, and their streak."""

from datetime import date, timedelta

from engine.games import game_named
from engine.play import Play
from kiosk.model.events import DayWon, EventBus
from kiosk.model.machine.calendar import Calendar
from kiosk.model.operator.settings import OperatorSettings
from kiosk.model.play import deal_lists
from kiosk.model.play.ways import DealOfTheDay
from kiosk.storage.schema import DAYS_WON, Month
from kiosk.storage.store import Store

# Cabinets of different versions must agree, so this never changes, even when games are added.
_ROTATION = (
    "klondike", "tripeaks", "towers", "pyramid", "freecell", "astra", "scrooge",
    "spider", "elfer", "calculation", "tidyup", "shift", "kingnace",
)  # fmt: skip
_A_DAY = timedelta(1)


def game_of(day: date) -> str:
    return _ROTATION[day.toordinal() % len(_ROTATION)]


def _month(day: date) -> str:
    return f"{day.year:04}-{day.month:02}"


class Today:
    """The calendar of whoever is signed in."""

    def __init__(
        self, store: Store, calendar: Calendar, operator: OperatorSettings, events: EventBus
    ) -> None:
        self._store, self._calendar, self._operator = store, calendar, operator
        events.listen(DayWon, self._on_win)

    @property
    def day(self) -> date | None:
        """None if the board does not know the date."""
        return self._calendar.today() if self._calendar.known else None

    def is_offered(self, day: date) -> bool:
        return game_of(day) in (game.name for game in self._operator.games)

    def way(self, day: date) -> DealOfTheDay | None:
        """None for a day that is yet to come."""
        number = deal_lists.of_the_day(game_of(day), day)
        if not (number and self.day and day <= self.day):
            return None
        return DealOfTheDay(Play(game_named(game_of(day)), number), day, late=day < self.day)

    @property
    def _months(self) -> dict[str, Month]:
        return self._store.get(DAYS_WON, dict[str, Month]())

    def is_won(self, day: date) -> bool:
        return bool(self._months.get(_month(day), Month()).won >> day.day & 1)

    def is_won_on_the_day(self, day: date) -> bool:
        return bool(self._months.get(_month(day), Month()).on_the_day >> day.day & 1)

    @property
    def streak(self) -> int:
        """The days in a row. Today breaks none, nor does a day that could not be played."""
        first, streak = min(self._months, default=None), 0
        day = last = self.day or self._calendar.last_known_day
        while first and _month(day) >= first:
            if self.is_won_on_the_day(day):
                streak += 1
            elif day != last and self.is_offered(day) and not self._calendar.was_unknown_on(day):
                break
            day -= _A_DAY
        return streak

    def _on_win(self, won: DayWon) -> None:
        """A game may run past midnight, but not for days. On a wrong date, it wins no day."""
        last = self.day or self._calendar.last_known_day
        if won.game == game_of(won.day) and (self.day or won.day == last):
            late = won.late or last > won.day + _A_DAY
            month, bit = self._months.get(_month(won.day), Month()), 1 << won.day.day
            month = Month(month.won | bit, month.on_the_day | (0 if late else bit))
            self._store.put(DAYS_WON, self._months | {_month(won.day): month})

    def forget(self) -> None:
        self._store.delete(DAYS_WON)
