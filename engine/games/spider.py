"""Spider: build whole suits down from the king, in ten columns."""

from collections.abc import Iterator, Mapping

from engine.cards import PACK, suit
from engine.described import DescribedGame
from engine.game import rule
from engine.moves import TURN, Move
from engine.position import Position
from engine.rules import Rules

_SUITS = {1: "S", 2: "HS", 4: "CDHS"}


class Spider(DescribedGame):
    name = "spider"
    choices = {"suits": (1, 2, 4)}
    rules = Rules(
        packs=2,
        columns=(6,) * 4 + (5,) * 6,
        hidden=(5,) * 4 + (4,) * 6,
        build="rank",
        lift="suit",
        home="suits",
        stock="columns",
    )
    reasons = {
        "run to t": rule("Only a run in one suit moves together, onto a card one rank higher."),
        "turn": rule("Fill every column before you deal from the stock."),
    }

    def __init__(self, options: Mapping[str, object] | None = None) -> None:
        super().__init__(options)
        one = tuple(card for card in PACK if suit(card) in _SUITS[self.options["suits"]])
        self.pack = one * (len(self.pack) // len(one))

    def moves(self, position: Position) -> Iterator[Move]:
        """Yield the moves, with no turn while a column is empty and there are cards to fill it."""
        may_turn = not position.empty(COLUMNS) or position.cards_in(COLUMNS) < len(COLUMNS)
        return (move for move in super().moves(position) if may_turn or move != TURN)


COLUMNS = Spider.columns
