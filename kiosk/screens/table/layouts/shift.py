"""Shift's table: two rows of seven in a tray, over a small picture of the goal."""

from collections.abc import Iterator
from itertools import pairwise

from pygame import Rect

from engine.games.shift import PLACES
from engine.moves import Move, carry
from kiosk.i18n.translator import N_, Translator
from kiosk.screens.table.hand import Grip, Hand
from kiosk.screens.table.layout import Layout, View
from kiosk.screens.table.spot import Spot, block
from kiosk.ui import theme
from kiosk.ui.cards import face
from kiosk.ui.ega import text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import BLACK, YELLOW
from kiosk.ui.geometry import grid, inset, left_of
from kiosk.ui.measures import MARGIN, STAGE

_COLUMNS, _CARD_GAP, _TRAY_PADDING = 7, 7, 15
_GOAL = Rect(0, 230, 190, 60).move_to(centerx=STAGE.centerx)
_GOAL_WORD = left_of(inset(_GOAL, MARGIN, 0), 58)
_FIRST_MINI = Rect(296, 242, 15, 19)


class SlidingHand(Hand):
    """Shift's hand: a clicked card in the gap's row pushes the cards between them along."""

    def prelude(self, grip: Grip) -> list[Move]:
        (gap,) = map(PLACES.index, self.play.position.empty(PLACES))
        place = PLACES.index(grip.pile)
        if self.cheating or place == gap or place // _COLUMNS != gap // _COLUMNS:
            return []
        way = [PLACES[each] for each in range(gap, place, 1 if place > gap else -1)]
        return [carry(card, into) for into, card in pairwise(way)]


class ShiftLayout(Layout):
    hand = SlidingHand
    lessons = {"t": N_("slide it into the gap")}

    def arrange(self) -> dict[str, Spot]:
        return block(PLACES, Spot(x=106, y=42), _COLUMNS, (_CARD_GAP, _CARD_GAP))

    def decorate(self, view: View, _: Translator) -> Iterator[Sprite]:
        pack = self.game.pack
        yield self.tray(inset(self.around("t"), -_TRAY_PADDING))
        yield theme.panel(_GOAL)
        yield text.label(_("Goal"), _GOAL_WORD, YELLOW, shadow=BLACK)
        for card, place in zip(pack, grid(_FIRST_MINI, len(pack), _COLUMNS), strict=True):
            yield face(card, "mini", self.settings.letters), place.topleft
