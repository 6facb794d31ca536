"""FreeCell: build down in alternating colours, with four cells to park cards in."""

from engine.cards import ACE, is_red, rank, whole_suit
from engine.common_rules import FOUNDATION_OF
from engine.described import DescribedGame
from engine.moves import Move
from engine.position import Position
from engine.rules import Rules


class FreeCell(DescribedGame):
    name = "freecell"
    rules = Rules(columns=(7, 7, 7, 7, 6, 6, 6, 6), cells=4)
    sends_safe_cards = True

    def is_safe(self, position: Position, build: Move) -> bool:
        """Return whether the cards that could lie on this card are already on the foundations.

        A two is always safe, because an ace needs nothing to lie on.
        """
        card = position.piles[build.source][-1]
        needed = rank(card) - 1
        return needed <= ACE or all(
            position.piles[foundation][:needed] == cards[:needed]
            for letter, foundation in FOUNDATION_OF.items()
            if is_red((cards := whole_suit(letter))[0]) != is_red(card)
        )


COLUMNS, CELLS = FreeCell.columns, FreeCell.singles
