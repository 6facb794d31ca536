"""Towers' table: the cells between the foundations, over ten columns."""

from engine.common_rules import FOUNDATIONS
from engine.games.towers import CELLS, COLUMNS
from kiosk.i18n.translator import N_
from kiosk.screens.table.layout import BUILDS_UP, PARKS, Layout
from kiosk.screens.table.spot import DOWN, Spot, by_suit, row
from kiosk.ui.measures import CARD_HEIGHT, MARGIN

_LEFT, _TOP = 9, 1
_HEADROOM = 64  # seventeen cards fit only by reaching up over the foot of the card above


class TowersLayout(Layout):
    lessons = {"f": BUILDS_UP, "t": N_("down in suit"), "c": PARKS}

    def arrange(self) -> dict[str, Spot]:
        first = Spot(_LEFT, _TOP + CARD_HEIGHT + MARGIN, "K", down=DOWN, headroom=_HEADROOM)
        columns = row(COLUMNS, first, MARGIN)
        left = row(FOUNDATIONS[:2], Spot(_LEFT, _TOP), MARGIN)
        right = row(FOUNDATIONS[2:], Spot(columns["t9"].x, _TOP), MARGIN)
        cells = row(CELLS, Spot(columns["t4"].x, _TOP, "cell"), MARGIN)
        return by_suit(left | right) | cells | columns
