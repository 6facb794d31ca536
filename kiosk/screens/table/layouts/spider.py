"""Spider's table: ten columns of the stage's whole height, beside the stock and the suits done."""

from engine.cards import KING, suit
from engine.games.spider import COLUMNS
from engine.moves import Move
from hw.declaration import Words
from kiosk.i18n.translator import N_
from kiosk.screens.table.hand import Grip, Hand
from kiosk.screens.table.layout import Layout
from kiosk.screens.table.spot import DOWN, UNDER_A_PLATE, Bundles, Spot, row
from kiosk.ui.measures import INDEX_HEIGHT

_LEFT, _TOP, _GAP = 3, 2, 2
_SIDE_X, _OUT_Y = 579, 134


class SpiderHand(Hand):
    """Spider's hand: a click prefers a card of the same suit, and then the longest run."""

    def best(self, grip: Grip) -> list[Move]:
        game, position, moves = self.play.game, self.play.position, super().best(grip)
        own = suit(position.piles[grip.pile][-1])
        joins = [move for move in moves if suit(position.top(move.target) or "--") == own]
        return [max(joins, key=lambda move: game.run(position, move.target))] if joins else moves


class SpiderLayout(Layout):
    lessons = {"t": N_("down, and best in suit")}
    hand = SpiderHand
    options = {
        "suits": Words(
            N_("Suits"),
            N_("Spider: the more suits, the harder the game."),
            names={1: N_("One suit"), 2: N_("Two suits"), 4: N_("Four suits")},
        )
    }
    pile_help = {
        "stock": N_("The stock: choose it to deal a card onto each column."),
        "out": N_("The suits that you have finished."),
    }

    def arrange(self) -> dict[str, Spot]:
        rows, suits = Bundles(len(COLUMNS), step=4), Bundles(KING, step=INDEX_HEIGHT)
        return row(COLUMNS, Spot(_LEFT, _TOP, down=DOWN), _GAP) | {
            "stock": Spot(_SIDE_X, UNDER_A_PLATE, "spent", N_("{} left"), bundles=rows),
            "out": Spot(_SIDE_X, _OUT_Y, label=N_("{} of 8"), bundles=suits),
        }

    @property
    def turns_stock(self) -> bool:
        return True
