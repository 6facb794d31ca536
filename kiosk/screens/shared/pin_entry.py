"""The dialogs that ask for a PIN: the operator's, or a player's."""

from collections.abc import Callable
from math import ceil, inf

from kiosk.settings.operator import LONGEST_PIN, SHORTEST_PIN
from kiosk.ui import sounds
from kiosk.ui.buttons import Action
from kiosk.ui.entry import NumberEntry, SecretEntry
from kiosk.ui.reading import sentences
from kiosk.ui.toolkit import Toolkit

_COUNTDOWN_STEP = 0.5  # seconds


class PinEntry(SecretEntry, NumberEntry):
    """A dialog for typing a PIN, which shows a dot for each digit."""

    name = "pin"

    def __init__(self, ui: Toolkit, heading: str, take: Callable[[str], object]) -> None:
        super().__init__(ui, heading, "", LONGEST_PIN, take)

    def narration(self) -> str:
        return sentences(
            [self.heading(), self._("The keys are in order, in two rows, and are not spoken.")]
        )

    def complete(self) -> bool:
        return len(self.entry) >= SHORTEST_PIN


class PinCheck(PinEntry):
    """A dialog that calls `go_on` for the right PIN, and counts down the wait after a wrong one."""

    def __init__(
        self,
        ui: Toolkit,
        heading: str,
        check: Callable[[str], bool],
        wait: Callable[[], float],
        go_on: Action,
    ) -> None:
        super().__init__(ui, heading, self._try)
        self._check, self._wait, self._go_on = check, wait, go_on

    def heading(self) -> str:
        wait = self._wait()
        return self._("Wait {} s").format(ceil(wait)) if wait else super().heading()

    def complete(self) -> bool:
        return super().complete() and not self._wait()

    @property
    def due(self) -> float:
        return self.clock.now + min(wait, _COUNTDOWN_STEP) if (wait := self._wait()) else inf

    def _try(self, pin: str) -> None:
        """Go on if the PIN is right, and otherwise warn and ask again."""
        if self._check(pin):
            self._go_on()
        else:
            self.sounds.play(sounds.WARNING)
            self.notice.warn(self._("That is not the PIN."))
            self.entry = ""
            self.navigator.open(self)


def ask_for_new_pin(ui: Toolkit, keep: Callable[[str], object]) -> None:
    """Ask for a new PIN twice, and pass it to `keep` if the two entries agree."""
    _ = ui.translator

    def compare(first: str, second: str) -> None:
        if first == second:
            ui.notice.show(_("The new PIN is set."))
            keep(first)
        else:
            ui.notice.warn(_("The two differ. The PIN stays as it was."))

    def ask_again(first: str) -> None:
        ui.navigator.open(PinEntry(ui, _("The new PIN again"), lambda again: compare(first, again)))

    ui.navigator.open(PinEntry(ui, _("New PIN: 4 to 8 digits"), ask_again))
