"""King'n'Ace's table: two columns of foundations, with four piles on each side, and the stock."""

from collections.abc import Iterator

from pygame import Rect

from engine.games.kingnace import FOUNDATIONS, PILES
from kiosk.i18n.translator import N_, Translator
from kiosk.screens.table.hand import ChoosingHand
from kiosk.screens.table.layout import STOCK, WASTE, Layout, View
from kiosk.screens.table.spot import TOP, Spot, by_suit, column
from kiosk.ui import theme
from kiosk.ui.ega import text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import BLACK, GOLD
from kiosk.ui.geometry import inset
from kiosk.ui.measures import CARD_HEIGHT, LARGE

_FOOT_Y = 220
_TRAY_PADDING = 34, 20
_ARROW, _ARROW_GAP = (24, CARD_HEIGHT), 2


def _outside(card: Rect, size: tuple[int, int], gap: int, left: bool) -> Rect:
    """Return a box of this size to the left or right of a card, level with its middle."""
    box = Rect((card.x - gap - size[0] if left else card.right + gap, 0), size)
    return box.move_to(centery=card.centery)


class KingNAceLayout(Layout):
    lessons = {"f": N_("it is next in its suit"), "t": N_("park it there")}
    hand = ChoosingHand
    open_stock = True

    def arrange(self) -> dict[str, Spot]:
        return {
            **column(PILES[:4], Spot(x=56, y=TOP, tally=-1)),
            **by_suit(column(FOUNDATIONS[:4], Spot(x=166, y=TOP))),
            **by_suit(column(FOUNDATIONS[4:], Spot(x=229, y=TOP))),
            **column(PILES[4:], Spot(x=339, y=TOP, tally=1)),
            "stock": Spot(x=482, y=_FOOT_Y, mark="spent", label=STOCK),
            "waste": Spot(x=564, y=_FOOT_Y, label=WASTE),
        }

    def decorate(self, view: View, _: Translator) -> Iterator[Sprite]:
        yield theme.panel(inset(self.around("f"), *(-side for side in _TRAY_PADDING)))
        for pile in FOUNDATIONS:
            rising = pile in FOUNDATIONS[:4]
            box = _outside(self.spots[pile].rect, _ARROW, _ARROW_GAP, left=rising)
            yield text.label("↑" if rising else "↓", box, GOLD, shadow=BLACK, scale=LARGE)
