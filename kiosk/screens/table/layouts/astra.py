"""Astra's table: seven columns, over a long fanned waste and the stock."""

from collections.abc import Iterator

from engine.games.astra import COLUMNS
from engine.moves import TURN
from engine.position import Position
from hw.declaration import Words
from kiosk.i18n.translator import N_
from kiosk.screens.table.layout import STOCK, WASTE, Layout
from kiosk.screens.table.spot import FAN, Spot, row
from kiosk.ui.measures import CARD_WIDTH

_LEFT, _FOOT_Y = 46, 228
_WASTE_SHOWS = 14


class AstraLayout(Layout):
    title = N_("Astra")
    goal = N_("Clear the columns onto the waste, one rank up or down.")
    options = {
        "wrap": Words(
            N_("King next to ace"),
            N_("Astra: whether an ace may go on a king, and a king on an ace."),
            names={False: N_("No wrap"), True: N_("Wrap")},
        )
    }

    def arrange(self) -> dict[str, Spot]:
        columns = row(COLUMNS, Spot(_LEFT, y=10, down=28, floor=202), gap=27)
        width = CARD_WIDTH + FAN * (_WASTE_SHOWS - 1)
        return columns | {
            "waste": Spot(_LEFT, _FOOT_Y, label=WASTE, across=FAN, shows=_WASTE_SHOWS, width=width),
            "stock": Spot(columns[COLUMNS[-1]].x, _FOOT_Y, "spent", STOCK),
        }

    def gives(self, pile: str) -> bool:
        return pile != "waste"

    def victory_positions(self, position: Position) -> Iterator[Position]:
        while position.piles["stock"]:
            position = self.game.apply(position, TURN)
            yield position
