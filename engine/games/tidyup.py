"""TidyUp (Gaps with 32 cards): sort each row by filling the gaps."""

from collections.abc import Iterator
from itertools import pairwise

from engine.cards import ACE, SUITS, Card, rank
from engine.game import Deal, Game, rule
from engine.moves import Move, carry
from engine.position import Position, numbered

PLACES = numbered("t", 36)
ROWS = [PLACES[start : start + 9] for start in range(0, 36, 9)]
_ORDER = "A789TJQK"
_AFTER = {low + suit: high + suit for low, high in pairwise(_ORDER) for suit in SUITS}
_BEFORE = {high: low for low, high in _AFTER.items() if rank(low) != ACE}  # aces never move
_SORTED = [cards for suit in SUITS for cards in [*((each + suit,) for each in _ORDER), ()]]


class TidyUp(Game):
    name = "tidyup"
    piles = singles = PLACES
    pack = tuple(each + suit for each in _ORDER for suit in SUITS)
    reasons = {
        "to empty t": rule("A gap takes the card that continues a neighbour's suit. Aces stay."),
        "to t": rule("A card can only move into a gap."),
    }
    loss = rule("No card fits any of the gaps.")

    def lay_out(self, cards: list[Card]) -> Deal:
        aces = {row[0]: ["A" + suit] for row, suit in zip(ROWS, SUITS, strict=True)}
        rest = zip([place for row in ROWS for place in row[1:]], cards, strict=True)
        return aces | {place: [card] for place, card in rest if rank(card) != ACE}

    def moves(self, position: Position) -> Iterator[Move]:
        place_of = {card: place for place, card in position.tops(PLACES)}
        for row in ROWS:
            cards = ["", *(position.top(place) or "" for place in row), ""]
            for left, gap, right in zip(cards, row, cards[2:], strict=False):
                if not position.piles[gap]:
                    wanted = dict.fromkeys([_AFTER.get(left), _BEFORE.get(right)])
                    yield from (carry(place_of[card], gap) for card in wanted if card)

    def progress(self, position: Position) -> int:
        """Return the number of cards that follow their row's ace in order, with no break."""
        count = 0
        for row in ROWS:
            card = position.top(row[0]) or ""
            for place in row[1:]:
                card = _AFTER.get(card, "")
                if position.piles[place] != (card,):
                    break
                count += 1
        return count

    def won(self, position: Position) -> bool:
        return [position.piles[place] for place in PLACES] == _SORTED
