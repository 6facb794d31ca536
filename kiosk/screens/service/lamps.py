"""The Lamp test page of the service menu."""

from functools import partial

from kiosk.i18n.translator import N_
from kiosk.model.money.audits import Audits
from kiosk.screens.service.page import ServicePage
from kiosk.screens.shared.hardware import HardwareControls
from kiosk.ui.buttons import Button
from kiosk.ui.form import Field, on_or_off
from kiosk.ui.toolkit import Toolkit

_LAMPS = {
    "start": N_("Start"),
    "primary": N_("Select"),
    "secondary": N_("Back"),
    "undo": N_("Undo move"),
    "hint": N_("Hint"),
    "win": N_("Win lamp"),
    "coin": N_("Coins accepted"),
}


class LampTestPage(ServicePage):
    """A page on which each output is switched by hand. All the lamps are on at first."""

    name = "lamps"
    note_width = 0
    lamps: set[str]

    def __init__(self, ui: Toolkit, hardware: HardwareControls, audits: Audits) -> None:
        super().__init__(ui)
        self._hardware, self._audits, self.lamps = hardware, audits, {*_LAMPS}

    def heading(self) -> str:
        return self._("Lamp test")

    def caption(self) -> str:
        if not self._hardware.outputs.configured:
            return self._("The operator's file names no lamps.")
        return self._("What is on here should be lit on the cabinet.")

    def fields(self) -> list[Field]:
        _ = self._
        lamps = [
            Field(name, _(label), on_or_off(name in self.lamps, _), partial(self._flip, name), "")
            for name, label in _LAMPS.items()
        ]
        words = _("One step. The audits count it apart from the coins.")
        return [*lamps, Field("meter", _("Coin counter"), _("Step"), self._step, words)]

    def _flip(self, name: str) -> None:
        self.lamps = self.lamps ^ {name}

    def _step(self) -> None:
        """Advance the coin counter by one, and record that in the audits as a test."""
        if self._hardware.outputs.configured:
            self._audits.count_counter_test()
            self._hardware.outputs.count_coin()

    def _flip_all(self) -> None:
        """Switch all the lamps off if any is on, and otherwise switch them all on."""
        self.lamps = set() if self.lamps else {*_LAMPS}

    def actions(self) -> list[Button]:
        return [
            Button("all", self._("All off") if self.lamps else self._("All on"), self._flip_all)
        ]
