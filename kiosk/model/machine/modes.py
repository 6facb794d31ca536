"""The cabinet's mode, and the time since anybody used it."""

from collections.abc import Callable
from enum import Enum, auto
from math import inf

from kiosk.model.events import Event, EventBus
from kiosk.model.machine.clock import MonotonicClock
from kiosk.model.machine.opening_hours import OpeningHours
from kiosk.settings.operator import PUBLIC_IDLE, CabinetSettings

_SERVICE_IDLE = 300  # seconds; an operator may be busy inside the cabinet
_CLOSED_NOTICE = 60  # seconds for which a closed cabinet says so, before it goes dark


class Mode(Enum):
    """What the cabinet is being used for."""

    TITLE = auto()  # waiting for a player
    ATTRACT = auto()
    MENU = auto()  # a player is choosing
    GAME = auto()  # a game is on the table
    SERVICE = auto()
    CLOSED = auto()  # outside the opening hours


_WAITING = Mode.TITLE, Mode.ATTRACT, Mode.MENU  # the modes that closing takes the place of


class ModeEntered(Event, frozen=True):
    """A mode has begun, or has begun afresh, as it does with each new game."""

    mode: Mode


class Modes:
    """The current mode, which announces each change and knows when idling will end it."""

    def __init__(
        self,
        settings: Callable[[], CabinetSettings],
        hours: OpeningHours,
        clock: MonotonicClock,
        events: EventBus,
    ) -> None:
        self._settings, self._clock, self._events = settings, clock, events
        self.hours = hours
        self.current, self.entered_at = Mode.TITLE, clock()
        self.note_activity()

    def enter(self, mode: Mode) -> None:
        """Change to a mode, and announce it. Outside the hours, the cabinet waits for nobody."""
        mode = Mode.CLOSED if mode in _WAITING and self.hours.closed else mode
        if self.current is Mode.CLOSED:
            self.note_activity()  # so that attract mode follows the title once it has opened
        self.current, self.entered_at = mode, self._clock()
        self._events.announce(ModeEntered(mode))

    def keep_hours(self) -> None:
        """Close or open, if it is time to. A game under way and the service menu go on."""
        if self.current in (_WAITING if self.hours.closed else [Mode.CLOSED]):
            self.enter(Mode.TITLE)

    @property
    def privileged(self) -> bool:
        """Whether the person at the controls may quit the program, or erase anything."""
        return self.current is Mode.SERVICE or not self._settings().public

    def note_activity(self) -> None:
        """Start the wait for idleness again."""
        self._used_at, self._in_use = self._clock(), True

    def wake(self) -> None:
        """Note activity, and end attract mode."""
        self.note_activity()
        if self.current is Mode.ATTRACT:
            self.enter(Mode.MENU)

    @property
    def idle_at(self) -> float:
        """The time at which the cabinet falls idle, unless it is used before then."""
        cabinet = self._settings()
        delay = cabinet.attract_delay or PUBLIC_IDLE * cabinet.public
        if self.current is Mode.SERVICE:
            return max(self._used_at, self.entered_at) + _SERVICE_IDLE
        waiting = not self._in_use or self.current in (Mode.ATTRACT, Mode.CLOSED)
        return inf if waiting or not delay else self._used_at + delay

    def fall_idle(self) -> None:
        """Enter attract mode, or go back to the title if attract mode is switched off."""
        self._in_use = False
        self.enter(Mode.ATTRACT if self._settings().attract_delay else Mode.TITLE)

    @property
    def dark(self) -> bool:
        """Whether the screen is off, after a while of attract mode or of being closed."""
        return self._clock() >= self.dark_at

    @property
    def dark_at(self) -> float:
        """The time at which the screen goes off, unless the cabinet is used before then."""
        waits = {Mode.ATTRACT: self._settings().dark_after, Mode.CLOSED: _CLOSED_NOTICE}
        return max(self.entered_at, self._used_at) + (waits.get(self.current) or inf)
