"""A check of what several games' solvers assume about a position."""

from engine.cards import whole_suit
from engine.common_rules import FOUNDATION_OF
from engine.position import Position
from engine.solve.search import IrregularError


def require_suits_in_order(position: Position) -> None:
    """Raise IrregularError unless each foundation holds its own suit in order from the ace."""
    for letter, foundation in FOUNDATION_OF.items():
        cards = position.piles[foundation]
        if cards != whole_suit(letter)[: len(cards)]:
            raise IrregularError
