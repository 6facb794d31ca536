"""The cabinet's mode, and the time since anybody used it."""

from math import inf

from kiosk.model.clock import MonotonicClock
from kiosk.model.events import EventBus, ModeEntered
from kiosk.model.mode import Mode
from kiosk.model.operator import OperatorSettings
from kiosk.settings.operator import PUBLIC_IDLE

_SERVICE_IDLE = 300  # seconds; an operator may be busy inside the cabinet


class Modes:
    """Holds the one current mode, announces each change, and says when idling will end it."""

    def __init__(self, operator: OperatorSettings, clock: MonotonicClock, events: EventBus) -> None:
        self._operator, self._clock, self._events = operator, clock, events
        self.current, self.entered_at = Mode.TITLE, clock()
        self.note_activity()

    def enter(self, mode: Mode) -> None:
        self.current, self.entered_at = mode, self._clock()
        self._events.announce(ModeEntered(mode))

    @property
    def privileged(self) -> bool:
        """Whether whoever is at the controls may quit, or erase anything."""
        return self.current is Mode.SERVICE or not self._operator.config.cabinet.public

    def note_activity(self) -> None:
        self._used_at, self._in_use = self._clock(), True

    def wake(self) -> None:
        """Notes activity, and ends attract mode."""
        self.note_activity()
        if self.current is Mode.ATTRACT:
            self.enter(Mode.MENU)

    @property
    def idle_at(self) -> float:
        """When the cabinet falls idle, unless it is used before."""
        cabinet = self._operator.config.cabinet
        delay = cabinet.attract_delay or PUBLIC_IDLE * cabinet.public
        if self.current is Mode.SERVICE:
            return max(self._used_at, self.entered_at) + _SERVICE_IDLE
        waiting = not self._in_use or self.current is Mode.ATTRACT
        return inf if waiting or not delay else self._used_at + delay

    def fall_idle(self) -> None:
        self._in_use = False
        self.enter(Mode.ATTRACT if self._operator.config.cabinet.attract_delay else Mode.TITLE)

    @property
    def dark(self) -> bool:
        """Whether attract mode has run for so long that the screen is black."""
        after = self._operator.config.cabinet.dark_after
        still_for = self._clock() - max(self.entered_at, self._used_at)
        return self.current is Mode.ATTRACT and 0 < after <= still_for
