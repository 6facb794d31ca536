from pygame import Rect

from engine.games.common import FOUNDATIONS
from engine.games.scrooge import PILES
from kiosk.language import N_
from kiosk.table.layout import Layout
from kiosk.table.spot import Spot, by_suit, grid


class Table(Layout):
    title = N_("Scrooge")
    goal = N_("Build each suit up from its ace. Deal Now keeps the order.")

    def arrange(self) -> dict[str, Spot]:
        return {
            **grid(PILES[:6], Spot(14, 2, down=18, floor=153), 6, (72, 0)),
            **grid(PILES[6:], Spot(14, 157, down=18), 6, (72, 0)),
            **by_suit(grid(FOUNDATIONS, Spot(484, 42), 2, (70, 88))),
        }

    def redeal_button(self) -> Rect:
        return self.sided(Rect(484, 232, 125, 34))
