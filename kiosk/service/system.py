"""System: readings, faults, the calendar, the PIN, and all that erases or switches off."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING

from pygame import Rect

from kiosk import __version__
from kiosk.arcade.door import PinEntry
from kiosk.arcade.operator import Source
from kiosk.ega import panels, text
from kiosk.ega.canvas import Sprite
from kiosk.ega.palette import NAVY, SKY, WHITE, YELLOW
from kiosk.faults import log_of
from kiosk.language import N_, Message, _
from kiosk.operator_config import PIN_LENGTH
from kiosk.screens.base import Action, Button
from kiosk.screens.form import PAGE, Field
from kiosk.screens.scores import Scores
from kiosk.screens.statistics import Statistics
from kiosk.screens.typing import NumberEntry
from kiosk.service import machine
from kiosk.service.page import ServicePage
from kiosk.storage.documents import SCORES, Score, shelf
from kiosk.wording import duration, short_date

if TYPE_CHECKING:
    from kiosk.app import App

_READINGS = Rect(PAGE.x, PAGE.y + 88, PAGE.width, 56)
_FAULTS = Rect(PAGE.x, _READINGS.bottom + 4, PAGE.width, PAGE.bottom - _READINGS.bottom - 4)
_FAULT_LINES = 7


def _dated(moment: datetime) -> str:
    return f"{short_date(moment.date())} {moment:%H:%M}"


class ScoreRemover(Scores):
    """A click strikes out one row, and Accept deletes what is struck out."""

    topic = "service"

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._gone: list[Score] = []

    @property
    def rows(self) -> list[Score]:
        return [row for row in super().rows if not any(row is each for each in self._gone)]

    def heading(self) -> str:
        return _("Delete scores")

    def announcement(self) -> str:
        return _("Click a row to delete it. Nothing is deleted before Accept.")

    def row_button(self, row: Score) -> Button:
        return Button("", "", partial(self._gone.append, row))

    def extra_buttons(self) -> list[Button]:
        everything = partial(self.struck.update, shelf(self.app.store.documents, SCORES))
        return [
            super().extra_buttons()[0],
            Button("all", _("Delete all"), everything, _("Empty every table of every game.")),
            Button("cancel", _("Cancel"), self.app.close, _("Nothing changes.")),
        ]

    def accept(self) -> None:
        store = self.app.store
        with store.together():
            for gone in self._gone:
                kept = [row for row in store.documents[gone.key] if row is not gone]
                store.put({gone.key: kept or None})
            super().accept()


class CalendarEntry(NumberEntry):
    name = "calendar"

    def __init__(self, app: "App") -> None:
        super().__init__(app, _("Year, month, day, hour, minute"), "", 12, self._set)

    def shown_entry(self) -> str:
        digits = iter(self.entry)
        return "".join(next(digits, c) if c.isalpha() else c for c in _("YYYY-MM-DD hh:mm"))

    def _moment(self) -> datetime | None:
        with suppress(ValueError):
            moment = datetime.fromisoformat(self.shown_entry())
            return moment if 2000 <= moment.year < 2200 else None
        return None

    def complete(self) -> bool:
        return self._moment() is not None

    def _set(self, digits: str) -> None:
        if moment := self._moment():
            self.app.operator.set_now(moment)


class System(ServicePage):
    name = "system"

    def heading(self) -> str:
        return _("System")

    @property
    def due(self) -> float:
        return self.app.now + 1

    def fields(self) -> list[Field]:
        app = self.app
        pin = PinEntry(app, _("New PIN: 4 to 8 digits"), "", PIN_LENGTH[1], self._confirm_pin)
        reset = _(
            "Erase all scores, statistics, audits, credits and settings, and the PIN set here."
        )
        return [
            Field(
                "calendar",
                _("Date and time"),
                _("Change"),
                app.opener(CalendarEntry),
                _("For scores, audits and the deal of the day."),
            ),
            Field(
                "pin",
                _("Service PIN"),
                _("Change"),
                partial(app.open, pin),
                _("It opens this menu without the service button."),
            ),
            Field(
                "factory",
                _("Factory reset"),
                _("Erase"),
                self.sure(_("Factory reset"), reset, app.factory_reset),
                _("It asks first."),
            ),
            Field(
                "scores",
                _("Scores"),
                _("Erase"),
                app.opener(ScoreRemover),
                _("Delete one score, or all."),
            ),
            Field(
                "statistics",
                _("Statistics"),
                _("Erase"),
                app.opener(Statistics),
                _("Reset the statistics of all games."),
            ),
        ]

    def source(self, field: Field) -> Source | None:
        return self.app.operator.pin_source if field.id == "pin" else None

    def _confirm_pin(self, pin: str) -> None:
        def compare(again: str) -> None:
            if again == pin:
                self.app.operator.set_pin(pin)
            self.app.notify(
                N_("The PIN is changed.")
                if again == pin
                else N_("The two differ. The PIN stays as it was.")
            )

        self.app.open(PinEntry(self.app, _("The new PIN again"), "", PIN_LENGTH[1], compare))

    def _power(self, action: str) -> None:
        if cause := machine.power(action):
            self.app.faults.report(Message(N_("The system refused: {}"), cause))

    def bar(self) -> list[Button]:
        def asking(name: str, label: str, action: Action) -> Button:
            words = _("The game and the credits are kept.")
            return Button(name, label, self.sure(label, words, action), words)

        return [
            asking("quit", _("Quit"), self.app.quit),
            asking("restart", _("Restart"), partial(self._power, "reboot")),
            asking("shutdown", _("Shut down"), partial(self._power, "poweroff")),
        ]

    def picture(self) -> Iterator[Sprite]:
        yield from super().picture()
        app = self.app
        readings = [
            (_("Version"), __version__),
            (_("Running for"), duration(app.now - app.started)),
            (_("Date and time"), _dated(app.operator.now())),
            (_("Temperature"), machine.temperature()),
            (_("Free space"), machine.free_space(app.store.folder)),
        ]
        yield panels.sunken(_READINGS, NAVY)
        for index, (name, value) in enumerate(readings):
            column, row = divmod(index, 3)
            line = Rect(_READINGS.x + 8 + column * 316, _READINGS.y + 4 + row * 16, 292, 16)
            yield text.label(name, line, SKY, "midleft")
            yield text.label(value, line, WHITE, "midright")
        yield from self._faults()

    def _faults(self) -> Iterator[Sprite]:
        yield panels.sunken(_FAULTS, NAVY)
        line = Rect(_FAULTS.x + 8, _FAULTS.y + 3, _FAULTS.width - 16, 15)
        faults = [
            f"{_dated(each.time)} • {Message(each.text, each.detail)}"
            for each in log_of(self.app.store).recent
        ]
        yield text.label(_("Recent faults") if faults else _("No faults"), line, YELLOW, "midleft")
        lines = [each for fault in faults for each in text.wrap(fault, line.width)]
        for row, words in enumerate(lines[:_FAULT_LINES], 1):
            yield text.label(
                text.shorten(words, line.width), line.move(0, 15 * row), WHITE, "midleft"
            )
