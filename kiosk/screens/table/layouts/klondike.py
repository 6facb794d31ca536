"""Klondike's table: the seven columns, between the foundations and the stock."""

from collections.abc import Iterator

from engine.games.common import FOUNDATIONS
from engine.games.klondike import COLUMNS
from hw.declaration import Words
from kiosk.i18n.translator import N_, Translator
from kiosk.screens.table.layout import STOCK, WASTE, Layout, View
from kiosk.screens.table.spot import DOWN, UNDER_A_PLATE, Spot, by_suit, column, row
from kiosk.ui.ega import panels
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import CLEAR
from kiosk.ui.geometry import inset
from kiosk.ui.measures import GAP, MARGIN, STAGE

_STOCK_X = 571
_RAIL_INSET = -17, -10  # the tray's top and bottom are off the stage, which leaves two rails


class KlondikeLayout(Layout):
    title = N_("Klondike")
    goal = N_("Uncover every card, and build each suit up from its ace.")
    options = {
        "draw": Words(
            N_("Cards turned"),
            N_("Klondike: how many cards a click on the stock turns."),
            names={3: N_("Draw 3"), 1: N_("Draw 1")},
        ),
        "passes": Words(
            N_("Stock passes"),
            N_("Klondike: how often you may go through the stock."),
            names={0: N_("No limit"), 1: N_("1 pass"), 2: N_("2 passes"), 3: N_("3 passes")},
        ),
    }

    def arrange(self) -> dict[str, Spot]:
        draw = self.game.options["draw"]
        return {
            **by_suit(column(FOUNDATIONS, Spot(MARGIN, GAP))),
            **row(COLUMNS, Spot(x=90, y=GAP, mark="K", down=DOWN), gap=10),
            "stock": Spot(_STOCK_X, UNDER_A_PLATE, "spent", STOCK),
            "waste": Spot(_STOCK_X, y=126, label=WASTE, down=DOWN, shows=draw),
        }

    def decorate(self, view: View, _: Translator) -> Iterator[Sprite]:
        columns = self.around("t").move_to(y=STAGE.y, height=STAGE.height)
        yield panels.tray(inset(columns, *_RAIL_INSET), CLEAR)
