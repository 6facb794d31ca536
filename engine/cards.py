"""Cards as text, such as `TD`, and the shuffle that deal numbers stand on."""

from collections.abc import Iterable

Card = str  # lower case is face down

RANKS = "A23456789TJQK"
SUITS = "CDHS"
ACE, JACK, KING = 1, 11, 13
PACK = tuple(rank + suit for rank in RANKS for suit in SUITS)
LAST_DEAL = 2**31 - 1

_RANK = {card: RANKS.index(card[0]) + 1 for card in PACK}
ABOVE = dict(zip(PACK, PACK[len(SUITS) :], strict=False))  # the next card up in its suit


def rank(card: Card) -> int:
    return _RANK[card]


def suit(card: Card) -> str:
    return card[1]


def is_red(card: Card) -> bool:
    return card[1] in "DH"


def follows(card: Card, lower: Card) -> bool:
    """Whether `card` is the next one above `lower` in its suit."""
    return ABOVE.get(lower) == card


def whole_suit(letter: str) -> tuple[Card, ...]:
    """Ace to king."""
    return tuple(each + letter for each in RANKS)


def shuffle(pack: Iterable[Card], deal: int) -> list[Card]:
    """The order that Microsoft FreeCell deals. Players keep deal numbers: this never changes."""
    left, dealt, state = list(pack), [], deal
    while left:
        state = (state * 214013 + 2531011) % 2**31
        index = (state >> 16) % len(left)
        left[index], left[-1] = left[-1], left[index]
        dealt.append(left.pop())
    return dealt
