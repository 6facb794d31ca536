"""TriPeaks: clear three peaks onto the waste, one rank up or down."""

from collections.abc import Iterator

from engine.cards import Card, rank
from engine.common_rules import across, stock
from engine.game import Deal, Game, rule
from engine.moves import TURN, Move, carry
from engine.position import Position, numbered

PLACES = numbered("t", 28)
# For each place from t1 onwards, the number of the left one of the two places that cover it.
_LEFT_COVERS = 4, 6, 8, 10, 11, 13, 14, 16, 17, *range(19, 28)
COVERS = dict.fromkeys(PLACES, PLACES[:0]) | {
    place: PLACES[left - 1 : left + 1] for place, left in zip(PLACES, _LEFT_COVERS, strict=False)
}


def is_free(position: Position, place: str) -> bool:
    """Return whether no card covers this place in the peaks."""
    return not any(position.piles[cover] for cover in COVERS[place])


class TriPeaks(Game):
    name = "tripeaks"
    piles = (*PLACES, "stock", "waste")
    singles = PLACES
    reasons = {
        "from stock": rule("The stock is turned onto the waste."),
        "to waste": rule("The waste takes one card, one rank above or below its own."),
    }
    loss = rule("The stock is used up, and no free card fits on the waste.")

    def lay_out(self, cards: list[Card]) -> Deal:
        waste, *rest = cards[len(PLACES) :]
        return across(PLACES, cards[: len(PLACES)]) | {"waste": [waste]} | stock(rest)

    def moves(self, position: Position) -> Iterator[Move]:
        waste = position.top("waste")
        for place, card in position.tops(PLACES):
            if waste and abs(rank(card) - rank(waste)) in (1, 12) and is_free(position, place):
                yield carry(place, "waste")
        if position.piles["stock"]:
            yield TURN

    def hidden(self, position: Position) -> int:
        return sum(not is_free(position, place) for place, _ in position.tops(PLACES))

    def progress(self, position: Position) -> int:
        """Return the number of cards that have left the peaks."""
        return len(PLACES) - position.cards_in(PLACES)

    def won(self, position: Position) -> bool:
        return not position.cards_in(PLACES)
