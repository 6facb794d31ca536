"""Coins in, credits out."""

from kiosk.model.audits import Audits
from kiosk.model.events import CoinTaken, CreditsAdded, EventBus
from kiosk.model.operator import OperatorSettings
from kiosk.storage.store import Store


class Credits:
    """The credits on the machine. They follow from the meters, so the two cannot disagree.

    A credit is in `balance`, to be seen and spent, only once it is on the disk.
    """

    def __init__(
        self, store: Store, audits: Audits, operator: OperatorSettings, events: EventBus
    ) -> None:
        self._store, self._audits, self._operator, self._events = store, audits, operator, events
        self.balance = audits.record.credits

    @property
    def price(self) -> int:
        """Of one game. 0 is free play."""
        return self._operator.config.coins.per_game

    def count_pulse(self) -> None:
        """Counts one closure of the coin switch.

        It does not wait for the disk, or the next pulse of a train might be missed.
        """
        coins, pulses = divmod(self._audits.record.pulses + 1, self._operator.config.coins.pulses)
        with self._store.transaction(wait=False):
            self._audits.change(pulses=pulses)
            self._audits.count(coins=coins, credits_bought=coins if self.price else 0)
        for _ in range(coins):
            self._events.announce(CoinTaken())

    def give_service_credit(self) -> None:
        self._audits.count(service_credits=1)

    def can_afford(self, credits: int) -> bool:
        return min(self.balance, self._audits.record.credits) >= credits

    def spend(self, credits: int) -> None:
        """Call it in the transaction that stores what is bought."""
        self._audits.count(credits_used=credits)

    @property
    def pending(self) -> bool:
        """Whether the balance has yet to follow the meters."""
        return self.balance != self._audits.record.credits

    def tick(self) -> None:
        if self.pending and self._store.settled:
            before, self.balance = self.balance, self._audits.record.credits
            if self.balance > before:
                self._events.announce(CreditsAdded(self.balance))
