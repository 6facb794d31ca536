"""Checks that coin values and tiers, each of which is valid alone, make sense together."""

from itertools import pairwise

from kiosk.settings.mistakes import Cause
from kiosk.settings.operator import CoinSettings

_LEAST_PRICE = 5  # minor units; a cheaper game that no coin is small enough for is a slip
_MOST_GAMES = 25  # for the smallest coin
_MOST_COINS = 50  # of the largest kind, for one credit


def absurdity(coins: CoinSettings) -> Cause | None:
    """Return why nobody can have meant these prices, or None if somebody may have.

    The usual slip is to write pounds in one key and pence in the other.
    """
    values, tiers = [*coins.values.values(), *coins.trains.values()], sorted(coins.tiers.items())
    if any(dearer < cheaper for (_, cheaper), (_, dearer) in pairwise(tiers)):
        return Cause.DEARER_BUYS_LESS
    if not (values and tiers and coins.per_game):
        return None
    game = min(coins.per_game * money / credits for money, credits in tiers)
    cheapest_tier, smallest_coin = tiers[0][0], min(values)
    in_pounds = game < _LEAST_PRICE and cheapest_tier < smallest_coin
    if in_pounds or smallest_coin > _MOST_GAMES * game:
        return Cause.TOO_CHEAP
    return Cause.TOO_DEAR if cheapest_tier >= _MOST_COINS * max(values) else None
