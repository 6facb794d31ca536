"""Scrooge's table: two rows of six piles, beside the foundations and Deal Now."""

from pygame import Rect

from engine.games.common import FOUNDATIONS
from engine.games.scrooge import PILES
from kiosk.i18n.translator import N_
from kiosk.screens.table.layout import Layout
from kiosk.screens.table.spot import DOWN, Spot, block, by_suit, row
from kiosk.ui.measures import GAP

_LEFT, _PILE_GAP, _SECOND_ROW_Y = 14, 17, 157
_DEAL_NOW = Rect(484, 232, 125, 34)


class ScroogeLayout(Layout):
    title = N_("Scrooge")
    goal = N_("Build each suit up from its ace. Deal Now keeps the order.")

    def arrange(self) -> dict[str, Spot]:
        return {
            **row(PILES[:6], Spot(_LEFT, y=2, down=DOWN, floor=_SECOND_ROW_Y - GAP), _PILE_GAP),
            **row(PILES[6:], Spot(_LEFT, _SECOND_ROW_Y, down=DOWN), _PILE_GAP),
            **by_suit(block(FOUNDATIONS, Spot(_DEAL_NOW.x, y=42), columns=2, gap=(15, 15))),
        }

    def redeal_button(self) -> Rect:
        return self.sided(_DEAL_NOW)
