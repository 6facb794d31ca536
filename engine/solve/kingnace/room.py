"""How many of the eight piles a set of cards needs, and a proof of a loss from that alone.

A card is *free* once it has left the stock and the waste. Even if the free cards could be arranged
at will, they would need some piles. Where they would need more than eight, no play gets there.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate

from engine.cards import KING
from engine.games.kingnace import PILES

STRIDE = 16  # a card's code is this times its suit's number, plus its rank
_MASK = (1 << 2 * STRIDE) - 1


def tally(cards: Iterable[int]) -> int:
    """Two bits for each code, which count its copies. Tallies can be added."""
    return sum(1 << 2 * card for card in cards)


@lru_cache(50_000)
def _fewest(counts: bytes, up: bool, down: bool, ends: int, apart: int) -> int:
    """The piles that must be begun for the cards of these ranks, which run up to the king.

    The aces' foundation may still be taking cards (`up`), and the kings' may have begun to
    (`down`). The rank below has `ends` sides that touch no neighbour. Its cards lie in `apart`
    runs, and a run cannot be joined to itself.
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
    """For the tally of one suit's ranks, those on its foundations among them."""
    return _fewest(bytes(free >> 2 * rank & 3 for rank in range(1, KING + 1)), True, False, 0, 0)


def _fits(free: int) -> bool:
    return sum(fewest_piles(free >> 2 * STRIDE * suit & _MASK) for suit in range(4)) <= len(PILES)


def is_jammed(free: int, stock: bytes, waste: bytes) -> bool:
    """Whether some card of the waste can never leave it. `free` is a tally. False proves nothing.

    When one leaves, so has every card that was turned onto it. So the free cards are then those
    that are free now, those above it in the waste, and all that have come from the stock so far.
    """
    dealt = accumulate((tally([card]) for card in reversed(stock)), initial=0)
    taken = next(dealt)
    for card in reversed(waste):
        before, free = free, free + tally([card])
        while not (_fits(before + taken) and _fits(free + taken)):
            if not (taken := next(dealt, 0)):
                return True
    return False
