"""FreeCell's cards as numbers. A column is bytes, and a set of cards is the bits of an integer.

`home` is the set of cards on the foundations. A card's "hosts" are the cards that it may lie on.
"""

from functools import cache, lru_cache

from engine.building import fits
from engine.cards import PACK, SUITS, is_red, rank
from engine.solve.bits import each_bit

NUMBER = {card: number for number, card in enumerate(PACK)}  # adding 4 gives the next in suit
BIT = [1 << number for number in NUMBER.values()]
ALL = sum(BIT)
_FITS = fits("alternate", wraps=False)
HOSTS = [[NUMBER[under] for under in PACK if card in _FITS[under]] for card in PACK]

_ACES = sum(BIT[: len(SUITS)])
# For each card, the cards that must be home before it is safe. An ace needs nothing to lie on.
_NEEDS = [
    sum(
        BIT[NUMBER[other]]
        for other in PACK
        if rank(other) == rank(card) - 1 > 1 and is_red(other) != is_red(card)
    )
    for card in PACK
]


@lru_cache(maxsize=1 << 14)
def members(cards: int) -> bytes:
    """Return the numbers of the cards in a set, lowest first."""
    return bytes(bit.bit_length() - 1 for bit in each_bit(cards))


def wanted(home: int) -> int:
    """Return the set of cards that the foundations take next."""
    return (home << len(SUITS) | _ACES) & ALL & ~home


@cache
def safe(home: int) -> int:
    """Return the set of cards that the foundations take next and the game's `is_safe` allows."""
    return sum(BIT[card] for card in members(wanted(home)) if not _NEEDS[card] & ~home)
