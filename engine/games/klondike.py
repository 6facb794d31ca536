"""Klondike: build down in alternating colours, and uncover the hidden cards."""

from collections.abc import Mapping

from msgspec.structs import replace

from engine.cards import ACE, Card, is_red, rank, whole_suit
from engine.common_rules import FOUNDATION_OF, stock
from engine.described import DescribedGame
from engine.game import Deal, rule
from engine.moves import REDEAL, TURN, Move
from engine.position import Position
from engine.rules import Rules


class Klondike(DescribedGame):
    name = "klondike"
    choices = {"draw": (3, 1), "passes": (0, 1, 2, 3)}
    rules = Rules(
        columns=tuple(range(1, 8)),
        hidden=tuple(range(7)),
        lift="run",
        space="king",
        take_back=True,
        draw=3,
        passes=0,
    )

    def __init__(self, options: Mapping[str, object] | None = None) -> None:
        super().__init__(options)
        self.rules = replace(self.rules, **self.options)

    def lay_out(self, cards: list[Card]) -> Deal:
        hidden = [column for row in range(1, 7) for column in reversed(COLUMNS[row:])]
        columns: dict[str, list[Card]] = {column: [] for column in COLUMNS}
        for index, column in enumerate([*hidden, *reversed(COLUMNS)]):
            columns[column].append(cards[index].lower() if index < len(hidden) else cards[index])
        return {**columns, **stock(cards[28:])}

    def why_lost(self, position: Position) -> str:
        if REDEAL in self.legal(position):
            return rule("No card can move, and going through the stock again would not help.")
        if position.piles["waste"]:
            return rule("No card can move, and that was the last pass through the stock.")
        return self.loss

    def is_safe(self, position: Position, build: Move) -> bool:
        """Return whether no other card can need this card to lie on.

        The cards that fit on it must be on the foundations. So must the cards that fit on those,
        since a card can come back from a foundation to hold another. An ace needs nothing to lie
        on.
        """
        if build.source == "waste" and self.options["draw"] > 1:
            return False  # later passes would bring other cards to the top
        card = position.piles[build.source][-1]
        for letter, foundation in FOUNDATION_OF.items():
            cards = whole_suit(letter)
            needed = rank(card) - (2 if is_red(cards[0]) == is_red(card) else 1)
            if needed > ACE and position.piles[foundation][:needed] != cards[:needed]:
                return False
        return True

    def obvious(self, position: Position, legal: list[Move]) -> Move | None:
        """Return a move to a foundation, a turn or a redeal, once no column has a hidden card.

        From then on, going through the stock takes no thought either.
        """
        if any(card.islower() for column in COLUMNS for card in position.piles[column][:1]):
            return None
        return next((move for move in legal if move.builds or move in (TURN, REDEAL)), None)


COLUMNS = Klondike.columns
