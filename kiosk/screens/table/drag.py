"""Cards that follow the pointer."""

from msgspec import Struct
from pygame import Rect

from engine.errors import IllegalMoveError
from engine.moves import Move
from kiosk.i18n.translator import N_
from kiosk.screens.table.hand import Grip, Hand
from kiosk.screens.table.scene import Scene
from kiosk.ui.cards import PlacedCard, around
from kiosk.ui.mouse import Press


class Drag(Struct, frozen=True):
    """The cards that a press has lifted, and where they would land."""

    grip: Grip
    lifted: list[PlacedCard]
    press: Press

    @property
    def cards(self) -> list[PlacedCard]:
        dx, dy = self.press.at[0] - self.press.origin[0], self.press.at[1] - self.press.origin[1]
        return [
            card._replace(at=card.rect.move(dx, dy).topleft, aloft=True) for card in self.lifted
        ]

    @property
    def rect(self) -> Rect:
        return around(self.cards)

    def over(self, cards: list[PlacedCard]) -> list[PlacedCard]:
        """The table's cards, with these taken from their pile and laid on top."""
        pile, level = self.grip.pile, self.lifted[0].level
        return [card for card in cards if card.pile != pile or card.level < level] + self.cards

    def landing(self, scene: Scene, hand: Hand) -> str | None:
        """The legal place that the leading card overlaps most, or else the rest of its run."""
        places = [self.grip.pile] * hand.cheating + hand.places(self.grip)
        lead, whole = self.cards[0].rect, self.rect
        return scene.most_overlapped(lead, places) or scene.most_overlapped(whole, places)

    def drop(self, scene: Scene, hand: Hand) -> Move | None:
        """The move to try. Over a place that is not legal, it is one that the game will refuse."""
        open_piles = [pile for pile in scene.layout.spots if scene.in_play(pile)]
        place = self.landing(scene, hand) or scene.most_overlapped(self.cards[0].rect, open_piles)
        if place is None:
            raise IllegalMoveError(N_("No card may be put there."))
        if place == self.grip.pile and place not in hand.places(self.grip):
            return None  # put back
        return hand.drop(self.grip, place)
