from collections.abc import Iterator

from pygame import Rect

from engine.games.elfer import PLACES
from engine.position import Position
from kiosk.ega import panels, text
from kiosk.ega.canvas import Sprite
from kiosk.ega.palette import BLACK, NAVY, WHITE, YELLOW
from kiosk.language import N_, _
from kiosk.table.hand import SetHand
from kiosk.table.layout import STOCK, Layout, View
from kiosk.table.spot import Spot, grid

_SETS = "A + 10", "2 + 9", "3 + 8", "4 + 7", "5 + 6", "J + Q + K"


class Table(Layout):
    title = N_("Elfer")
    goal = N_("Take pairs that total 11, or J, Q and K, until the stock is empty.")
    hand = SetHand

    def arrange(self) -> dict[str, Spot]:
        return grid(PLACES, Spot(56, 28), 4, (76, 90)) | {
            "out": Spot(424, 208, label=N_("Taken {}")),
            "stock": Spot(528, 208, "spent", STOCK),
        }

    def in_play(self, position: Position, pile: str) -> bool:
        return pile in PLACES

    def decorate(self, view: View) -> Iterator[Sprite]:
        yield panels.tray(self.block("t").inflate(36, 36))
        panel = self.sided(Rect(404, 10, 200, 150))
        yield panels.tray(panel, NAVY)
        line = Rect(panel.x + 8, panel.y + 14, panel.width - 16, text.LINE)
        yield text.label(_("Sets to take"), line, YELLOW, shadow=BLACK)
        for row, cards in enumerate(_SETS):
            yield text.label(cards, line.move(0, 21 + 17 * row), WHITE)
