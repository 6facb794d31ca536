"""What a player is told about paying. A coin is asked for only when it would count."""

from kiosk.model.credits import Credits
from kiosk.model.faults import FaultKind, Faults
from kiosk.model.operator import OperatorSettings
from kiosk.screens.hardware import HardwareControls
from kiosk.screens.wording import credit_count
from kiosk.ui.toolkit import Toolkit

_WAKING = 15  # seconds from the start, in which a coin switch may yet turn up


class CoinSlot:
    """Words for the state of the coin slot."""

    def __init__(
        self,
        ui: Toolkit,
        operator: OperatorSettings,
        credits: Credits,
        faults: Faults,
        hardware: HardwareControls,
    ) -> None:
        self._, self._clock = ui.translator, ui.clock
        self._operator, self._credits, self._faults = operator, credits, faults
        self._hardware = hardware

    def _obstacle(self) -> str:
        """Why a coin would buy nothing now, if it would not."""
        if self._operator.out_of_order:
            return self._("Out of order")
        if self._faults.holds(FaultKind.COIN_STUCK):
            return self._("The coin switch is stuck")
        if self._hardware.counts_coins():
            return ""
        waking = self._clock.now < self._clock.started + _WAKING
        return self._("One moment") if waking else self._("No coin switch is connected")

    def invitation(self) -> str:
        """What a passer-by should do: insert a coin, or else work the controls."""
        otherwise = (
            self._("Touch the screen") if self._hardware.has_touch else self._("Press any button")
        )
        balance, price = self._credits.balance, self._credits.price
        if self._operator.out_of_order or self._faults.holds(FaultKind.COIN_STUCK):
            return self._obstacle()
        words = (self._obstacle() or self._("Insert coin")) if balance < price else otherwise
        return f"{words} • {credit_count(balance, self._)}" if price and balance else words

    def price_words(self) -> str:
        if self._operator.out_of_order:
            return self._obstacle()
        price = self._credits.price
        words = self._.ngettext("{} credit a game", "{} credits a game", price).format(price)
        return words if price else self._("Free play")

    def demand(self, credits: int) -> str:
        """For a player who has asked for a game, and cannot have it yet."""
        return self._obstacle() or self._("Insert coin. Credits needed: {}").format(credits)
