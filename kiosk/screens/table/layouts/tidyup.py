"""TidyUp's table: four rows of nine places."""

from engine.games.tidyup import PLACES
from kiosk.i18n.translator import N_
from kiosk.screens.table.hand import ChoosingHand
from kiosk.screens.table.layout import Layout
from kiosk.screens.table.spot import ROW_GAP, Spot, block
from kiosk.ui.measures import GAP, MARGIN


class TidyUpLayout(Layout):
    title = N_("TidyUp")
    goal = N_("Fill the gaps until each row runs A 7 8 9 10 J Q K in its suit.")
    hand = ChoosingHand

    def arrange(self) -> dict[str, Spot]:
        return block(PLACES, Spot(3 * MARGIN, GAP), columns=9, gap=(3 * GAP, ROW_GAP))
