"""Calculation's table: five piles, the stock, and the foundations, each with the ranks to come."""

from collections.abc import Iterator

from pygame import Rect

from engine.games.calculation import PILES, ranks_to_come
from engine.games.common import FOUNDATIONS
from kiosk.i18n.translator import N_, Translator
from kiosk.screens.table.hand import ChoosingHand
from kiosk.screens.table.layout import STOCK, Layout, View
from kiosk.screens.table.spot import DOWN, UNDER_A_PLATE, Spot, column, row
from kiosk.screens.wording import RANK_SIGNS
from kiosk.ui.ega import panels, text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import BLACK, NAVY, SKY, WHITE, YELLOW
from kiosk.ui.geometry import beside, grid, inset, top_of
from kiosk.ui.measures import CARD_WIDTH, GAP, LARGE, LINE, MARGIN

_PANEL_WIDTH, _PANEL_PADDING = 165, 11
_WORD_INSET = 35  # leaves room for the step and the next rank
_SIGN_WIDTH, _SIGNS_A_ROW = 24, 6


class CalculationLayout(Layout):
    title = N_("Calculation")
    goal = N_("Count up to four kings, in steps of 1, 2, 3 and 4.")
    hand = ChoosingHand
    open_stock = True

    def arrange(self) -> dict[str, Spot]:
        return {
            **row(PILES, Spot(MARGIN, UNDER_A_PLATE, label="{}", down=DOWN), gap=MARGIN),
            "stock": Spot(x=336, y=124, mark="spent", label=STOCK),
            **column(FOUNDATIONS, Spot(x=412, y=GAP, width=CARD_WIDTH + GAP + _PANEL_WIDTH)),
        }

    def decorate(self, view: View, _: Translator) -> Iterator[Sprite]:
        for step, pile in enumerate(FOUNDATIONS, 1):
            panel = beside(self.spots[pile].rect, _PANEL_WIDTH, GAP)
            signs = [RANK_SIGNS[rank - 1] for rank in ranks_to_come(view.position, pile)]
            line = top_of(inset(panel, _PANEL_PADDING, MARGIN), LARGE * LINE)
            yield panels.tray(panel, NAVY)
            yield text.label(f"+{step}", line, SKY, "midleft")
            yield text.label(_("Next") if signs else _("Done"), inset(line, _WORD_INSET, 0), WHITE)
            yield text.label("".join(signs[:1]), line, YELLOW, "midright", BLACK, scale=LARGE)
            cells = grid(Rect(line.bottomleft, (_SIGN_WIDTH, LINE)), len(signs), _SIGNS_A_ROW)
            for sign, cell in zip(signs[1:], cells, strict=False):
                yield text.label(sign, cell, SKY)
