"""What a left click on the table means."""

from math import inf

from engine.errors import IllegalMoveError
from engine.moves import Move
from engine.position import kind
from kiosk.i18n.translator import N_
from kiosk.screens.table.hand import Grip, Hand, SetHand
from kiosk.screens.table.scene import Scene
from kiosk.ui.ega.canvas import Point
from kiosk.ui.mouse import Press

_DOUBLE_CLICK = 0.5  # seconds


class Clicks:
    """Tells single clicks from double ones, and has the hand make a move of each."""

    def __init__(self, hand: Hand) -> None:
        self._hand = hand
        self._last: tuple[Grip | None, float] = None, -inf

    def is_slip(self, scene: Scene, grip: Grip | None, press: Press) -> bool:
        """Whether it is the second half of a double click, which must not play another card."""
        counts = grip and (
            grip.pile == "stock" or (grip.pile == "waste" and self._hand.shows_chosen_cards)
        )
        completes = self._hand.picked and not scene.layout.settings.single_click
        return press.repeats and not counts and not completes

    def prelude(self, scene: Scene, grip: Grip | None) -> list[Move]:
        """The moves to make before the click's own."""
        plays = scene.layout.settings.single_click and not self._hand.picked
        return self._hand.prelude(grip) if grip and plays else []

    def move(self, scene: Scene, grip: Grip | None, press: Press, now: float) -> Move | None:
        """The move to try, if any. `grip` is None for a click that is on no target."""
        hand, layout = self._hand, scene.layout
        if not grip:
            return self._beside_the_targets(scene, press.at)
        if grip.pile == "stock":
            return hand.turn() if layout.turns_stock else hand.click(grip)
        if isinstance(hand, SetHand):
            return hand.click(grip)
        if layout.settings.single_click:
            return hand.click(grip, plays=press.drags or not self._has_a_choice(grip))
        (last, then), self._last = self._last, (grip, now)
        double = last == grip == hand.picked and now - then <= _DOUBLE_CLICK
        if double:
            hand.chosen = []
        return hand.click(grip, plays=double)

    def _has_a_choice(self, grip: Grip) -> bool:
        """Whether a lesser move might be wanted, which only a drag or a second click can make."""
        moves, play = self._hand.moves(grip).values(), self._hand.play
        return len(moves) > 1 and not any(
            each.builds and play.game.is_safe(play.position, each) for each in moves
        )

    def _beside_the_targets(self, scene: Scene, at: Point) -> Move | None:
        hand, card = self._hand, scene.card_at(at)
        if hand.picked and not hand.shows_chosen_cards:
            if card:  # any card of a column stands for it
                return hand.click(Grip(card.pile), plays=False)
            hand.chosen = []
        elif card and kind(card.pile) == "t" and not scene.squared(card.pile):  # a tap spreads it
            raise IllegalMoveError(N_("That card is not free."))
        return None
