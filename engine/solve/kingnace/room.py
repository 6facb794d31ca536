"""A count of the piles that a set of cards needs, and a proof of a loss from that count alone.

A card is "free" once it has left the stock and the waste. Even if the free cards could be arranged
at will, they would need some piles. No play can reach a set of free cards that would need more than
the game's eight.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate

from engine.cards import KING
from engine.games.kingnace import PILES

STRIDE = 16  # a card's code is this times its suit's number, plus its rank
_MASK = (1 << 2 * STRIDE) - 1


def tally(cards: Iterable[int]) -> int:
    """Return a tally of the cards: an integer with two bits for each code, counting its copies.

    Tallies can be added together.
    """
    return sum(1 << 2 * card for card in cards)


@lru_cache(50_000)
def _fewest(counts: bytes, up: bool, down: bool, ends: int, apart: int) -> int:
    """Return the fewest piles that must be started for the remaining ranks of one suit.

    `counts` holds the number of cards of each rank, from the current rank up to the king. `up` says
    whether the aces' foundation may still take cards, and `down` whether the kings' foundation has
    begun to.

    Each card in a pile has two sides on which it can touch a neighbour. The cards of the rank below
    have `ends` sides unused. Those cards lie in `apart` separate runs, and a run cannot be joined
    to itself.
    """
    if not counts:
        return 0
    needs = []
    for rising in {False, up}:
        for falling in {True, down or len(counts) == 1}:
            if (cards := counts[0] - rising - falling) >= 0:
                joins = min(ends, 2 * cards, apart + cards - 1) if cards and ends else 0
                left = 2 * cards - joins, min(cards, apart + cards - joins)
                needs.append(cards - joins + _fewest(counts[1:], rising, falling, *left))
    return min(needs, default=2 * KING)


@lru_cache(50_000)
def fewest_piles(free: int) -> int:
    """Return the fewest piles that one suit's free cards need.

    `free` is the tally of their ranks, including those on the suit's foundations.
    """
    return _fewest(bytes(free >> 2 * rank & 3 for rank in range(1, KING + 1)), True, False, 0, 0)


def _fits(free: int) -> bool:
    """Return whether the cards of a tally could be arranged in the eight piles."""
    return sum(fewest_piles(free >> 2 * STRIDE * suit & _MASK) for suit in range(4)) <= len(PILES)


def is_jammed(free: int, stock: bytes, waste: bytes) -> bool:
    """Return whether some card can be shown never to leave the waste. False proves nothing.

    `free` is the tally of the cards that are free now. By the time a card leaves the waste, so has
    every card that was turned onto it. The free cards are then those that are free now, those above
    it in the waste, and all that have come from the stock so far.
    """
    dealt = accumulate((tally([card]) for card in reversed(stock)), initial=0)
    taken = next(dealt)
    for card in reversed(waste):
        before, free = free, free + tally([card])
        while not (_fits(before + taken) and _fits(free + taken)):
            if not (taken := next(dealt, 0)):
                return True
    return False
