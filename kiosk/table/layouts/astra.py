from collections.abc import Iterator

from engine.games.astra import COLUMNS
from engine.moves import TURN
from engine.position import Position
from kiosk.language import N_
from kiosk.table.layout import STOCK, WASTE, Layout
from kiosk.table.spot import Spot, grid


class Table(Layout):
    title = N_("Astra")
    goal = N_("Clear the columns onto the waste, one rank up or down.")
    options = {
        "wrap": (
            N_("King next to ace"),
            N_("Astra: whether an ace may go on a king, and a king on an ace."),
            {False: N_("No wrap"), True: N_("Wrap")},
        )
    }

    def arrange(self) -> dict[str, Spot]:
        return grid(COLUMNS, Spot(46, 10, down=28, floor=202), 7, (82, 0)) | {
            "waste": Spot(46, 228, label=WASTE, across=31, shows=14, width=55 + 31 * 13),
            "stock": Spot(538, 228, "spent", STOCK),
        }

    def gives(self, pile: str) -> bool:
        return pile != "waste"

    def encore(self, position: Position) -> Iterator[Position]:
        while position.piles["stock"]:
            position = self.game.apply(position, TURN)
            yield position
