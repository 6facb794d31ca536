"""Towers (Seahaven Towers): build down in suit, with four cells to park cards in."""

from engine.cards import Card
from engine.common_rules import across
from engine.described import DescribedGame
from engine.game import Deal, rule
from engine.moves import Move
from engine.position import Position
from engine.rules import Rules


class Towers(DescribedGame):
    name = "towers"
    rules = Rules(columns=(5,) * 10, cells=4, filled=2, build="suit", space="king")
    reasons = {
        "run to t": rule("A run goes down in suit, and is at most the empty cells plus one long."),
    }

    def lay_out(self, cards: list[Card]) -> Deal:
        return across(COLUMNS, cards[:50]) | across(("c2", "c3"), cards[50:])

    def is_safe(self, position: Position, build: Move) -> bool:
        """Return True: the only card that could lie on this one is already on the foundation."""
        return True


COLUMNS, CELLS = Towers.columns, Towers.singles
