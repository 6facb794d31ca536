"""Counting coins, turning them into credits, and spending those on games.

Some coin acceptors signal a coin as a train of pulses, whose length tells its value.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from math import inf

from msgspec.structs import replace

from hw.settings import CoinSwitch
from kiosk.model.events import CoinTaken, CreditsAdded, EventBus
from kiosk.model.machine.calendar import Calendar
from kiosk.model.machine.clock import MonotonicClock
from kiosk.model.money.audits import Audits
from kiosk.model.money.tariff import coins_in, credits_for
from kiosk.model.operator.settings import OperatorSettings
from kiosk.settings.hours import within
from kiosk.settings.operator import CoinSettings
from kiosk.storage.store import Store

_DISK_POLL, _GRACE = 0.005, 0.5  # seconds
_TRAIN_GAP, _TRAIN_GRACE = 0.3, 0.1  # a slow acceptor's pulses are 0.2 s apart


class Credits:
    """The credits on the machine. They follow from the meters, so the two cannot disagree.

    A credit is in `balance`, to be seen and spent, only once it is on the disk.
    """

    def __init__(
        self,
        store: Store,
        audits: Audits,
        operator: OperatorSettings,
        calendar: Calendar,
        clock: MonotonicClock,
        events: EventBus,
    ) -> None:
        self._store, self._audits, self._operator, self._events = store, audits, operator, events
        self._calendar, self._clock, self.balance = calendar, clock, audits.record.credits
        self._await_pulses()

    @property
    def _coins(self) -> CoinSettings:
        return self._operator.config.coins

    @property
    def terms(self) -> CoinSettings:
        """The coin settings in force at this moment, with a price of 0 during free hours.

        A cabinet that does not know the time has no free hours.
        """
        coins, calendar = self._coins, self._calendar
        free = any(within(hours, calendar.now()) for hours in coins.free_hours) and calendar.known
        return replace(coins, per_game=0) if free else coins

    @property
    def price(self) -> int:
        """The price of one game now, in credits. 0 is free play."""
        return self.terms.per_game

    @property
    def short_of(self) -> int:
        """The money still needed to complete a credit that is partly paid, or 0 if none is."""
        tiers = self._coins.tiers
        left = credits_for(self._audits.record.purse, tiers)[1]
        return min(tiers) - left if tiers and left else 0

    @property
    def holds_money(self) -> bool:
        """Whether there is a credit on the machine, or money towards one."""
        return bool(self.balance or self.short_of)

    def count_pulse(self, switch: CoinSwitch = "coin") -> None:
        """Count one closure of a coin switch.

        This does not wait for the disk, or the next pulse of a train might be missed.
        """
        coins = self._coins
        with self._store.transaction(wait=False):
            if switch == "coin" or not coins.counts_money:
                self._audits.change(pulses=self._audits.record.pulses + 1)
                whole = max(coins.trains, default=coins.pulses)
                taken = self._end_train() if self._audits.record.pulses >= whole else []
            else:
                taken = self._take(coins.values.get(switch), pulses=1)
        self._await_pulses()
        self._announce(taken)

    def _end_train(self) -> list[int]:
        """Turn the pulses so far into coins, drop any left over, and return the coins' values."""
        coins, pulses = self._coins, self._audits.record.pulses
        self._audits.change(pulses=0)
        if coins.trains:
            values, left = coins_in(pulses, coins.trains)
            self._audits.count(pulses_expired=left)
            return [taken for value in values for taken in self._take(value, 0)]
        value = coins.values.get("coin") if coins.counts_money else 0
        return self._take(value if pulses >= coins.pulses else None, pulses)

    def _take(self, value: int | None, pulses: int) -> list[int]:
        """Count one coin and any credits that it buys, and return its value in a list.

        A `value` of 0 means that coins have no values, and each is worth one credit. None means
        that there is no such coin: its `pulses` are counted as expired, and the list is empty.
        """
        if value is None:
            self._audits.count(pulses_expired=pulses)
            return []
        self._audits.count(coins=1)
        if value:
            self._audits.change(currency=self._coins.currency.upper())
            self._audits.count(money=value, **{f"coins/{value}": 1})
        if self._operator.charges:
            self._audits.count(credits_bought=self._buy(value) if value else 1)
        return [value]

    def _buy(self, value: int) -> int:
        """Add a coin's value to the purse, and return how many more credits that buys.

        Coins add up towards the higher tiers, until a credit is spent.
        """
        record = self._audits.record
        worth = max(credits_for(record.purse + value, self._coins.tiers)[0], record.purse_credits)
        self._audits.change(purse=record.purse + value, purse_credits=worth)
        return worth - record.purse_credits

    def _announce(self, values: list[int]) -> None:
        for value in values:
            self._events.announce(CoinTaken(value))

    def _await_pulses(self) -> None:
        """Start the timeout after which an unfinished train of pulses is ended."""
        timeout = _TRAIN_GAP if self._coins.trains else self._coins.pulse_timeout
        self._expiry = self._clock() + timeout if timeout and self._audits.record.pulses else inf
        self._in_grace = False

    def _expire_pulses(self) -> None:
        """End a train of pulses that has timed out, after one short period of grace.

        The grace is given because the rest of the train may be queued behind a stall.
        """
        if not self._in_grace:
            grace = _TRAIN_GRACE if self._coins.trains else _GRACE
            self._expiry, self._in_grace = self._clock() + grace, True
            return
        with self._store.transaction(wait=False):
            taken = self._end_train()
        self._await_pulses()
        self._announce(taken)

    def give_service_credit(self) -> None:
        self._audits.count(service_credits=1)

    def can_afford(self, credits: int) -> bool:
        """Return whether there are so many credits to spend.

        A credit counts once it is shown, and no longer once it is spent.
        """
        return not credits or min(self.balance, self._audits.record.credits) >= credits

    @contextmanager
    def sale(self, credits: int, game: str) -> Iterator[None]:
        """Spend credits on a game, in one transaction with whatever is stored within."""
        with self._store.transaction():
            self._audits.count(credits_used=credits, **{f"credits/{game}": credits})
            if credits and self._audits.record.purse_credits:
                left = credits_for(self._audits.record.purse, self._coins.tiers)[1]
                self._audits.change(purse=left if self._coins.tiers else 0, purse_credits=0)
            yield
        if credits:
            self._store.flush()

    def reload(self) -> None:
        """Show no more credits than the meters have, after those have been put back or erased."""
        self.balance = min(self.balance, self._audits.record.credits)

    @property
    def _pending(self) -> bool:
        """Whether the balance has yet to follow the meters."""
        return self.balance != self._audits.record.credits

    @property
    def due(self) -> float:
        """The time at which to look whether the meters are saved, or else to end a pulse train."""
        return self._clock() + _DISK_POLL if self._pending else self._expiry

    def tick(self) -> None:
        """End a timed-out pulse train, and let the balance follow the meters once those settle."""
        if self._clock() >= self._expiry:
            self._expire_pulses()
        if self._pending and self._store.settled:
            before, self.balance = self.balance, self._audits.record.credits
            if self.balance > before:
                self._events.announce(CreditsAdded(self.balance))
