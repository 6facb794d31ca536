"""The way into the service menu without its button: a long press in a corner, and the PIN."""

from math import ceil, inf
from typing import TYPE_CHECKING

from kiosk import sounds
from kiosk.ega.palette import SCREEN
from kiosk.language import N_, _
from kiosk.operator_config import PIN_LENGTH
from kiosk.screens.base import Press, Screen, Target
from kiosk.screens.typing import NumberEntry

if TYPE_CHECKING:
    from kiosk.app import App

_CORNER, _HOLD = 56, 2.5
_STICK_HOLD = 5  # a stick reaches no corner, and a slow hand on its button means no harm


class PinEntry(NumberEntry):
    name = "pin"

    def shown_entry(self) -> str:
        return "•" * len(self.entry) + "_"

    def complete(self) -> bool:
        return len(self.entry) >= PIN_LENGTH[0]


class Unlock(PinEntry):
    def __init__(self, app: "App") -> None:
        super().__init__(app, _("Service PIN"), "", PIN_LENGTH[1], self._try)

    @property
    def _wait(self) -> float:
        return self.app.pin_tried_at + self.app.operator.pin_delay - self.app.now

    def heading(self) -> str:
        return _("Wait {} s").format(ceil(self._wait)) if self._wait > 0 else super().heading()

    def complete(self) -> bool:
        return super().complete() and self._wait <= 0

    @property
    def due(self) -> float:
        return self.app.now + min(self._wait, 0.5) if self._wait > 0 else inf

    def _try(self, pin: str) -> None:
        self.app.pin_tried_at = self.app.now
        if self.app.operator.try_pin(pin):
            self.app.open_service()
        else:
            self.app.sound(sounds.WARNING)
            self.app.notify(N_("That is not the PIN."))
            self.app.open(Unlock(self.app))


class Lobby(Screen):
    """The title and attract mode: any press leads to the main options."""

    has_bar = False
    _pressed_at = inf

    def targets(self) -> list[Target]:
        return [Target("start", SCREEN)]

    def invitation(self, otherwise: str) -> str:
        till = self.app.till
        if self.app.faults.coin_stuck:
            return _("The coin switch is stuck")
        words = _("Insert coin") if till.credits < till.price else otherwise
        return (
            f"{words} • {_('Credits {}').format(till.credits)}"
            if till.price and till.credits
            else words
        )

    @property
    def at_the_door(self) -> bool:
        press = self.app.press
        if not press or self is not self.app.screen or self.app.operator.pin_source == "default":
            return False
        return self.app.pointer.stepped or all(
            min(x, SCREEN.width - x) < _CORNER and min(y, SCREEN.height - y) < _CORNER
            for x, y in (press.origin, press.at)
        )

    def press(self, press: Press) -> None:
        self._pressed_at = self.app.now

    @property
    def due(self) -> float:
        return self._opens_at

    @property
    def _opens_at(self) -> float:
        hold = _STICK_HOLD if self.app.pointer.stepped else _HOLD
        return self._pressed_at + hold if self.at_the_door else inf

    def tick(self) -> None:
        if self.app.now >= self._opens_at:
            self.app.show_menu()
            self.app.open(Unlock(self.app))

    def release(self, press: Press) -> None:
        self.app.show_menu()

    def key(self, name: str) -> None:
        self.app.show_menu()
