"""The cabinet's mode, and the time since anybody used it."""

from collections.abc import Callable
from enum import Enum, auto
from math import inf

from kiosk.model.events import Event, EventBus
from kiosk.model.machine.clock import MonotonicClock
from kiosk.model.machine.opening_hours import OpeningHours
from kiosk.settings.operator import PUBLIC_IDLE, CabinetSettings, CoinSettings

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
        self.hours, self._playing_since = hours, inf
        self.sleeps = False  # if True, any idle screen goes dark, as no desktop will see to that
        self.current, self.entered_at = Mode.TITLE, clock()
        self.note_activity()

    def enter(self, mode: Mode) -> None:
        """Change to a mode, and announce it. Outside the hours, the cabinet waits for nobody."""
        is_finishing = mode is Mode.MENU and self.current in (Mode.GAME, Mode.MENU)
        mode = Mode.CLOSED if mode in _WAITING and not is_finishing and self.hours.closed else mode
        if mode is Mode.GAME:
            self._playing_since = min(self._playing_since, self._clock())
        elif mode in (Mode.ATTRACT, Mode.CLOSED):
            self.end_turn()
        if self.current is Mode.CLOSED:
            self.note_activity()  # so that attract mode follows the title once it has opened
        self.current, self.entered_at = mode, self._clock()
        self._events.announce(ModeEntered(mode))

    def keep_hours(self) -> None:
        """Close or open, if it is time to. A game goes on, and so does a menu that is in use."""
        in_use = self.current is Mode.MENU and self._clock() < self._used_at + _CLOSED_NOTICE
        if not in_use and self.current in (_WAITING if self.hours.closed else [Mode.CLOSED]):
            self.enter(Mode.TITLE)

    def turn_ends_at(self, terms: CoinSettings) -> float:
        """Return when a visit in free play has had its `minutes`, from its first game on."""
        is_limited = terms.minutes and not terms.per_game
        return self._playing_since + 60 * terms.minutes if is_limited else inf

    def is_turn_over(self, terms: CoinSettings) -> bool:
        return self._clock() >= self.turn_ends_at(terms)

    def end_turn(self) -> None:
        """Let the next game begin a new turn."""
        self._playing_since = inf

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
        """Whether the screen is off, as nobody has used the cabinet for a while."""
        return self._clock() >= self.dark_at

    @property
    def dark_at(self) -> float:
        """The time at which the screen goes off, unless the cabinet is used before then."""
        goes_dark = self.current is Mode.ATTRACT or (self.sleeps and self.idle_at == inf)
        wait = (
            _CLOSED_NOTICE
            if self.current is Mode.CLOSED
            else self._settings().dark_after * goes_dark
        )
        return max(self.entered_at, self._used_at) + (wait or inf)
