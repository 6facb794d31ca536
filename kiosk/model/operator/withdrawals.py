"""The record of when each game was not on offer."""

from datetime import date

from engine.games import CODED
from kiosk.model.machine.calendar import Calendar
from kiosk.model.operator.settings import OperatorSettings
from kiosk.storage.documents import Documents
from kiosk.storage.schema import WITHDRAWN, Period

_MOST_PERIODS = 50  # of one game


class Withdrawals:
    """The days on which the games of Today were withdrawn, so later settings cannot change them."""

    def __init__(self, store: Documents, operator: OperatorSettings, calendar: Calendar) -> None:
        self._store, self._operator, self._calendar = store, operator, calendar

    def is_offered(self, game: str) -> bool:
        """Return whether a game is on offer now."""
        offered = self._operator.config.cabinet.games
        return game in offered or not offered

    def was_withdrawn(self, game: str, day: date) -> bool:
        """Return whether a game was off the menu for any part of that day."""
        periods = self._store.get(WITHDRAWN, dict[str, list[Period]]()).get(game, [])
        return any(first <= day <= (last or day) for first, last in periods)

    def tick(self) -> None:
        """Begin a period for each game that has been withdrawn, and end it for each that is back.

        A game that is withdrawn when the record begins is taken never to have been offered.
        """
        stored = self._store.get(WITHDRAWN, None)
        open_ended = {
            game for game, periods in (stored or {}).items() if periods and not periods[-1][1]
        }
        changed = [name for name in CODED if self.is_offered(name) == (name in open_ended)]
        if stored is not None and not changed:
            return
        record, today = {**(stored or {})}, self._calendar.last_known_day
        for game in changed:
            periods = record.get(game, [])
            if game in open_ended:
                record[game] = [*periods[:-1], (periods[-1][0], today)]
            else:
                first = date.min if stored is None else today
                record[game] = [*periods, (first, None)][-_MOST_PERIODS:]
        with self._store.transaction(wait=False):
            self._store.put(WITHDRAWN, record)
