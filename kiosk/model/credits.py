"""Coins in, credits out."""

from math import inf

from kiosk.model.audits import Audits
from kiosk.model.clock import MonotonicClock
from kiosk.model.events import CoinTaken, CreditsAdded, EventBus
from kiosk.model.operator import OperatorSettings
from kiosk.storage.store import Store

_DISK_POLL, _GRACE = 0.005, 0.5  # seconds


class Credits:
    """The credits on the machine. They follow from the meters, so the two cannot disagree.

    A credit is in `balance`, to be seen and spent, only once it is on the disk.
    """

    def __init__(
        self,
        store: Store,
        audits: Audits,
        operator: OperatorSettings,
        clock: MonotonicClock,
        events: EventBus,
    ) -> None:
        self._store, self._audits, self._operator, self._events = store, audits, operator, events
        self._clock, self.balance = clock, audits.record.credits
        self._await_pulses()

    @property
    def price(self) -> int:
        """Of one game. 0 is free play."""
        return self._operator.config.coins.per_game

    def count_pulse(self) -> None:
        """Counts one closure of the coin switch.

        It does not wait for the disk, or the next pulse of a train might be missed.
        """
        pulses = self._audits.record.pulses + 1
        coins = int(pulses >= self._operator.config.coins.pulses)
        with self._store.transaction(wait=False):
            self._audits.change(pulses=0 if coins else pulses)
            self._audits.count(coins=coins, credits_bought=coins if self._operator.charges else 0)
        self._await_pulses()
        if coins:
            self._events.announce(CoinTaken())

    def _await_pulses(self) -> None:
        timeout, left_over = self._operator.config.coins.pulse_timeout, self._audits.record.pulses
        self._expiry = self._clock() + timeout if timeout and left_over else inf
        self._in_grace = False

    def _expire_pulses(self) -> None:
        """The rest of the train may be waiting behind a stall, so it gets a moment's grace."""
        if not self._in_grace:
            self._expiry, self._in_grace = self._clock() + _GRACE, True
            return
        with self._store.transaction(wait=False):
            self._audits.count(pulses_expired=self._audits.record.pulses)
            self._audits.change(pulses=0)
        self._await_pulses()

    def give_service_credit(self) -> None:
        self._audits.count(service_credits=1)

    def can_afford(self, credits: int) -> bool:
        """A credit counts once it is shown, and no longer once it is spent."""
        return not credits or min(self.balance, self._audits.record.credits) >= credits

    def spend(self, credits: int) -> None:
        """Call it in the transaction that stores what is bought."""
        self._audits.count(credits_used=credits)

    @property
    def _pending(self) -> bool:
        """Whether the balance has yet to follow the meters."""
        return self.balance != self._audits.record.credits

    @property
    def due(self) -> float:
        return self._clock() + _DISK_POLL if self._pending else self._expiry

    def tick(self) -> None:
        """Drops stale pulses, and lets the balance follow the meters once they are saved."""
        if self._clock() >= self._expiry:
            self._expire_pulses()
        if self._pending and self._store.settled:
            before, self.balance = self.balance, self._audits.record.credits
            if self.balance > before:
                self._events.announce(CreditsAdded(self.balance))
