"""King'n'Ace: two packs, built up from the aces and down from the kings."""

from collections.abc import Iterator

from engine.cards import PACK, SUITS, Card, follows, whole_suit
from engine.game import Deal, Game, rule
from engine.games.common import across, stock
from engine.moves import TURN, Move, carry
from engine.position import Position, numbered

PILES = numbered("t", 8)
FOUNDATIONS = numbered("f", 8)
_UP = FOUNDATIONS[:4]
_SUITS = [whole_suit(suit) for suit in SUITS]
_COMPLETE = dict(zip(FOUNDATIONS, _SUITS + [cards[::-1] for cards in _SUITS], strict=True))


class KingNAce(Game):
    name = "kingnace"
    piles = (*PILES, *FOUNDATIONS, "stock", "waste")
    pack = PACK + PACK
    reasons = {
        "f to f": rule("No card goes straight from one foundation to another."),
        "f to t": rule("It needs its neighbour in suit. Base cards and full foundations stay."),
        "to f": rule("Foundations build in suit: up from an ace, down from a king."),
        "to empty t": rule("One card may fill an empty pile, unless it lies alone already."),
        "to t": rule("Piles build in suit, one rank up or down, one card at a time."),
        "to waste": rule("Only turning the stock puts a card on the waste."),
    }

    def lay_out(self, cards: list[Card]) -> Deal:
        bases = {pile: complete[:1] for pile, complete in _COMPLETE.items()}
        for (base,) in bases.values():
            cards.remove(base)
        return across(PILES, cards[:8]) | bases | stock(cards[8:])

    def moves(self, position: Position) -> Iterator[Move]:
        tops, foundations = position.tops(PILES), position.tops(FOUNDATIONS)
        playable = tops + position.tops(("stock", "waste"))
        for source, card in playable:
            for target, top in foundations:
                if follows(card, top) if target in _UP else follows(top, card):
                    yield carry(source, target)
            for target in position.empty(FOUNDATIONS):
                if card == _COMPLETE[target][0]:
                    yield carry(source, target)
        playable += [top for top in foundations if 1 < len(position.piles[top[0]]) < 13]
        for source, card in playable:
            targets = [pile for pile, top in tops if follows(card, top) or follows(top, card)]
            if source not in PILES or len(position.piles[source]) > 1:
                targets += position.empty(PILES)
            yield from (carry(source, target) for target in targets)
        if position.piles["stock"]:
            yield TURN

    def won(self, position: Position) -> bool:
        return all(position.piles[pile] == cards for pile, cards in _COMPLETE.items())
