"""What pulses and money are worth. It is only arithmetic: `Credits` keeps the meters."""

from collections.abc import Mapping


def credits_for(money: int, tiers: Mapping[int, int]) -> tuple[int, int]:
    """Return the credits that the money buys, highest tiers first, and the money left over."""
    credits = 0
    for cost in sorted(tiers, reverse=True):
        times, money = divmod(money, cost)
        credits += times * tiers[cost]
    return credits, money


def coins_in(pulses: int, trains: Mapping[int, int]) -> tuple[list[int], int]:
    """Return the values of the coins that these pulses stand for, and the pulses left over.

    A train whose length matches no coin is taken for several trains that have run together.
    """
    values = []
    for length in sorted(trains, reverse=True):
        times, pulses = divmod(pulses, length)
        values += [trains[length]] * times
    return values, pulses
