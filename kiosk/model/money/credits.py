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
from kiosk.model.money.ledger import Ledger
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
        ledger: Ledger,
        operator: OperatorSettings,
        calendar: Calendar,
        clock: MonotonicClock,
        events: EventBus,
    ) -> None:
        self._store, self._ledger, self._operator, self._events = store, ledger, operator, events
        self._calendar, self._clock, self.balance = calendar, clock, ledger.credits
        self.reload()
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
    def _left_over(self) -> int:
        """The money in the purse that has bought nothing yet."""
        till = self._ledger.till
        return credits_for(till.purse, till.purse_tiers if till.purse_credits else {})[1]

    @property
    def short_of(self) -> int:
        """The money still needed to complete a credit that is partly paid, or 0 if none is."""
        tiers, left = self._coins.tiers, self._left_over
        return max(min(tiers) - left, 0) if tiers and left else 0

    @property
    def valueless_switches(self) -> list[str]:
        """The switches that have had a coin since the last collection, and still have no value."""
        return [each for each in self._ledger.till.valueless if not self._coins.has_value(each)]

    @property
    def holds_money(self) -> bool:
        """Whether there is a credit on the machine, or money towards one."""
        return bool(self.balance or self.short_of)

    def count_pulse(self, switch: CoinSwitch = "coin") -> None:
        """Count one closure of a coin switch.

        This does not wait for the disk, or the next pulse of a train might be missed.
        """
        coins = self._coins
        paid_alike = (switch in coins.cashless) == ("coin" in coins.cashless)
        with self._store.transaction(wait=False):
            if switch == "coin" or (paid_alike and not coins.counts_money):
                self._ledger.change_till(pulses=self._ledger.till.pulses + 1)
                whole = max(coins.trains, default=coins.pulses)
                taken = self._end_train() if self._ledger.till.pulses >= whole else []
            else:
                taken = self._take(switch, pulses=1)
        self._await_pulses()
        self._announce(taken)

    def _end_train(self) -> list[CoinTaken]:
        """Turn the pulses so far into coins, drop any left over, and return those coins."""
        coins, pulses = self._coins, self._ledger.till.pulses
        self._ledger.change_till(pulses=0)
        if coins.trains:
            values, left = coins_in(pulses, coins.trains)
            self._ledger.count(pulses_expired=left)
            return [self._book("coin", value) for value in values]
        if pulses >= coins.pulses:
            return self._take("coin", pulses)
        self._ledger.count(pulses_expired=pulses)
        return []

    def _take(self, switch: CoinSwitch, pulses: int) -> list[CoinTaken]:
        """Book one coin at its switch's value, and return it in a list.

        If other switches have values and this one has none, its pulses are counted as expired, and
        the list is empty.
        """
        coins = self._coins
        if switch in coins.values or not coins.counts_money:
            return [self._book(switch, coins.values.get(switch, 0))]
        self._ledger.count(pulses_expired=pulses)
        self._ledger.change_till(valueless=sorted({*self._ledger.till.valueless, switch}))
        return []

    def _book(self, switch: CoinSwitch, value: int) -> CoinTaken:
        """Book one payment and the credits that it buys. One with no `value` buys one credit."""
        cashless = switch in self._coins.cashless
        kind = "cashless" if cashless else "coins"
        meters = {kind: 1, "money": value, "money_cashless": value * cashless}
        meters[f"{kind}/{value}"] = int(value > 0)
        if self._operator.charges and not self._operator.lost_values:
            meters["credits_bought"] = self._buy(value) if value else 1
        self._ledger.count(**meters)
        return CoinTaken(cashless)

    def _buy(self, value: int) -> int:
        """Add a coin's value to the purse, and return how many more credits that buys.

        Coins add up towards the higher tiers, until a credit is spent or the tiers are changed.
        """
        tiers = self._coins.tiers
        if self._ledger.till.purse_tiers != tiers:
            self._close_purse()
        till = self._ledger.till
        worth = max(credits_for(till.purse + value, tiers)[0], till.purse_credits)
        self._ledger.change_till(purse=till.purse + value, purse_credits=worth, purse_tiers=tiers)
        return worth - till.purse_credits

    def _close_purse(self) -> None:
        """Leave in the purse only the money that has bought nothing."""
        self._ledger.change_till(purse=self._left_over, purse_credits=0)

    def _announce(self, taken: list[CoinTaken]) -> None:
        for coin in taken:
            self._events.announce(coin)

    def _await_pulses(self) -> None:
        """Start the timeout after which an unfinished train of pulses is ended."""
        timeout = _TRAIN_GAP if self._coins.trains else self._coins.pulse_timeout
        self._expiry = self._clock() + timeout if timeout and self._ledger.till.pulses else inf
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
        self._ledger.count(service_credits=1)

    def can_afford(self, credits: int) -> bool:
        """Return whether there are so many credits to spend.

        A credit counts once it is shown, and no longer once it is spent.
        """
        return not credits or min(self.balance, self._ledger.credits) >= credits

    @contextmanager
    def sale(self, credits: int, game: str) -> Iterator[None]:
        """Spend credits on a game, in one transaction with whatever is stored within."""
        with self._store.transaction():
            self._ledger.count(credits_used=credits, **{f"credits/{game}": credits})
            if credits:
                self._close_purse()
            yield
        if credits:
            self._store.flush()

    def reload(self) -> None:
        """Take up the currency in force, and show no more credits than the ledger has."""
        coins, till = self._coins, self._ledger.till
        if coins.counts_money and coins.currency.upper() != till.currency:
            self._ledger.change_till(currency=coins.currency.upper(), purse=0, purse_credits=0)
        self.balance = min(self.balance, self._ledger.credits)

    @property
    def _pending(self) -> bool:
        """Whether the balance has yet to follow the meters."""
        return self.balance != self._ledger.credits

    @property
    def due(self) -> float:
        """The time at which to look whether the meters are saved, or else to end a pulse train."""
        return self._clock() + _DISK_POLL if self._pending else self._expiry

    def tick(self) -> None:
        """End a timed-out pulse train, and let the balance follow the meters once those settle."""
        if self._clock() >= self._expiry:
            self._expire_pulses()
        if self._pending and self._store.settled:
            before, self.balance = self.balance, self._ledger.credits
            if self.balance > before:
                self._events.announce(CreditsAdded(self.balance))
