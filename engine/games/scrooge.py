"""Scrooge (Cruel): build down in suit, and deal again without shuffling."""

from collections.abc import Iterator, Sequence

from engine.cards import ABOVE, ACE, Card, rank
from engine.common_rules import FOUNDATION_OF, FOUNDATIONS, suits_complete, up_in_suit
from engine.game import Deal, Game, rule
from engine.moves import REDEAL, Move, carry
from engine.position import Pile, Position, numbered

PILES = numbered("t", 12)


def _in_fours(cards: Sequence[Card]) -> dict[str, Pile]:
    """Deal the cards in order, four to a pile, and return the cards of each pile."""
    piles = {pile: tuple(cards[4 * index : 4 * index + 4]) for index, pile in enumerate(PILES)}
    piles["t12"] = tuple(cards[44:])  # more than four, if a cheat has brought an ace down
    return piles


class Scrooge(Game):
    name = "scrooge"
    piles = (*PILES, *FOUNDATIONS)
    reasons = {
        "from f": rule("Nothing leaves a foundation."),
        "to f": rule("Foundations build up in suit from the ace."),
        "to empty t": rule("An empty pile stays empty."),
        "to t": rule("Piles build down in suit, one card at a time."),
    }
    loss = rule("No card can move, and dealing again would change nothing.")

    def lay_out(self, cards: list[Card]) -> Deal:
        aces = {pile: ("A" + suit,) for suit, pile in FOUNDATION_OF.items()}
        return _in_fours([card for card in cards if rank(card) != ACE]) | aces

    def moves(self, position: Position) -> Iterator[Move]:
        yield from up_in_suit(position, PILES)
        pile_of = {top: pile for pile, top in position.tops(PILES)}
        for card, source in pile_of.items():
            if target := pile_of.get(ABOVE.get(card, "")):
                yield carry(source, target)
        yield REDEAL

    def apply(self, position: Position, move: Move) -> Position:
        if move != REDEAL:
            return super().apply(position, move)
        line = [card for pile in PILES for card in position.piles[pile]]
        return position.with_piles(_in_fours(line))

    def won(self, position: Position) -> bool:
        return suits_complete(position)

    def why_lost(self, position: Position) -> str:
        if self.apply(position, REDEAL) != position:
            return rule("No card can move, and none could after dealing again.")
        return self.loss

    def is_safe(self, position: Position, build: Move) -> bool:
        """Return False: with one card fewer, dealing again brings other cards to the top."""
        return False
