"""What a player is told about paying. A coin is asked for only when it would count."""

from kiosk.i18n.money import money
from kiosk.model.machine.faults import FaultKind, Faults
from kiosk.model.money.credits import Credits
from kiosk.model.operator.settings import OperatorSettings
from kiosk.screens.shared.hardware import HardwareControls
from kiosk.screens.shared.wording import credit_count
from kiosk.ui.toolkit import Toolkit

_MOST_TIERS = 3  # how many price tiers are shown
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
    ) -> None:
        self._, self._clock = ui.translator, ui.clock
        self._operator, self._credits, self._faults = operator, credits, faults
        self._hardware = hardware

    def _obstacle(self) -> str:
        """Return why a coin would buy nothing now, or "" if it would count."""
        if self._operator.out_of_order:
            return self._("Out of order")
        if self._faults.holds(FaultKind.COIN_STUCK):
            return self._("The coin switch is stuck")
        if self._hardware.counts_coins:
            return ""
        waking = self._clock.now < self._clock.started + _WAKING
        return self._("One moment") if waking else self._("No coin switch is connected")

    @property
    def welcomes_coins(self) -> bool:
        """Whether games cost credits and a coin would count now."""
        return bool(self._credits.price) and not self._obstacle()

    def _money(self, amount: int) -> str:
        return money(amount, self._operator.config.coins.currency, self._)

    def request(self) -> str:
        """Return the request for a coin, or for the rest if part of a credit has been paid."""
        if short := self._credits.short_of:
            return self._("Insert {} more").format(self._money(short))
        return self._("Insert coin")

    def invitation(self) -> str:
        """Return what a passer-by should do: insert a coin, or else work the controls.

        If the cabinet cannot take the coin, the text says why instead.
        """
        otherwise = (
            self._("Touch the screen") if self._hardware.has_touch else self._("Press any button")
        )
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
        """Return the price list as one line, in games if every tier buys a whole number of them."""
        _, price = self._, self._credits.price
        if self._operator.out_of_order:
            return self._obstacle()
        if not price:
            return _("Free play")
        tiers, parts = sorted(self._operator.config.coins.tiers.items()), []
        in_games = tiers and not any(credits % price for _cost, credits in tiers)
        if not in_games:
            parts.append(_.ngettext("{} credit a game", "{} credits a game", price).format(price))
        for cost, credits in tiers[:_MOST_TIERS]:
            count = credits // price if in_games else credits
            games = _.ngettext("{} game {}", "{} games {}", count)
            words = games if in_games else _.ngettext("{} credit {}", "{} credits {}", count)
            parts.append(words.format(count, self._money(cost)))
        return " • ".join(parts)

    def demand(self, credits: int) -> str:
        """Return the message for a player who has asked for a game, and lacks the credits."""
        if self.welcomes_coins and self._operator.config.coins.tiers:
            return f"{self.request()} • {self.price_words()}"
        return self._obstacle() or self._("Insert coin. Credits needed: {}").format(credits)
