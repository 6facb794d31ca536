from collections.abc import Iterator

from pygame import Rect

from engine.games.kingnace import FOUNDATIONS, PILES
from kiosk.ega import panels, text
from kiosk.ega.canvas import Sprite
from kiosk.ega.palette import BLACK, GOLD, GREY, NAVY
from kiosk.language import N_
from kiosk.table.hand import ChoosyHand
from kiosk.table.layout import STOCK, WASTE, Layout, View
from kiosk.table.spot import Spot, by_suit, grid

_ROWS = 0, 76


class Table(Layout):
    title = N_("King'n'Ace")
    goal = N_("Build each suit up from its ace, and down from its king.")
    hand = ChoosyHand
    open_stock = True

    def arrange(self) -> dict[str, Spot]:
        return {
            **grid(PILES[:4], Spot(76, 4), 1, _ROWS),
            **by_suit(grid(FOUNDATIONS[:4], Spot(190, 4), 1, _ROWS)),
            **by_suit(grid(FOUNDATIONS[4:], Spot(253, 4), 1, _ROWS)),
            **grid(PILES[4:], Spot(367, 4), 1, _ROWS),
            "stock": Spot(524, 66, "spent", STOCK),
            "waste": Spot(524, 186, label=WASTE),
        }

    def decorate(self, view: View) -> Iterator[Sprite]:
        middle = self.block("f")
        yield panels.tray(middle.inflate(68, 40), NAVY)
        for index, pile in enumerate(FOUNDATIONS):
            arrow, side = ("↑", -26) if index < 4 else ("↓", 57)
            box = self.spots[pile].rect.move(side, 0).move_to(width=24)
            yield text.label(arrow, box, GOLD, shadow=BLACK, scale=2)
        for index, pile in enumerate(PILES):
            spot = self.spots[pile]
            box = Rect(spot.x + (-28 if index < 4 else 60), spot.y + 28, 23, 16)
            yield panels.plate(box)
            yield text.label(str(len(view.position.piles[pile])), box.inflate(2, 0), GREY)
