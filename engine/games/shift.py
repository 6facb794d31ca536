"""Shift: a sliding puzzle of the thirteen diamonds."""

from collections.abc import Iterator
from itertools import combinations

from engine.cards import Card, rank, whole_suit
from engine.common_rules import across
from engine.game import Deal, Game, rule
from engine.moves import Move, carry
from engine.position import Position, numbered

PLACES = numbered("t", 14)
_WIDTH = 7
_SORTED = {place: (card,) for place, card in zip(PLACES, whole_suit("D"), strict=False)}


def _touch(one: str, other: str) -> bool:
    """Return whether two places are side by side, or one directly above the other."""
    (row, column), (other_row, other_column) = (
        divmod(PLACES.index(place), _WIDTH) for place in (one, other)
    )
    return abs(row - other_row) + abs(column - other_column) == 1


_NEIGHBOURS = {place: [other for other in PLACES if _touch(place, other)] for place in PLACES}


class Shift(Game):
    name = "shift"
    piles = singles = PLACES
    pack = whole_suit("D")
    reversible = True
    reasons = {"to t": rule("A card slides into the gap from beside, above or below it.")}

    def lay_out(self, cards: list[Card]) -> Deal:
        # With an odd number of pairs out of order, no sliding could sort them.
        if sum(rank(first) > rank(later) for first, later in combinations(cards, 2)) % 2:
            cards[-2:] = cards[-1], cards[-2]
        return across(PLACES, cards)

    def moves(self, position: Position) -> Iterator[Move]:
        (gap,) = position.empty(PLACES)
        return (carry(place, gap) for place in _NEIGHBOURS[gap])

    def progress(self, position: Position) -> int:
        """Return the number of cards that are in their final places."""
        return len(_SORTED.items() & position.piles.items())

    def won(self, position: Position) -> bool:
        return tuple(map(position.top, PLACES[:-1])) == self.pack
