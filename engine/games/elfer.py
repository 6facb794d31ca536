"""Elfer (Elevens): take pairs that total 11, and sets of jack, queen and king."""

from collections.abc import Iterator
from itertools import combinations

from engine.cards import JACK, Card, rank
from engine.common_rules import across, stock
from engine.game import Deal, Game, rule
from engine.moves import Move, take
from engine.position import Position, numbered

PLACES = numbered("t", 12)


def _sets(position: Position) -> Iterator[tuple[str, ...]]:
    """Yield the places of each set on the table, whether or not the stock can refill them."""
    ranks = {place: rank(card) for place, card in position.tops(PLACES)}
    for one, other in combinations(ranks, 2):
        if ranks[one] + ranks[other] == 11:
            yield one, other
    courts = [place for place in ranks if ranks[place] >= JACK]
    for three in combinations(courts, 3):
        if len({ranks[place] for place in three}) == 3:
            yield three


class Elfer(Game):
    name = "elfer"
    piles = (*PLACES, "stock", "out")
    singles = PLACES
    reasons = {
        "take": rule(
            "Take two cards that total 11, or jack, queen and king, while the stock lasts."
        ),
    }
    loss = rule("No two cards total 11, and there is no set of jack, queen and king.")

    def lay_out(self, cards: list[Card]) -> Deal:
        return across(PLACES, cards[:12]) | stock(cards[12:])

    def moves(self, position: Position) -> Iterator[Move]:
        refills = len(position.piles["stock"])
        return (take(*places) for places in _sets(position) if len(places) <= refills)

    def apply(self, position: Position, move: Move) -> Position:
        position = super().apply(position, move)
        if move.verb == "take":
            for place in move.piles:
                position = position.carry("stock", place)
        return position

    def won(self, position: Position) -> bool:
        return not position.piles["stock"]

    def why_lost(self, position: Position) -> str:
        if any(_sets(position)):
            return rule(
                "A set still shows, but the stock has too few cards left to refill its places."
            )
        return self.loss

    def obvious(self, position: Position, legal: list[Move]) -> Move | None:
        """Return None: spotting the sets is the whole game, so none is taken for the player."""
        return None
