"""What some of the ledger's meters come to as money. Different units are never added together."""

from collections import Counter
from collections.abc import Iterable

from kiosk.storage.ledger_schema import Meters, Series
from kiosk.storage.readings import added, beyond, of_takings

COINS, TAPS = "coins", "taps"  # the units of payments whose value is not known
Sums = dict[str, int]  # by unit, which is a currency, COINS or TAPS


def _total(*signed: tuple[int, Counter[str]]) -> Sums:
    """Return the sum of these amounts, each times its sign, without the units that come to zero."""
    units = sorted({unit for _, amounts in signed for unit in amounts})  # currencies come first
    sums = {unit: sum(sign * amounts[unit] for sign, amounts in signed) for unit in units}
    return {unit: amount for unit, amount in sums.items() if amount}


class Takings:
    """The takings that some meters show, each set of meters in its own currency."""

    def __init__(self, parts: Iterable[tuple[str, Meters]] = ()) -> None:
        self.meters = Counter[str]()  # only those that count things mean anything here
        self.by_value = Counter[tuple[str, int]]()  # the coins, by currency and value
        self._cash, self._cashless, self._refunded = (Counter[str]() for _ in range(3))
        for currency, meters in parts:
            self._add(currency, Counter(meters))

    def _add(self, currency: str, meters: Counter[str]) -> None:
        self.meters.update(meters)
        valued = Counter[str]()
        for name, count in meters.items():
            kind, _, value = name.partition("/")
            if value.isdecimal() and len(value) < 10:
                valued[kind] += count
                self.by_value[currency, int(value)] += count * (kind == "coins")
        cash = meters["money"] - meters["money_cashless"]
        # An earlier release kept a day's money without its coins' values.
        unvalued = meters["coins"] - valued["coins"] if valued["coins"] or not cash else 0
        self._cash.update({currency: cash, COINS: unvalued})
        taps = meters["cashless"] - valued["cashless"]
        self._cashless.update({currency: meters["money_cashless"], TAPS: taps})
        self._refunded.update({currency: meters["money_refunded"], COINS: meters["coins_refunded"]})

    @property
    def cash(self) -> Sums:
        return _total((1, self._cash))

    @property
    def cashless(self) -> Sums:
        return _total((1, self._cashless))

    @property
    def refunded(self) -> Sums:
        """The cash that has been paid back out of the box."""
        return _total((1, self._refunded))

    @property
    def gross(self) -> Sums:
        """All that went in, in cash and by card."""
        return _total((1, self._cash), (1, self._cashless))

    @property
    def in_the_box(self) -> Sums:
        return _total((1, self._cash), (-1, self._refunded))

    @property
    def net(self) -> Sums:
        """The takings in cash and by card, less refunds."""
        return _total((1, self._cash), (1, self._cashless), (-1, self._refunded))

    def share(self, per_cent: int) -> Sums:
        """Return so many per cent of the net takings, rounded down, and none of a loss."""
        return {unit: n * per_cent // 100 for unit, n in self.net.items() if n > 0}


def uncollected(series: Iterable[Series]) -> dict[str, Meters]:
    """Return the meters of what these series have taken since the last collection, by currency."""
    due: dict[str, Meters] = {}
    for each in series:
        if not each.settled and (since := beyond(of_takings(each.meters), each.at_collection)):
            due[each.currency] = added(due.get(each.currency, {}), since)
    return due
