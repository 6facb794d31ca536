"""The base class of the title and attract screens, with the hidden way to the service PIN."""

from math import inf

from msgspec import Struct

from kiosk.model.machine.faults import Faults
from kiosk.model.machine.modes import Mode, Modes
from kiosk.model.operator.pin import ServicePin
from kiosk.screens.lobby.title_picture import TitlePicture
from kiosk.screens.routes import Route
from kiosk.screens.shared.coin_slot import CoinSlot
from kiosk.ui.buttons import Target
from kiosk.ui.measures import SCREEN
from kiosk.ui.mouse import Press
from kiosk.ui.screen import Screen
from kiosk.ui.toolkit import Toolkit

_CORNER = 56  # the side of each corner's square, in pixels
_HOLD = 2.5  # seconds for which a corner must be held
# Seconds for which a stick's button must be held. A stick reaches no corner, so its press counts
# anywhere, and must last longer so that a slow hand does not ask for the PIN by accident.
_STICK_HOLD = 5


class Lobby(Struct, frozen=True):
    """What a screen needs in order to wait for a player, or for the operator."""

    modes: Modes
    coin_slot: CoinSlot
    faults: Faults
    pin: ServicePin
    title: TitlePicture


class LobbyScreen(Screen):
    """A screen on which any press leads to the main options.

    A long press in a corner asks for the service PIN.
    """

    has_bar = False

    def __init__(self, ui: Toolkit, lobby: Lobby) -> None:
        super().__init__(ui)
        self.modes, self.faults = lobby.modes, lobby.faults
        self.coin_slot, self._pin = lobby.coin_slot, lobby.pin
        self._pressed_at = inf

    def targets(self) -> list[Target]:
        return [Target("start", SCREEN), *super().targets()]

    @property
    def held_for_pin(self) -> bool:
        """Whether the press under way will ask for the PIN, if it lasts."""
        press = self.mouse.press
        if not press or not self.on_top or self._pin.source == "default":
            return False
        return self.mouse.pointer.stepped or all(
            min(x, SCREEN.width - x) < _CORNER and min(y, SCREEN.height - y) < _CORNER
            for x, y in (press.origin, press.at)
        )

    @property
    def _asks_for_pin_at(self) -> float:
        """The time at which the press under way will ask for the PIN, or infinity."""
        hold = _STICK_HOLD if self.mouse.pointer.stepped else _HOLD
        return self._pressed_at + hold if self.held_for_pin else inf

    @property
    def due(self) -> float:
        return self._asks_for_pin_at

    def tick(self) -> None:
        if self.clock.now >= self._asks_for_pin_at:
            self.ask_for_pin()

    def ask_for_pin(self) -> None:
        self.modes.enter(Mode.MENU)
        self.navigator.open(Route.UNLOCK)

    def press(self, press: Press) -> None:
        self._pressed_at = self.clock.now

    def release(self, press: Press) -> None:
        self.modes.enter(Mode.MENU)

    def takes(self, name: str) -> bool:
        return not self.modes.dark

    def key(self, name: str) -> None:
        self.modes.enter(Mode.MENU)
