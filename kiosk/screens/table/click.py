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
    """The handler of left clicks, which tells single from double and asks the hand for a move."""

    def __init__(self, hand: Hand) -> None:
        self._hand = hand
        self._last: tuple[Grip | None, float] = None, -inf

    def is_slip(self, scene: Scene, grip: Grip | None, press: Press) -> bool:
        """Return whether to ignore a click as the second half of a double click.

        A double click must not play a second card by accident.
        """
        counts = grip and (
            grip.pile == "stock" or (grip.pile == "waste" and self._hand.shows_chosen_cards)
        )
        picked = self._hand.picked
        completes = picked and (not scene.layout.settings.single_click or self._sends_home(grip))
        return press.repeats and not counts and not completes

    def _sends_home(self, grip: Grip | None) -> bool:
        """Return whether a double click has picked a card up, and should now send it home."""
        return grip is not None and grip == self._hand.picked and self._hand.is_dilemma(grip)

    def prelude(self, scene: Scene, grip: Grip | None) -> list[Move]:
        """Return the moves to make before the click's own."""
        plays = scene.layout.settings.single_click and not self._hand.picked
        return self._hand.prelude(grip) if grip and plays else []

    def move(self, scene: Scene, grip: Grip | None, press: Press, now: float) -> Move | None:
        """Return the move to try, if any. `grip` is None for a click that is on no target."""
        hand, layout = self._hand, scene.layout
        if not grip:
            return self._beside_the_targets(scene, press.at)
        if press.repeats and self._sends_home(grip):
            return hand.home_move(grip)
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
            if hand.is_dilemma(grip):
                return hand.home_move(grip)
        return hand.click(grip, plays=double)

    def _has_a_choice(self, grip: Grip) -> bool:
        """Return whether the cards have several moves, none of them a safe one to a foundation.

        The player might then want a lesser move, which only a drag or a second click can make.
        """
        moves, play = self._hand.moves(grip).values(), self._hand.play
        return len(moves) > 1 and not any(
            each.builds and play.game.is_safe(play.position, each) for each in moves
        )

    def _beside_the_targets(self, scene: Scene, at: Point) -> Move | None:
        """Handle a click on no target, and return the move to try, if any.

        Picked cards go to the pile that was clicked, or are put down after a click on the felt. If
        none are picked, a click on a column's covered card is refused.
        """
        hand, card = self._hand, scene.card_at(at)
        if hand.picked and not hand.shows_chosen_cards:
            if card:  # a click on any card of a column means that column
                return hand.click(Grip(card.pile), plays=False)
            hand.chosen = []
        # A crowded column is exempt, because a tap on it spreads it out.
        elif card and kind(card.pile) == "t" and not scene.is_crowded(card.pile):
            raise IllegalMoveError(N_("That card is not free."))
        return None
