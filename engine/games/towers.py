"""Towers (Seahaven Towers): build down in suit, with four cells to park cards in."""

from collections.abc import Iterator

from engine.cards import ABOVE, KING, Card, follows, rank
from engine.game import Deal, Game, rule
from engine.games.common import FOUNDATIONS, across, run_length, suits_complete, up_in_suit
from engine.moves import Move, carry
from engine.position import Position, numbered

COLUMNS = numbered("t", 10)
CELLS = numbered("c", 4)


class Towers(Game):
    name = "towers"
    piles = (*COLUMNS, *CELLS, *FOUNDATIONS)
    singles = CELLS
    alike = (COLUMNS, CELLS)
    reasons = {
        "from f": rule("Nothing leaves a foundation."),
        "to f": rule("Foundations build up in suit from the ace."),
        "c to c": rule("Nothing moves from cell to cell."),
        "to c": rule("That place holds only one card."),
        "to empty t": rule("Only a king goes here: not a whole column, nor too long a run."),
        "run to t": rule("A run goes down in suit, and is at most the empty cells plus one long."),
        "to t": rule("Columns build down in suit."),
    }
    loss = rule("The cells are full, and no card can move.")

    def lay_out(self, cards: list[Card]) -> Deal:
        return across(COLUMNS, cards[:50]) | across(("c2", "c3"), cards[50:])

    def run(self, position: Position, pile: str) -> int:
        if pile not in COLUMNS:
            return super().run(position, pile)
        return run_length(position.piles[pile], lambda card, under: follows(under, card))

    def moves(self, position: Position) -> Iterator[Move]:
        yield from up_in_suit(position, COLUMNS + CELLS)
        column_of = {top: column for column, top in position.tops(COLUMNS)}
        free_cells = position.empty(CELLS)
        yield from (carry(source, cell) for source in column_of.values() for cell in free_cells)
        for source in COLUMNS + CELLS:
            cards = position.piles[source]
            for size in range(1, min(self.run(position, source), len(free_cells) + 1) + 1):
                card = cards[-size]
                if rank(card) != KING and ABOVE[card] in column_of:
                    yield carry(source, column_of[ABOVE[card]], size)
                elif rank(card) == KING and (source in CELLS or size < len(cards)):
                    yield from (carry(source, space, size) for space in position.empty(COLUMNS))

    def won(self, position: Position) -> bool:
        return suits_complete(position)

    def is_safe(self, position: Position, build: Move) -> bool:
        """Return True: the only card that could lie on this one is already on the foundation."""
        return True
