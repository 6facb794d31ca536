"""TidyUp's table: four rows of nine places."""

from engine.errors import IllegalMoveError
from engine.games.tidyup import PLACES
from engine.moves import Move
from kiosk.i18n.translator import N_
from kiosk.screens.table.hand import ChoosingHand, Grip
from kiosk.screens.table.layout import Layout
from kiosk.screens.table.spot import ROW_GAP, TOP, Spot, block
from kiosk.ui.measures import GAP, MARGIN


class GapHand(ChoosingHand):
    """TidyUp's hand: a click on a gap fetches the card that fits it.

    If two cards fit, the gap takes the one that follows its left neighbour.
    """

    def click(self, grip: Grip, plays: bool = True) -> Move | None:
        if self.picked or self.cheating or self.play.position.piles[grip.pile]:
            return super().click(grip, plays)
        if move := next((move for move in self.legal if move.target == grip.pile), None):
            return move
        raise IllegalMoveError(N_("No card fits that gap."))


class TidyUpLayout(Layout):
    lessons = {"t": N_("it continues its neighbour's suit")}
    hand = GapHand

    def arrange(self) -> dict[str, Spot]:
        return block(PLACES, Spot(3 * MARGIN, TOP), columns=9, gap=(3 * GAP, ROW_GAP))
