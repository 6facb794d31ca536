"""Cards as text, such as `TD` for the ten of diamonds, and the shuffle behind deal numbers."""

from collections.abc import Iterable
from functools import cache

Card = str  # lower case is face down

RANKS = "A23456789TJQK"
SUITS = "CDHS"
ACE, JACK, KING = 1, 11, 13
PACK = tuple(rank + suit for rank in RANKS for suit in SUITS)
LAST_DEAL = 2**31 - 1

_RANK = {card: RANKS.index(card[0]) + 1 for card in PACK}
ABOVE = dict(zip(PACK, PACK[len(SUITS) :], strict=False))  # the next card up in its suit


def rank(card: Card) -> int:
    """Return the rank of a face-up card, from 1 for an ace to 13 for a king."""
    return _RANK[card]


def suit(card: Card) -> str:
    return card[1]


def is_red(card: Card) -> bool:
    return card[1] in "DH"


def follows(card: Card, lower: Card) -> bool:
    """Return whether `card` is the next one above `lower` in its suit."""
    return ABOVE.get(lower) == card


@cache
def whole_suit(letter: str) -> tuple[Card, ...]:
    """Return the cards of one suit, from ace to king."""
    return tuple(each + letter for each in RANKS)


def shuffle(pack: Iterable[Card], deal: int) -> list[Card]:
    """Return the pack in the order that Microsoft FreeCell gives it for this deal number.

    Players keep deal numbers, so this order must never change.
    """
    left, dealt, state = list(pack), [], deal
    while left:
        state = (state * 214013 + 2531011) % 2**31
        index = (state >> 16) % len(left)
        left[index], left[-1] = left[-1], left[index]
        dealt.append(left.pop())
    return dealt
