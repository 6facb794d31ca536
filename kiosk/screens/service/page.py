"""The base classes of the service menu's pages."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from hw.declaration import Setting, settings_of
from kiosk.i18n.translator import N_
from kiosk.model.operator.settings import OperatorSettings, Source
from kiosk.settings.operator import MENU_TABLES, Config
from kiosk.ui.buttons import Action, Button
from kiosk.ui.dialog import ConfirmDialog
from kiosk.ui.ega import panels
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import GOLD, NAVY, SKY, WHITE
from kiosk.ui.form import Field, Form, stepping_field
from kiosk.ui.measures import STAGE
from kiosk.ui.toolkit import Toolkit

_SOURCES = {
    "menu": (N_("menu"), GOLD),
    "fleet": (N_("fleet"), GOLD),
    "file": (N_("file"), WHITE),
    "default": (N_("default"), SKY),
}


class ServicePage(Form):
    """A page of the service menu: perhaps some fields, and a bar that ends with Back."""

    topic = "service"
    value_width = 100
    note_width = 62
    is_framed = False

    def ground(self) -> Sprite:
        return panels.block(STAGE, NAVY)

    def fields(self) -> list[Field]:
        return []

    def actions(self) -> list[Button]:
        """Return the buttons that stand before Back in the bar."""
        return []

    def bar(self) -> list[Button]:
        back = Button("accept", self._("Back"), self.back, self._("Close this page."))
        return [*self.actions(), back]

    def with_source(self, field: Field, source: Source) -> Field:
        """Return the field with a note beside it that says where its value comes from."""
        words, colour = _SOURCES[source]
        return replace(field, note=self._(words), note_colour=colour)

    def confirmed(self, heading: str, words: str, action: Action) -> Action:
        """Return an action that asks for confirmation in a dialog, and then runs `action`."""
        return lambda: self.navigator.open(ConfirmDialog(self.ui, heading, words, action))


class SettingsPage(ServicePage):
    """A page with the operator's settings of some `groups`, built from their declarations."""

    groups: tuple[str, ...]

    def __init__(self, ui: Toolkit, operator: OperatorSettings) -> None:
        super().__init__(ui)
        self.operator = operator

    def _settings(self) -> Iterator[tuple[str, Setting]]:
        """Yield each of this page's settings, after the name of the table that holds it."""
        for group in self.groups:
            for table in MENU_TABLES:
                declared = settings_of(settings_of(Config)[table].type).values()
                yield from ((table, each) for each in declared if each.words.group == group)

    def field(self, table: str, setting: Setting) -> Field:
        """Return the field for one setting, which steps through the setting's values.

        A page overrides this for settings that are edited in another way.
        """
        value = getattr(getattr(self.operator.config, table), setting.key)
        return stepping_field(setting, value, partial(self.change, table), self._)

    def fields(self) -> list[Field]:
        return [
            self.with_source(self.field(table, each), self.operator.source(f"{table}.{each.key}"))
            for table, each in self._settings()
        ]

    def change(self, table: str, **values: Any) -> None:
        """Store new values for settings in one table of the operator's configuration."""
        self.operator.set(table, **values)

    @property
    def _paths(self) -> list[str]:
        """The paths of this page's settings, each as "table.key"."""
        return [f"{table}.{setting.key}" for table, setting in self._settings()]

    def use_file(self) -> None:
        """Forget what the menu or the fleet has set on this page, so that the file applies."""
        self.operator.unset(self._paths)

    def actions(self) -> list[Button]:
        label = self._("Use the file")
        words = self._("Forget what was set on this page, and follow the operator's file.")
        overridden = {"menu", "fleet"} & {*map(self.operator.source, self._paths)}
        forget = self.confirmed(label, words, self.use_file) if overridden else None
        return [Button("file", label, forget, words)]
