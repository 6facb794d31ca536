"""Ways of dealing and building that several games use."""

from collections.abc import Iterable, Iterator, Sequence

from engine.cards import SUITS, Card, whole_suit
from engine.moves import Move, carry
from engine.position import Position, numbered

FOUNDATIONS = numbered("f", 4)
FOUNDATION_OF = dict(zip(SUITS, FOUNDATIONS, strict=True))
_COMPLETE = {pile: whole_suit(letter) for letter, pile in FOUNDATION_OF.items()}
_BUILDS_ON = {
    card: (pile, cards[:index][-1:])
    for pile, cards in _COMPLETE.items()
    for index, card in enumerate(cards)
}


def across(piles: Sequence[str], cards: Sequence[Card]) -> dict[str, Sequence[Card]]:
    """Deal the cards across the piles row by row, and return the cards of each pile."""
    return {pile: cards[index :: len(piles)] for index, pile in enumerate(piles)}


def stock(cards: Sequence[Card]) -> dict[str, Sequence[Card]]:
    """Return a stock of the cards left over from a deal, with the first of them on top."""
    return {"stock": cards[::-1]}


def up_in_suit(position: Position, sources: Iterable[str]) -> Iterator[Move]:
    """Yield a move to its foundation for each top card of `sources` that is needed there next."""
    for source, card in position.tops(sources):
        foundation, below = _BUILDS_ON[card]
        if position.piles[foundation][-1:] == below:
            yield carry(source, foundation)


def turned_up(position: Position, made: Move) -> Position:
    """Return the position with the card that the move `made` has uncovered turned face up.

    Any face-down cards that a cheat has carried off are turned up too.
    """
    for pile, size in zip(made.piles, (1, made.size), strict=False):
        cards = position.piles[pile]
        if cards and cards[-size].islower():
            turned = map(str.upper, cards[-size:])
            position = position.with_piles({pile: (*cards[:-size], *turned)})
    return position


def suits_complete(position: Position) -> bool:
    """Return whether each of the four foundations holds its whole suit, from ace to king."""
    return all(position.piles[pile] == cards for pile, cards in _COMPLETE.items())
