"""Elfer's table: three rows of four in a tray, beside a list of the sets and the stock."""

from collections.abc import Iterator

from pygame import Rect

from engine.games.elfer import PLACES
from engine.position import Position
from kiosk.i18n.translator import N_, Translator
from kiosk.screens.table.hand import SetHand
from kiosk.screens.table.layout import STOCK, Layout, View
from kiosk.screens.table.spot import Spot, block
from kiosk.ui.ega import panels, text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import BLACK, NAVY, WHITE, YELLOW
from kiosk.ui.geometry import below, inset, stack, top_of
from kiosk.ui.measures import LINE, MARGIN, RIM

_SETS = "A + 10", "2 + 9", "3 + 8", "4 + 7", "5 + 6", "J + Q + K"
_PANEL = Rect(404, 10, 200, 150)
_FOOT_Y = 208


class ElferLayout(Layout):
    title = N_("Elfer")
    goal = N_("Take pairs that total 11, or J, Q and K, until the stock is empty.")
    hand = SetHand

    def arrange(self) -> dict[str, Spot]:
        return block(PLACES, Spot(x=56, y=28), columns=4, gap=(21, 17)) | {
            "out": Spot(x=424, y=_FOOT_Y, label=N_("Taken {}")),
            "stock": Spot(x=528, y=_FOOT_Y, mark="spent", label=STOCK),
        }

    def in_play(self, position: Position, pile: str) -> bool:
        return pile in PLACES

    def decorate(self, view: View, _: Translator) -> Iterator[Sprite]:
        panel = self.sided(_PANEL)
        head = top_of(inset(panel, MARGIN, LINE), LINE)
        lines = stack(below(head, LINE, gap=LINE // 2), len(_SETS), gap=3)
        yield panels.tray(inset(self.around("t"), -3 * RIM))
        yield panels.tray(panel, NAVY)
        yield text.label(_("Sets to take"), head, YELLOW, shadow=BLACK)
        for cards, line in zip(_SETS, lines, strict=True):
            yield text.label(cards, line, WHITE)
