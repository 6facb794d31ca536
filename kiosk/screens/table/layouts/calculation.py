"""Calculation's table: the foundations, each with its ranks to come, over the stock and piles."""

from collections.abc import Iterator

from pygame import Rect

from engine.common_rules import FOUNDATIONS
from engine.games.calculation import PILES, ranks_to_come
from kiosk.i18n.translator import N_, Translator
from kiosk.screens.table.hand import ChoosingHand, Grip
from kiosk.screens.table.layout import STOCK, Layout, View
from kiosk.screens.table.spot import DOWN, TOP, Spot, row
from kiosk.ui import theme
from kiosk.ui.ega import text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import SKY, WHITE, YELLOW
from kiosk.ui.geometry import beside, grid, inset, top_of
from kiosk.ui.measures import CARD_WIDTH, GAP, LINE, MARGIN, RIM

_PANEL_WIDTH, _PANEL_GAP = 100, 1
_SIGN_WIDTH, _SIGNS_A_ROW = 21, 4
_PILES_X, _PILES_Y, _PILE_GAP = 170, 82, 36


class _AnywhereHand(ChoosingHand):
    """A hand for piles that take any card, where fitting a pile is no reason to hesitate."""

    def is_dilemma(self, grip: Grip) -> bool:
        return False


class CalculationLayout(Layout):
    lessons = {"f": N_("it is next in the count"), "t": N_("park it there")}
    hand = _AnywhereHand
    open_stock = True

    def arrange(self) -> dict[str, Spot]:
        width = CARD_WIDTH + _PANEL_GAP + _PANEL_WIDTH
        return {
            **row(FOUNDATIONS, Spot(2, TOP, width=width), gap=width - CARD_WIDTH + GAP),
            "stock": Spot(x=42, y=130, mark="spent", label=STOCK),
            **row(PILES, Spot(_PILES_X, _PILES_Y, down=DOWN), _PILE_GAP),
        }

    def decorate(self, view: View, _: Translator) -> Iterator[Sprite]:
        for step, pile in enumerate(FOUNDATIONS, 1):
            panel = beside(self.spots[pile].rect, _PANEL_WIDTH, _PANEL_GAP)
            signs = [*map(self.settings.sign, ranks_to_come(view.position, pile))]
            line = top_of(inset(panel, MARGIN, RIM + 1), LINE)
            yield theme.panel(panel)
            yield text.label(f"+{step}", line, WHITE, "midleft")
            yield text.label(f"→ {signs[0]}" if signs else _("Done"), line, YELLOW, "midright")
            first = Rect(line.x, line.bottom + 2, _SIGN_WIDTH, LINE)
            for sign, cell in zip(signs[1:], grid(first, len(signs), _SIGNS_A_ROW), strict=False):
                yield text.label(sign, cell, SKY)
