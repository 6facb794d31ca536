from collections.abc import Iterator

from pygame import Rect

from engine.games.calculation import PILES, ranks_to_come
from engine.games.common import FOUNDATIONS
from kiosk.ega import panels, text
from kiosk.ega.canvas import Sprite
from kiosk.ega.palette import BLACK, NAVY, SKY, WHITE, YELLOW
from kiosk.language import N_, _
from kiosk.table.hand import ChoosyHand
from kiosk.table.layout import STOCK, Layout, View
from kiosk.table.spot import Spot, grid
from kiosk.wording import RANK_SIGNS


class Table(Layout):
    title = N_("Calculation")
    goal = N_("Count up to four kings, in steps of 1, 2, 3 and 4.")
    hand = ChoosyHand
    open_stock = True

    def arrange(self) -> dict[str, Spot]:
        return {
            **grid(PILES, Spot(8, 23, label="{}", down=18), 5, (63, 0)),
            "stock": Spot(336, 124, "spent", STOCK),
            **grid(FOUNDATIONS, Spot(412, 4, width=224), 1, (0, 76)),
        }

    def decorate(self, view: View) -> Iterator[Sprite]:
        for step, pile in enumerate(FOUNDATIONS, 1):
            panel = self.spots[pile].rect.move(59, 0).move_to(width=165)
            signs = [RANK_SIGNS[rank - 1] for rank in ranks_to_come(view.position, pile)]
            line = Rect(panel.x + 11, panel.y + 8, 143, 28)
            yield panels.tray(panel, NAVY)
            yield text.label(f"+{step}", line, SKY, "midleft")
            yield text.label(_("Next") if signs else _("Done"), line.inflate(-70, 0), WHITE)
            yield text.label("".join(signs[:1]), line, YELLOW, "midright", BLACK, scale=2)
            for index, sign in enumerate(signs[1:]):
                box = Rect(line.x + index % 6 * 24, line.bottom + index // 6 * 14, 24, 14)
                yield text.label(sign, box, SKY)
