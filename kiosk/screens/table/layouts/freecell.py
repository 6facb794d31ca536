"""FreeCell's table: the cells and the foundations, over eight columns."""

from engine.common_rules import FOUNDATIONS
from engine.games.freecell import CELLS, COLUMNS
from kiosk.screens.table.layout import ALTERNATES, BUILDS_UP, PARKS, Layout
from kiosk.screens.table.spot import DOWN, Spot, by_suit, row

_LEFT, _TOP, _GAP, _COLUMNS_Y = 30, 2, 20, 80
_UPPER_LEFT, _UPPER_GAP, _FOUNDATIONS_X = 14, 12, 370


class FreeCellLayout(Layout):
    lessons = {"f": BUILDS_UP, "t": ALTERNATES, "c": PARKS}

    def arrange(self) -> dict[str, Spot]:
        return {
            **row(CELLS, Spot(_UPPER_LEFT, _TOP, "cell"), _UPPER_GAP),
            **by_suit(row(FOUNDATIONS, Spot(_FOUNDATIONS_X, _TOP), _UPPER_GAP)),
            **row(COLUMNS, Spot(_LEFT, _COLUMNS_Y, down=DOWN), _GAP),
        }
