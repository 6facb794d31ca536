"""The dialog that sets the cabinet's date and time."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime

from kiosk.ui.entry import NumberEntry
from kiosk.ui.toolkit import Toolkit

_DIGITS = len("YYYYMMDDhhmm")
_YEARS = range(2000, 2200)


class CalendarEntry(NumberEntry):
    """A dialog in which typed digits fill in a date and time, from the year to the minute."""

    name = "calendar"

    def __init__(self, ui: Toolkit, take: Callable[[datetime], None]) -> None:
        _ = ui.translator
        super().__init__(ui, _("Year, month, day, hour, minute"), "", _DIGITS, self._set)
        self._take_moment = take

    def shown_entry(self) -> str:
        digits = iter(self.entry)
        return "".join(next(digits, c) if c.isalpha() else c for c in self._("YYYY-MM-DD hh:mm"))

    def _moment(self) -> datetime | None:
        """Return the date and time that were typed, or None if they are incomplete or invalid."""
        with suppress(ValueError):
            digits = self.entry
            moment = datetime.fromisoformat(f"{digits[:8]}T{digits[8:]}")
            return moment if len(digits) == _DIGITS and moment.year in _YEARS else None
        return None

    def complete(self) -> bool:
        return self._moment() is not None

    def _set(self, digits: str) -> None:
        if moment := self._moment():
            self._take_moment(moment)
