"""Klondike's table: the stock, the waste and the foundations, over the seven columns."""

from engine.common_rules import FOUNDATIONS
from engine.games.klondike import COLUMNS
from hw.declaration import Words
from kiosk.i18n.translator import N_
from kiosk.screens.table.layout import ALTERNATES, BUILDS_UP, Layout
from kiosk.screens.table.spot import DOWN, FAN, Spot, by_suit, row
from kiosk.ui.measures import CARD_WIDTH

_LEFT, _TOP, _GAP, _COLUMNS_Y = 35, 3, 31, 83
_HEADROOM = 30  # the longest column fits only by reaching up over the foot of the card above


class KlondikeLayout(Layout):
    lessons = {"f": BUILDS_UP, "t": ALTERNATES}
    options = {
        "draw": Words(
            N_("Cards turned"),
            N_("Klondike: how many cards the stock turns at a time."),
            names={3: N_("Draw 3"), 1: N_("Draw 1")},
        ),
        "passes": Words(
            N_("Stock passes"),
            N_("Klondike: how often you may go through the stock."),
            names={0: N_("No limit"), 1: N_("1 pass"), 2: N_("2 passes"), 3: N_("3 passes")},
        ),
    }

    def arrange(self) -> dict[str, Spot]:
        draw = self.game.options["draw"]
        columns = row(COLUMNS, Spot(_LEFT, _COLUMNS_Y, "K", down=DOWN, headroom=_HEADROOM), _GAP)
        step = CARD_WIDTH if self.settings.large else FAN
        fan = CARD_WIDTH + step * (draw - 1)
        return {
            "stock": Spot(_LEFT, _TOP, "spent", tally=1 if self.settings.left_handed else -1),
            "waste": Spot(columns["t2"].x, _TOP, across=step, shows=draw, width=fan),
            **by_suit(row(FOUNDATIONS, Spot(columns["t4"].x, _TOP), _GAP)),
            **columns,
        }
