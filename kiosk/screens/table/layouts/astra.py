"""Astra's table: seven columns, over the stock and the waste."""

from collections.abc import Iterator

from engine.games.astra import COLUMNS
from engine.moves import TURN
from engine.position import Position
from hw.declaration import Words
from kiosk.i18n.translator import N_
from kiosk.screens.table.layout import ONE_RANK, STOCK, WASTE, Layout
from kiosk.screens.table.spot import Spot, row
from kiosk.ui.measures import CARD_WIDTH

_LEFT, _GAP, _FOOT_Y = 46, 27, 220


class AstraLayout(Layout):
    lessons = {"waste": ONE_RANK}
    options = {
        "wrap": Words(
            N_("King next to ace"),
            N_("Astra: whether an ace may go on a king, and a king on an ace."),
            names={False: N_("No wrap"), True: N_("Wrap")},
        )
    }

    def arrange(self) -> dict[str, Spot]:
        return row(COLUMNS, Spot(_LEFT, y=6, down=28, floor=200), _GAP) | {
            "stock": Spot(_LEFT, _FOOT_Y, "spent", STOCK),
            "waste": Spot(_LEFT + CARD_WIDTH + _GAP, _FOOT_Y, label=WASTE),
        }

    def gives(self, pile: str) -> bool:
        return pile != "waste"

    def victory_positions(self, position: Position) -> Iterator[Position]:
        """Yield the positions in which the rest of the stock is turned onto the waste."""
        while position.piles["stock"]:
            position = self.game.apply(position, TURN)
            yield position
