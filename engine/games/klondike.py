"""Klondike: build down in alternating colours, and uncover the hidden cards."""

from collections.abc import Iterator

from engine.cards import ACE, KING, Card, is_red, rank, whole_suit
from engine.game import Deal, Game, rule
from engine.games.common import (
    FOUNDATION_OF,
    FOUNDATIONS,
    alternates,
    run_length,
    stock,
    suits_complete,
    turned_up,
    up_in_suit,
)
from engine.moves import REDEAL, TURN, Move, carry
from engine.position import Position, numbered

COLUMNS = numbered("t", 7)


class Klondike(Game):
    name = "klondike"
    piles = (*COLUMNS, *FOUNDATIONS, "stock", "waste")
    choices = {"draw": (3, 1), "passes": (0, 1, 2, 3)}
    hiding = COLUMNS
    alike = (COLUMNS,)
    reasons = {
        "from stock": rule("The stock is turned onto the waste."),
        "to f": rule("Foundations build up in suit from the ace."),
        "to empty t": rule("Only a king goes to an empty column, and not a whole column."),
        "to t": rule("Columns build down in alternating colours."),
        "redeal": rule("A redeal needs an empty stock, a waste, and a pass to spare."),
    }
    loss = rule("The stock is used up, and no card can move.")

    @property
    def limits_redeals(self) -> bool:
        return bool(self.options["passes"])

    def lay_out(self, cards: list[Card]) -> Deal:
        hidden = [column for row in range(1, 7) for column in reversed(COLUMNS[row:])]
        columns: dict[str, list[Card]] = {column: [] for column in COLUMNS}
        for index, column in enumerate([*hidden, *reversed(COLUMNS)]):
            columns[column].append(cards[index].lower() if index < len(hidden) else cards[index])
        return {**columns, **stock(cards[28:])}

    def run(self, position: Position, pile: str) -> int:
        if pile not in COLUMNS:
            return super().run(position, pile)
        return run_length(position.piles[pile], alternates)

    def moves(self, position: Position) -> Iterator[Move]:
        yield from up_in_suit(position, (*COLUMNS, "waste"))
        tops = position.tops(COLUMNS)
        for source in (*COLUMNS, "waste", *FOUNDATIONS):
            cards = position.piles[source]
            for size in range(1, self.run(position, source) + 1):
                card = cards[-size]
                targets = [pile for pile, top in tops if alternates(card, top)]
                if rank(card) == KING and (source not in COLUMNS or size < len(cards)):
                    targets = position.empty(COLUMNS)
                yield from (carry(source, target, size) for target in targets)
        passes = self.options["passes"]
        if position.piles["stock"]:
            yield TURN
        elif position.piles["waste"] and (not passes or position.redeals + 1 < passes):
            yield REDEAL

    def apply(self, position: Position, move: Move) -> Position:
        if move == TURN:
            cards, draw = position.piles["stock"], self.options["draw"]
            waste = position.piles["waste"] + cards[-draw:][::-1]
            return position.with_piles({"stock": cards[:-draw], "waste": waste})
        return turned_up(super().apply(position, move), move)

    def progress(self, position: Position) -> int:
        """Return the number of cards on the foundations, less those face down in the columns."""
        hidden = 0
        for column in COLUMNS:
            for card in position.piles[column]:
                if card.isupper():
                    break
                hidden += 1
        return position.cards_in(FOUNDATIONS) - hidden

    def won(self, position: Position) -> bool:
        return suits_complete(position)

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
