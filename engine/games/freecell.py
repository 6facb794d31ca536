"""FreeCell: build down in alternating colours, with four cells to park cards in."""

from collections.abc import Iterator

from engine.cards import ACE, Card, is_red, rank, whole_suit
from engine.game import Deal, Game, rule
from engine.games.common import (
    FOUNDATION_OF,
    FOUNDATIONS,
    across,
    alternates,
    run_length,
    suits_complete,
    up_in_suit,
)
from engine.moves import Move, carry
from engine.position import Position, numbered

COLUMNS = numbered("t", 8)
CELLS = numbered("c", 4)


def longest_run(position: Position, target: str) -> int:
    """Return how many cards can move to `target` at once, using the empty cells and columns."""
    spaces = [column for column in position.empty(COLUMNS) if column != target]
    return (len(position.empty(CELLS)) + 1) << len(spaces)


class FreeCell(Game):
    name = "freecell"
    piles = (*COLUMNS, *CELLS, *FOUNDATIONS)
    singles = CELLS
    alike = (COLUMNS, CELLS)
    sends_safe_cards = True
    reasons = {
        "from f": rule("Nothing leaves a foundation."),
        "to f": rule("Foundations build up in suit from the ace."),
        "c to c": rule("Nothing moves from cell to cell."),
        "to c": rule("That place holds only one card."),
        "to empty t": rule("Any card or run goes here, but not a whole column."),
        "to t": rule("Columns build down in alternating colours."),
    }
    loss = rule("The cells are full, and no card can move.")

    def lay_out(self, cards: list[Card]) -> Deal:
        return across(COLUMNS, cards)

    def run(self, position: Position, pile: str) -> int:
        if pile not in COLUMNS:
            return super().run(position, pile)
        return run_length(position.piles[pile], alternates)

    def moves(self, position: Position) -> Iterator[Move]:
        yield from up_in_suit(position, COLUMNS + CELLS)
        cells, tops = position.empty(CELLS), position.tops(COLUMNS)
        yield from (carry(source, cell) for source, _ in tops for cell in cells)
        for move in self._fitting(position):
            if move.size == 1 or move.size <= longest_run(position, move.target):
                yield move

    def _fitting(self, position: Position) -> Iterator[Move]:
        """Yield the moves whose cards fit on a column, including runs too long to move."""
        tops, spaces = position.tops(COLUMNS), position.empty(COLUMNS)
        for source in COLUMNS + CELLS:
            cards = position.piles[source]
            for size in range(1, self.run(position, source) + 1):
                targets = [pile for pile, top in tops if alternates(cards[-size], top)]
                if source in CELLS or size < len(cards):
                    targets += spaces
                yield from (carry(source, target, size) for target in targets)

    def run_limit(self, position: Position, move: Move) -> int | None:
        limit = longest_run(position, move.target)
        return limit if move.size > limit and move in self._fitting(position) else None

    def won(self, position: Position) -> bool:
        return suits_complete(position)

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
