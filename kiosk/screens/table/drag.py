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
        """The lifted cards, moved as far as the pointer has moved since the press."""
        dx, dy = self.press.at[0] - self.press.origin[0], self.press.at[1] - self.press.origin[1]
        return [
            card._replace(at=card.rect.move(dx, dy).topleft, aloft=True) for card in self.lifted
        ]

    @property
    def rect(self) -> Rect:
        return around(self.cards)

    def over(self, cards: list[PlacedCard]) -> list[PlacedCard]:
        """Return the table's `cards`, with the dragged ones taken off their pile and put on top."""
        pile, level = self.grip.pile, self.lifted[0].level
        return [card for card in cards if card.pile != pile or card.level < level] + self.cards

    def landing(self, scene: Scene, hand: Hand) -> str | None:
        """Return the legal pile that the leading card overlaps most, or else that the run does."""
        places = [self.grip.pile] * hand.cheating + hand.places(self.grip)
        lead, whole = self.cards[0].rect, self.rect
        return scene.most_overlapped(lead, places) or scene.most_overlapped(whole, places)

    def drop(self, scene: Scene, hand: Hand) -> Move | None:
        """Return the move to try for a drop here, or None if there is none to make.

        Over a pile that is not legal, the move is one that the game will refuse. Over no pile at
        all, this raises IllegalMoveError.
        """
        open_piles = [pile for pile in scene.layout.spots if scene.in_play(pile)]
        place = self.landing(scene, hand) or scene.most_overlapped(self.cards[0].rect, open_piles)
        if place is None:
            raise IllegalMoveError(N_("No card may be put there."))
        if place == self.grip.pile and place not in hand.places(self.grip):
            return None  # the cards were put back where they came from
        return hand.drop(self.grip, place)
