"""Scrooge's table: the foundations and Deal Now, over two rows of six piles."""

from collections.abc import Iterator

from pygame import Rect

from engine.common_rules import FOUNDATIONS
from engine.games.scrooge import PILES
from kiosk.i18n.translator import N_, Translator
from kiosk.screens.table.layout import BUILDS_UP, Layout, View
from kiosk.screens.table.spot import DOWN, TOP, Spot, by_suit, row
from kiosk.ui import theme
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.geometry import inset
from kiosk.ui.measures import BUTTON_HEIGHT, CARD_WIDTH, RIM, WIDE_GAP

# Three rows are too high for the stage, so the foundations stand over the gaps between the piles.
_LEFT, _GAP, _FIRST_ROW_Y, _SECOND_ROW_Y = 7, 59, 62, 184
_FOUNDATIONS_X = _LEFT + (CARD_WIDTH + _GAP) // 2
_DEAL_NOW = Rect(508, 10, 124, BUTTON_HEIGHT)


class ScroogeLayout(Layout):
    lessons = {"f": BUILDS_UP, "t": N_("down in suit")}

    def arrange(self) -> dict[str, Spot]:
        return {
            **by_suit(row(FOUNDATIONS, Spot(_FOUNDATIONS_X, TOP), _GAP)),
            **row(
                PILES[:6],
                Spot(_LEFT, _FIRST_ROW_Y, down=DOWN, floor=_SECOND_ROW_Y - WIDE_GAP),
                _GAP,
            ),
            **row(PILES[6:], Spot(_LEFT, _SECOND_ROW_Y, down=DOWN), _GAP),
        }

    def decorate(self, view: View, _: Translator) -> Iterator[Sprite]:
        shelf = inset(self.around("f"), -2 * RIM, 0).move_to(bottom=_FIRST_ROW_Y - WIDE_GAP)
        yield theme.panel(shelf)

    def redeal_button(self) -> Rect:
        return self.sided(_DEAL_NOW)
