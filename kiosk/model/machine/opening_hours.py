"""Whether the cabinet is open, and when it next will be."""

from collections.abc import Callable
from datetime import datetime

from kiosk.model.machine.calendar import Calendar
from kiosk.settings.hours import next_start, within
from kiosk.settings.operator import CabinetSettings


class OpeningHours:
    """The operator's `open_hours`, by the cabinet's calendar."""

    def __init__(self, settings: Callable[[], CabinetSettings], calendar: Calendar) -> None:
        self._settings, self._calendar = settings, calendar

    @property
    def closed(self) -> bool:
        """Whether it is outside the hours. A board that does not know the time stays open."""
        hours, calendar = self._settings().open_hours, self._calendar
        return (
            bool(hours)
            and calendar.known
            and not any(within(each, calendar.now()) for each in hours)
        )

    @property
    def opens_at(self) -> datetime | None:
        return next_start(self._settings().open_hours, self._calendar.now())
