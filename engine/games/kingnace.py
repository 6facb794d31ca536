"""King'n'Ace: two packs, built up from the aces and down from the kings."""

from collections.abc import Iterator

from engine.cards import ABOVE, PACK, SUITS, Card, whole_suit
from engine.common_rules import across, stock
from engine.game import Deal, Game, rule
from engine.moves import TURN, Move, carry
from engine.position import Position, numbered

PILES = numbered("t", 8)
FOUNDATIONS = numbered("f", 8)
_SUITS = [whole_suit(suit) for suit in SUITS]
_COMPLETE = dict(zip(FOUNDATIONS, _SUITS + [cards[::-1] for cards in _SUITS], strict=True))
_NEXT = {pile: dict(zip((None, *cards), cards, strict=False)) for pile, cards in _COMPLETE.items()}
_NEIGHBOURS = {
    card: {ABOVE.get(card), *(low for low in ABOVE if ABOVE[low] == card)} for card in PACK
}


class KingNAce(Game):
    name = "kingnace"
    piles = (*PILES, *FOUNDATIONS, "stock", "waste")
    pack = PACK + PACK
    alike = (PILES,)
    reasons = {
        "f to f": rule("No card goes straight from one foundation to another."),
        "f to t": rule("It needs its neighbour in suit. Base cards and full foundations stay."),
        "to f": rule("Foundations build in suit: up from an ace, down from a king."),
        "to empty t": rule("One card may fill an empty pile, unless it lies alone already."),
        "to t": rule("Piles build in suit, one rank up or down, one card at a time."),
        "to waste": rule("Only turning the stock puts a card on the waste."),
    }
    loss = rule("The stock is used up, and no card can move.")

    def lay_out(self, cards: list[Card]) -> Deal:
        bases = {pile: complete[:1] for pile, complete in _COMPLETE.items()}
        for (base,) in bases.values():
            cards.remove(base)
        return across(PILES, cards[:8]) | bases | stock(cards[8:])

    def moves(self, position: Position) -> Iterator[Move]:
        tops, spaces = position.tops(PILES), position.empty(PILES)
        playable = tops + position.tops(("stock", "waste"))
        for target in FOUNDATIONS:
            wanted = _NEXT[target].get(position.top(target))
            yield from (carry(source, target) for source, card in playable if card == wanted)
        playable += [
            top for top in position.tops(FOUNDATIONS) if 1 < len(position.piles[top[0]]) < 13
        ]
        for source, card in playable:
            targets = [pile for pile, top in tops if top in _NEIGHBOURS[card]]
            if source not in PILES or len(position.piles[source]) > 1:
                targets += spaces
            yield from (carry(source, target) for target in targets)
        if position.piles["stock"]:
            yield TURN

    def won(self, position: Position) -> bool:
        return all(position.piles[pile] == cards for pile, cards in _COMPLETE.items())

    def is_safe(self, position: Position, build: Move) -> bool:
        """Return whether the other foundation of the card's suit is complete.

        Until then, the other copy of the card may need this place on the foundation, or a run may
        need the card to lie on.
        """
        other = FOUNDATIONS[FOUNDATIONS.index(build.target) - len(SUITS)]
        return position.piles[other] == _COMPLETE[other]
