from collections.abc import Iterator

from pygame import Rect

from engine.games.shift import PLACES
from kiosk.ega import panels, text
from kiosk.ega.canvas import Sprite
from kiosk.ega.palette import BLACK, NAVY, YELLOW
from kiosk.ega.sheet import picture
from kiosk.language import N_, _
from kiosk.table.layout import Layout, View
from kiosk.table.spot import Spot, grid


class Table(Layout):
    title = N_("Shift")
    goal = N_("Slide the cards into order, from ace to king.")

    def arrange(self) -> dict[str, Spot]:
        return grid(PLACES, Spot(106, 42), 7, (62, 80))

    def decorate(self, view: View) -> Iterator[Sprite]:
        yield panels.tray(self.block("t").inflate(30, 30))
        yield panels.tray(Rect(225, 230, 190, 60), NAVY)
        yield text.label(_("Goal"), Rect(233, 230, 58, 60), YELLOW, shadow=BLACK)
        for index, card in enumerate(self.game.pack):
            yield picture(f"mini/{card}"), (296 + index % 7 * 15, 242 + index // 7 * 19)
