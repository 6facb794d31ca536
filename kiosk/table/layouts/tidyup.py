from engine.games.tidyup import PLACES
from kiosk.language import N_
from kiosk.table.hand import ChoosyHand
from kiosk.table.layout import Layout
from kiosk.table.spot import Spot, grid


class Table(Layout):
    title = N_("TidyUp")
    goal = N_("Fill the gaps until each row runs A 7 8 9 10 J Q K in its suit.")
    hand = ChoosyHand

    def arrange(self) -> dict[str, Spot]:
        return grid(PLACES, Spot(24, 4), 9, (67, 76))
