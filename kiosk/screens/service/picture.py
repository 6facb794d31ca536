"""The Screen and sound page of the service menu."""

from math import ceil, inf
from typing import Any

from msgspec.structs import replace

from hw.declaration import Setting
from kiosk.model.operator.settings import OperatorSettings
from kiosk.screens.routes import Route
from kiosk.screens.service.page import SettingsPage
from kiosk.screens.shared.hardware import HardwareControls
from kiosk.settings.player import PlayerSettings
from kiosk.ui import sounds
from kiosk.ui.buttons import Button
from kiosk.ui.form import Field, stepping_field
from kiosk.ui.toolkit import Toolkit

_TRIAL, _COUNTDOWN_STEP = 15, 0.25  # seconds


class PicturePage(SettingsPage):
    """A page for scaling, rotation, margin and sound.

    A change to the picture is on trial, and is undone unless it is kept in time.
    """

    name = "picture"
    groups = "picture", "sound"
    columns = 1
    value_width = 160

    def __init__(self, ui: Toolkit, operator: OperatorSettings, hardware: HardwareControls) -> None:
        super().__init__(ui, operator)
        self._hardware = hardware
        self._trial: dict[str, Any] = {}
        self._until = inf

    def heading(self) -> str:
        return self._("Screen and sound")

    def announcement(self) -> str:
        words = self._("Choose Keep, or the picture goes back in {} s.")
        return words.format(ceil(self._until - self.clock.now)) if self._trial else ""

    def fields(self) -> list[Field]:
        _, show = self._, self.navigator.opener(Route.PATTERN)
        pattern = Field(
            "pattern",
            _("Test pattern"),
            _("Show"),
            show,
            _("It fills the screen, until you leave it."),
        )
        test = Field("sound-test", _("Sound test"), _("Play tune"), self._test_sound, "")
        return [pattern, *super().fields(), test]

    def caption(self) -> str:
        card = self._hardware.speaker.card_name
        return self._("Sound goes to: {}").format(card) if card else ""

    def _test_sound(self) -> None:
        """Play a tune at the loudest that a player can set, whatever Setup says now."""
        self.sounds.play(sounds.READY, PlayerSettings(volume=9))

    def field(self, table: str, setting: Setting) -> Field:
        """Return a setting's field. A display setting's field starts a trial and stores nothing."""
        if table != "display":
            return super().field(table, setting)
        value = getattr(replace(self.operator.config.display, **self._trial), setting.key)
        return stepping_field(setting, value, lambda **new: self._try(self._trial | new), self._)

    def change(self, table: str, **values: Any) -> None:
        """Store the new values, and play a tune so that the operator hears the effect."""
        super().change(table, **values)
        self.sounds.play(sounds.READY)

    def _try(self, trial: dict[str, Any]) -> None:
        """Apply display settings on trial, and restart the countdown. An empty `trial` ends it."""
        self._trial, self._until = trial, self.clock.now + _TRIAL if trial else inf
        self._hardware.monitor.adjust(replace(self.operator.config.display, **trial))

    def _keep(self) -> None:
        """Store the display settings that are on trial."""
        self.operator.set("display", **self._trial)
        self._try({})

    def use_file(self) -> None:
        super().use_file()
        self._try({})

    def actions(self) -> list[Button]:
        trying = bool(self._trial)
        keep = Button("keep", self._("Keep"), self._keep if trying else None, lit=trying)
        return [keep, *super().actions()]

    @property
    def due(self) -> float:
        return self.clock.now + _COUNTDOWN_STEP if self._trial else self.clock.now + 1

    def tick(self) -> None:
        if self.clock.now >= self._until:
            self._try({})

    def covered(self) -> None:
        if self._trial:
            self._try({})
