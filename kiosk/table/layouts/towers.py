from engine.games.common import FOUNDATIONS
from engine.games.towers import CELLS, COLUMNS
from kiosk.language import N_
from kiosk.table.layout import Layout
from kiosk.table.spot import Spot, by_suit, grid


class Table(Layout):
    title = N_("Towers")
    goal = N_("Build each suit up from its ace, with four cells to park cards in.")

    def arrange(self) -> dict[str, Spot]:
        left = grid(FOUNDATIONS[:2], Spot(9, 3), 2, (63, 0))
        right = grid(FOUNDATIONS[2:], Spot(513, 3), 2, (63, 0))
        return {
            **by_suit(left | right),
            **grid(CELLS, Spot(198, 3, "cell"), 4, (63, 0)),
            # Seventeen cards fit only by reaching up over the foot of the card above.
            **grid(COLUMNS, Spot(9, 84, "K", down=18, headroom=58), 10, (63, 0)),
        }
