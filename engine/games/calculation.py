"""Calculation: foundations that count in steps of one, two, three and four."""

from collections.abc import Iterator

from engine.cards import Card, rank
from engine.common_rules import FOUNDATIONS, across, stock
from engine.game import Deal, Game, rule
from engine.moves import Move, carry
from engine.position import Position, numbered

PILES = numbered("t", 5)
_BASES = ("AD", "2D", "3D", "4D")
COUNTS = {
    pile: [(step * place - 1) % 13 + 1 for place in range(1, 14)]
    for step, pile in enumerate(FOUNDATIONS, 1)
}


def ranks_to_come(position: Position, foundation: str) -> list[int]:
    """Return the ranks that a foundation still needs, in order."""
    count, top = COUNTS[foundation], position.top(foundation)
    return count[count.index(rank(top)) + 1 :] if top else count


class Calculation(Game):
    name = "calculation"
    piles = (*PILES, *FOUNDATIONS, "stock")
    alike = (PILES,)
    reasons = {
        "from f": rule("Nothing leaves a foundation."),
        "to f": rule("A foundation takes only the next rank in its count."),
        "to t": rule("Only the stock's top card may go onto a pile."),
    }
    loss = rule("The stock is used up, and no pile's top card fits on a foundation.")

    def lay_out(self, cards: list[Card]) -> Deal:
        return across(FOUNDATIONS, _BASES) | stock([card for card in cards if card not in _BASES])

    def moves(self, position: Position) -> Iterator[Move]:
        tops = position.tops(("stock", *PILES))
        for foundation in FOUNDATIONS:
            wanted = ranks_to_come(position, foundation)[:1]
            yield from (carry(source, foundation) for source, card in tops if rank(card) in wanted)
        if position.piles["stock"]:
            yield from (carry("stock", pile) for pile in PILES)

    def won(self, position: Position) -> bool:
        return all([*map(rank, position.piles[pile])] == count for pile, count in COUNTS.items())

    def is_safe(self, position: Position, build: Move) -> bool:
        """Return whether only one foundation still needs the card's rank.

        The card is then the last of its rank, so there is no choice of card or of foundation.
        """
        wanted = rank(position.piles[build.source][-1])
        return sum(wanted in ranks_to_come(position, pile) for pile in FOUNDATIONS) == 1
