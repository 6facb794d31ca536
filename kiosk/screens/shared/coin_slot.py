"""What a player is told about paying. A coin is asked for only when it would count."""

from math import inf

from kiosk.i18n.money import money
from kiosk.model.machine.faults import FaultKind, Faults
from kiosk.model.machine.opening_hours import OpeningHours
from kiosk.model.money.credits import Credits
from kiosk.model.operator.settings import OperatorSettings
from kiosk.screens.shared.hardware import HardwareControls
from kiosk.screens.shared.money_words import price_words
from kiosk.screens.shared.wording import credit_count
from kiosk.ui.toolkit import Toolkit

_WAKING = 15  # seconds after start-up in which a coin switch may still be detected


class CoinSlot:
    """The source of the messages about prices and the state of the coin slot."""

    def __init__(
        self,
        ui: Toolkit,
        operator: OperatorSettings,
        credits: Credits,
        faults: Faults,
        hardware: HardwareControls,
        hours: OpeningHours,
    ) -> None:
        self._hours = hours
        self._, self._clock = ui.translator, ui.clock
        self._operator, self._credits, self._faults = operator, credits, faults
        self._hardware = hardware

    def _obstacle(self) -> str:
        """Return why a coin would buy nothing now, or "" if it would count."""
        if self._operator.out_of_order or self._faults.nothing_is_saved:
            return self._("Out of order")
        if self._hours.closed:
            return self._("Closed")
        if self._faults.holds(FaultKind.COIN_STUCK):
            return self._("The coin switch is stuck")
        if self._hardware.counts_coins:
            return ""
        return self._("No coin switch is connected") if self.lacks_switch else self._("One moment")

    @property
    def lacks_switch(self) -> bool:
        """Whether games have a price, and no coin switch has been found in a reasonable time."""
        waking = self._clock.now < self._clock.started + _WAKING
        return self._operator.charges and not (waking or self._hardware.counts_coins)

    @property
    def due(self) -> float:
        """The time at which a coin switch that has not been found is given up."""
        end = self._clock.started + _WAKING
        return end if self._operator.charges and self._clock.now < end else inf

    @property
    def welcomes_coins(self) -> bool:
        """Whether games cost credits and a coin would count now."""
        return bool(self._credits.price) and not self._obstacle()

    @property
    def needs_coin(self) -> bool:
        """Whether a new game must wait for a coin, which would count."""
        return self.welcomes_coins and self._credits.balance < self._credits.price

    def credit_words(self) -> str:
        return credit_count(self._credits.balance, self._) if self._credits.price else ""

    def _money(self, amount: int) -> str:
        return money(amount, self._operator.config.coins.currency, self._)

    def request(self) -> str:
        """Return the request for a coin, or for the rest if part of a credit has been paid."""
        if short := self._credits.short_of:
            return self._("Insert {} more").format(self._money(short))
        coins = self._operator.config.coins
        if not coins.cashless:
            return self._("Insert coin")
        valued = {*coins.values, *["coin"] * bool(coins.trains)}
        only_cards = valued and valued.issubset(coins.cashless)
        return self._("Tap to pay") if only_cards else self._("Tap or insert coin")

    def invitation(self) -> str:
        """Return what a passer-by should do: insert a coin, or else work the controls.

        If the cabinet cannot take the coin, the text says why instead.
        """
        otherwise = (
            self._("Touch the screen") if self._hardware.has_touch else self._("Press any button")
        )
        if self._hardware.is_deaf:
            waking = self._clock.now < self._clock.started + _WAKING
            otherwise = self._("One moment") if waking else self._("Plug in a mouse or a stick")
        balance, price = self._credits.balance, self._credits.price
        if self._operator.out_of_order or self._faults.holds(FaultKind.COIN_STUCK):
            return self._obstacle()
        words = (self._obstacle() or self.request()) if balance < price else otherwise
        return f"{words} • {credit_count(balance, self._)}" if price and balance else words

    @property
    def shows_price(self) -> bool:
        """Whether to show the price. At home, "Free play" would be no news."""
        return self._operator.charges or self._operator.config.cabinet.public

    def price_words(self) -> str:
        """Return the price list that holds at this moment, as one line."""
        if self._operator.out_of_order:
            return self._obstacle()
        return price_words(self._credits.terms, self._)

    def demand(self, credits: int) -> str:
        """Return the message for a player who has asked for a game, and lacks the credits."""
        coins = self._operator.config.coins
        if self.welcomes_coins and (coins.tiers or coins.cashless):
            return f"{self.request()} • {self.price_words()}"
        return self._obstacle() or self._("Insert coin. Credits needed: {}").format(credits)
