"""Astra (Golf): clear the columns onto the waste, one rank up or down."""

from collections.abc import Iterator

from engine.cards import Card, rank
from engine.common_rules import across, stock
from engine.game import Deal, Game, rule
from engine.moves import TURN, Move, carry
from engine.position import Position, numbered

COLUMNS = numbered("t", 7)
_DEALT = 35  # cards in the columns


class Astra(Game):
    name = "astra"
    piles = (*COLUMNS, "stock", "waste")
    choices = {"wrap": (False, True)}
    reasons = {
        "from stock": rule("The stock is turned onto the waste."),
        "to waste": rule("The waste takes one card, one rank above or below its own."),
    }
    loss = rule("The stock is used up, and no column's top card fits on the waste.")

    def lay_out(self, cards: list[Card]) -> Deal:
        waste, *rest = cards[_DEALT:]
        return across(COLUMNS, cards[:_DEALT]) | {"waste": [waste]} | stock(rest)

    def moves(self, position: Position) -> Iterator[Move]:
        steps = (1, 12) if self.options["wrap"] else (1,)
        waste = position.top("waste")
        for column, card in position.tops(COLUMNS):
            if waste and abs(rank(card) - rank(waste)) in steps:
                yield carry(column, "waste")
        if position.piles["stock"]:
            yield TURN

    def progress(self, position: Position) -> int:
        """Return the number of cards that have left the columns."""
        return _DEALT - position.cards_in(COLUMNS)

    def won(self, position: Position) -> bool:
        return not position.tops(COLUMNS)
