"""The System page of the service menu."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial
from pathlib import Path

from msgspec import Struct

from hw import computer
from kiosk import __version__
from kiosk.model.machine.calendar import Calendar
from kiosk.model.machine.faults import Fault, FaultKind, Faults, LoggedFault
from kiosk.model.operator.pin import ServicePin
from kiosk.screens.routes import Route
from kiosk.screens.service.calendar import CalendarEntry
from kiosk.screens.service.page import ServicePage
from kiosk.screens.shared.pin_entry import ask_for_new_pin
from kiosk.screens.shared.wording import fault_words, logged_fault_words
from kiosk.ui.buttons import Action, Button
from kiosk.ui.ega import panels, text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import NAVY, SKY, WHITE, YELLOW
from kiosk.ui.form import Field
from kiosk.ui.formats import NOTHING, duration, short_date, version_words
from kiosk.ui.geometry import below, grid_by_columns, inset, left_of, stack, top_of, trimmed
from kiosk.ui.measures import GAP, LINE, MARGIN, PLATE_HEIGHT
from kiosk.ui.page import PAGE
from kiosk.ui.toolkit import Toolkit

_FIELDS = top_of(PAGE, 114)
_READING_ROWS, _READING_WIDTH = 3, 292
_READINGS = below(_FIELDS, _READING_ROWS * PLATE_HEIGHT + 2 * GAP)
_FAULTS = trimmed(PAGE, top=_FIELDS.height + _READINGS.height + GAP)
_FAULT_HEAD, *_FAULT_LINES = stack(top_of(inset(_FAULTS, MARGIN, 3), LINE), 6)


class Machine(Struct, frozen=True):
    """This cabinet as a whole: its id, its data folder, and the ways to erase it or stop it."""

    id: str
    folder: Path
    factory_reset: Action
    quit: Action


class SystemPage(ServicePage):
    """A page with readings, recent faults, the date, the PIN, and all that erases or shuts down."""

    name = "system"
    room = _FIELDS

    def __init__(
        self, ui: Toolkit, calendar: Calendar, pin: ServicePin, faults: Faults, machine: Machine
    ) -> None:
        super().__init__(ui)
        self._calendar, self._pin, self._faults, self._machine = calendar, pin, faults, machine

    def heading(self) -> str:
        return self._("System")

    @property
    def due(self) -> float:
        return self.clock.now + 1

    def fields(self) -> list[Field]:
        _, to = self._, self.navigator.opener
        change, erase, factory = _("Change"), _("Erase"), _("Factory reset")
        lost = _(
            "Erase all players, scores, credits and settings, and the PIN set here. "
            "The ledger stays."
        )
        reset = self.confirmed(factory, lost, self._machine.factory_reset)
        dates = _("For scores, audits and the deal of the day.")
        opens = _("It opens this menu without the service button.")
        pin = Field(
            "pin", _("Service PIN"), change, partial(ask_for_new_pin, self.ui, self._pin.set), opens
        )
        return [
            Field("calendar", _("Date and time"), change, self._ask_for_date, dates),
            self.with_source(pin, self._pin.source),
            Field("factory", factory, erase, reset, _("It asks first.")),
            Field(
                "scores",
                _("Scores"),
                erase,
                to(Route.DELETE_SCORES),
                _("Delete one score, or all."),
            ),
            Field(
                "statistics",
                _("Statistics"),
                erase,
                to(Route.STATISTICS),
                _("Reset the statistics of all games."),
            ),
        ]

    def _ask_for_date(self) -> None:
        self.navigator.open(CalendarEntry(self.ui, self._calendar.set))

    def _power(self, action: str) -> None:
        """Ask the computer to reboot or power off, and report a fault if it refuses."""
        if cause := computer.power(action):
            self._faults.report(Fault(FaultKind.POWER_REFUSED, cause))

    def actions(self) -> list[Button]:
        _ = self._
        words = _("The game and the credits are kept.")
        ends: list[tuple[str, str, Action]] = [
            ("quit", _("Quit"), self._machine.quit),
            ("restart", _("Restart"), partial(self._power, "reboot")),
            ("shutdown", _("Shut down"), partial(self._power, "poweroff")),
        ]
        return [
            Button(name, label, self.confirmed(label, words, end), words)
            for name, label, end in ends
        ]

    def picture(self) -> Iterator[Sprite]:
        yield from super().picture()
        yield from self._readings()
        yield from self._fault_log()

    def _dated(self, moment: datetime) -> str:
        return f"{short_date(moment.date(), self._)} {moment:%H:%M}"

    def _readings(self) -> Iterator[Sprite]:
        """Draw the panel of readings, such as the version, the temperature and the free space."""
        _, degrees, free = self._, computer.temperature(), computer.free_bytes(self._machine.folder)
        readings = [
            (_("Version"), version_words(computer.image_version() or __version__)),
            (_("Running for"), duration(self.clock.now - self.clock.started)),
            (_("Date and time"), self._dated(self._calendar.now())),
            (_("Temperature"), NOTHING if degrees is None else f"{degrees:.0f} °C"),
            (_("Free space"), NOTHING if free is None else f"{free // 10**6} MB"),
            (_("Cabinet"), self._machine.id or NOTHING),
        ]
        first = left_of(top_of(inset(_READINGS, MARGIN, GAP), PLATE_HEIGHT), _READING_WIDTH)
        lines = grid_by_columns(first, len(readings), _READING_ROWS, (3 * MARGIN, 0))
        yield panels.sunken(_READINGS, NAVY)
        for (name, value), line in zip(readings, lines, strict=True):
            yield text.label(name, line, SKY, "midleft")
            yield text.label(value, line, WHITE, "midright")

    def _words(self, logged: LoggedFault) -> str:
        """Return the text of a logged fault.

        The log keeps details in English, but those of a fault that still holds can be translated.
        """
        for fault in self._faults.holding:
            if (fault.kind.value, fault.detail) == (logged.text, logged.detail):
                return fault_words(fault, self._)
        return logged_fault_words(logged.text, logged.detail, self._)

    def _fault_log(self) -> Iterator[Sprite]:
        """Draw as many lines of the recent faults as fit."""
        _, width = self._, _FAULT_HEAD.width
        faults = [f"{self._dated(each.time)} • {self._words(each)}" for each in self._faults.log]
        yield panels.sunken(_FAULTS, NAVY)
        yield text.label(
            _("Recent faults") if faults else _("No faults"), _FAULT_HEAD, YELLOW, "midleft"
        )
        wrapped = (line for fault in faults for line in text.wrap(fault, width))
        for words, line in zip(wrapped, _FAULT_LINES, strict=False):
            yield text.label(text.shorten(words, width), line, WHITE, "midleft")
