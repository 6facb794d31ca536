"""The dialogs that ask for the service PIN."""

from collections.abc import Callable
from math import ceil, inf

from kiosk.model.mode import Mode
from kiosk.model.modes import Modes
from kiosk.model.pin import ServicePin
from kiosk.screens.routes import Route
from kiosk.settings.operator import LONGEST_PIN, SHORTEST_PIN
from kiosk.ui import sounds
from kiosk.ui.entry import NumberEntry
from kiosk.ui.toolkit import Toolkit

_COUNTDOWN_STEP = 0.5  # seconds


class PinEntry(NumberEntry):
    """Shows a dot for each digit."""

    name = "pin"

    def __init__(self, ui: Toolkit, heading: str, take: Callable[[str], object]) -> None:
        super().__init__(ui, heading, "", LONGEST_PIN, take)

    def shown_entry(self) -> str:
        return "•" * len(self.entry) + "_"

    def complete(self) -> bool:
        return len(self.entry) >= SHORTEST_PIN


class UnlockDialog(PinEntry):
    """Opens the service menu for the right PIN, and counts the wait after a wrong one down."""

    def __init__(self, ui: Toolkit, pin: ServicePin, modes: Modes) -> None:
        _ = ui.translator
        super().__init__(ui, _("Service PIN"), self._try)
        self._pin, self._modes = pin, modes

    def heading(self) -> str:
        wait = self._pin.wait
        return self._("Wait {} s").format(ceil(wait)) if wait else super().heading()

    def complete(self) -> bool:
        return super().complete() and not self._pin.wait

    @property
    def due(self) -> float:
        return self.clock.now + min(self._pin.wait, _COUNTDOWN_STEP) if self._pin.wait else inf

    def _try(self, pin: str) -> None:
        if self._pin.check(pin):
            self._modes.enter(Mode.SERVICE)
        else:
            self.sounds.play(sounds.WARNING)
            self.notice.warn(self._("That is not the PIN."))
            self.navigator.open(Route.UNLOCK)


def ask_for_new_pin(ui: Toolkit, pin: ServicePin) -> None:
    """Twice, and sets it if the two agree."""
    _ = ui.translator

    def compare(first: str, second: str) -> None:
        if first == second:
            pin.set(first)
            ui.notice.show(_("The PIN is changed."))
        else:
            ui.notice.warn(_("The two differ. The PIN stays as it was."))

    def ask_again(first: str) -> None:
        ui.navigator.open(PinEntry(ui, _("The new PIN again"), lambda again: compare(first, again)))

    ui.navigator.open(PinEntry(ui, _("New PIN: 4 to 8 digits"), ask_again))
