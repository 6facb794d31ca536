from collections.abc import Iterator

from engine.games.common import FOUNDATIONS
from engine.games.klondike import COLUMNS
from kiosk.ega import panels
from kiosk.ega.canvas import Sprite
from kiosk.ega.palette import CLEAR
from kiosk.language import N_
from kiosk.table.layout import STOCK, WASTE, Layout, View
from kiosk.table.spot import Spot, by_suit, grid


class Table(Layout):
    title = N_("Klondike")
    goal = N_("Uncover every card, and build each suit up from its ace.")
    options = {
        "draw": (
            N_("Cards turned"),
            N_("Klondike: how many cards a click on the stock turns."),
            {3: N_("Draw 3"), 1: N_("Draw 1")},
        ),
        "passes": (
            N_("Stock passes"),
            N_("Klondike: how often you may go through the stock."),
            {0: N_("No limit"), 1: N_("1 pass"), 2: N_("2 passes"), 3: N_("3 passes")},
        ),
    }

    def arrange(self) -> dict[str, Spot]:
        return {
            **by_suit(grid(FOUNDATIONS, Spot(8, 4), 1, (0, 76))),
            **grid(COLUMNS, Spot(90, 4, "K", down=18), 7, (65, 0)),
            "stock": Spot(571, 23, "spent", STOCK),
            "waste": Spot(571, 126, label=WASTE, down=18, shows=self.game.options["draw"]),
        }

    def decorate(self, view: View) -> Iterator[Sprite]:
        yield panels.tray(self.block("t").move_to(y=-10, height=330).inflate(34, 0), CLEAR)
