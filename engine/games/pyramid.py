"""Pyramid: take kings, and pairs that total 13."""

from collections.abc import Iterator
from itertools import combinations

from engine.cards import KING, Card, rank
from engine.common_rules import across, stock
from engine.game import Deal, Game, rule
from engine.moves import REDEAL, TURN, Move, take
from engine.position import Position, numbered

PLACES = numbered("t", 28)
ROWS = [PLACES[row * (row + 1) // 2 :][: row + 1] for row in range(7)]
_COVERS = {
    place: below[column : column + 2]
    for row, below in zip(ROWS, [*ROWS[1:], ()], strict=True)
    for column, place in enumerate(row)
}


def is_free(position: Position, place: str) -> bool:
    """Return whether no card covers this place in the pyramid."""
    return not any(position.piles[cover] for cover in _COVERS[place])


class Pyramid(Game):
    name = "pyramid"
    piles = (*PLACES, "stock", "waste", "out")
    choices = {"redeals": (False, True)}
    singles = PLACES
    scored = True
    perfect_score = 520  # ten for each card, if it is taken before any redeal
    reasons = {
        "take": rule("Take a free king, or two free cards that total 13."),
        "redeal": rule("Only the Relaxed game has redeals, once the stock is empty."),
    }
    loss = rule("The stock is used up, and no free cards total 13.")

    def lay_out(self, cards: list[Card]) -> Deal:
        return across(PLACES, cards[:28]) | stock(cards[28:])

    def moves(self, position: Position) -> Iterator[Move]:
        free = [top for top in position.tops(PLACES) if is_free(position, top[0])]
        free += position.tops(["waste"])
        yield from (take(pile) for pile, card in free if rank(card) == KING)
        for (pile, card), (other, partner) in combinations(free, 2):
            if rank(card) + rank(partner) == 13:
                yield take(pile, other)
        waste = position.piles["waste"]
        if len(waste) > 1 and rank(waste[-1]) + rank(waste[-2]) == 13:
            yield take("waste", "waste")
        if position.piles["stock"]:
            yield TURN
        elif waste and self.options["redeals"]:
            yield REDEAL

    def apply(self, position: Position, move: Move) -> Position:
        points = max(10 - 2 * position.redeals, 2) * len(move.piles) if move.verb == "take" else 0
        return super().apply(position, move)._replace(score=position.score + points)

    def hidden(self, position: Position) -> int:
        return sum(not is_free(position, place) for place, _ in position.tops(PLACES))

    def won(self, position: Position) -> bool:
        return len(position.piles["out"]) == len(self.pack)

    def why_lost(self, position: Position) -> str:
        if not position.tops(PLACES):
            return rule("The pyramid is gone, but the cards left in the waste cannot be taken.")
        if REDEAL in self.legal(position):
            return rule("No free cards total 13, and going through the stock again would not help.")
        return self.loss

    def obvious(self, position: Position, legal: list[Move]) -> Move | None:
        """Return the first legal move once the pyramid is gone, taking cards as they turn up.

        A redeal costs points, so it is left to the player.
        """
        if position.tops(PLACES) or legal in ([], [REDEAL]):
            return None
        return legal[0]
