"""The base class of the games' layouts."""

from collections.abc import Iterable, Iterator, Mapping
from typing import ClassVar

from msgspec import Struct
from pygame import Rect

from engine.cards import Card
from engine.game import Game
from engine.position import Position, kind
from hw.declaration import Words
from kiosk.i18n.translator import N_, Translator
from kiosk.screens.table.hand import Grip, Hand
from kiosk.screens.table.spot import Spot, laid
from kiosk.settings.player import PlayerSettings
from kiosk.ui.cards import PlacedCard, cloth_colour
from kiosk.ui.ega import panels
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.measures import CARD_HEIGHT, SCREEN

STOCK, WASTE = N_("Stock {}"), N_("Waste {}")
BUILDS_UP = N_("up in suit from the ace")
ALTERNATES, PARKS = N_("down, red and black in turn"), N_("park it there")
ONE_RANK = N_("one rank up or down")
_LIFT = 2  # pixels by which a chosen card rises


class View(Struct, frozen=True):
    """The state of the table that a layout's decorations may show."""

    position: Position
    cards: list[PlacedCard]


class Layout:
    """The look of one game's table.

    A game's subclass places its piles in `arrange`, and overrides whatever else is particular.
    """

    # For the lesson, a few words on why a move is right, by the kind of pile that it goes to.
    lessons: dict[str, str]
    hand: ClassVar[type[Hand]] = Hand
    open_stock: ClassVar[bool] = False
    options: ClassVar[Mapping[str, Words]] = {}  # the text in Setup for each of the game's options
    pile_help: Mapping[str, str] = {"out": N_("The cards that you have taken.")}

    def __init__(self, game: Game, settings: PlayerSettings) -> None:
        self.game, self.settings = game, settings
        self.spots = self.arrange()
        if settings.large:
            self.spots = {
                pile: spot._replace(large=bool(spot.down)) for pile, spot in self.spots.items()
            }
        if settings.left_handed:
            self.spots = self.mirrored()

    def mirrored(self) -> dict[str, Spot]:
        """Return the spots for a left-handed player.

        Each kind of pile changes sides as a block, so rows still read from the left.
        """
        shifts = {name: self.sided(box).x - box.x for name, box in self._blocks().items()}
        return {pile: s._replace(x=s.x + shifts[kind(pile)]) for pile, s in self.spots.items()}

    def arrange(self) -> dict[str, Spot]:
        """Return every pile's spot, for a right-handed player. Later ones lie over earlier ones."""
        raise NotImplementedError

    def _blocks(self) -> dict[str, Rect]:
        """Return the rectangle around the spots of each kind of pile, keyed by kind."""
        blocks: dict[str, Rect] = {}
        for pile, spot in self.spots.items():
            rect = Rect(spot.x, spot.y, spot.width, CARD_HEIGHT)
            blocks[kind(pile)] = rect.union(blocks.get(kind(pile), rect))
        return blocks

    def around(self, pile_kind: str) -> Rect:
        """Return the rectangle around all the spots of one kind."""
        return self._blocks()[pile_kind]

    def sided(self, rect: Rect) -> Rect:
        """Return `rect`, moved to the other side of the screen if the player is left-handed."""
        return rect.move_to(right=SCREEN.width - rect.x) if self.settings.left_handed else rect

    def place(self, position: Position, chosen: list[Grip]) -> list[PlacedCard]:
        """Return every card in its place, the lowest first and the chosen ones last."""
        cards: list[PlacedCard] = []
        for pile, spot in self.spots.items():
            if pack := position.piles.get(pile):
                cards += laid(spot, pile, pack, self.shows_faces(position, pile))
        for order, grip in enumerate(chosen):
            lifted = [card for card in cards if card.pile == grip.pile][-grip.size :]
            cards = [card for card in cards if card not in lifted]
            cards += [self.lift(card, order) for card in lifted]
        return cards

    @property
    def turns_stock(self) -> bool:
        """Whether a click on the stock is a turn, and not a choice of its top card."""
        return not self.open_stock and "waste" in self.spots

    def shows_faces(self, position: Position, pile: str) -> bool:
        """Return whether a pile may show its cards' faces. If not, all are drawn face down."""
        return pile != "stock" or self.open_stock

    def lift(self, card: PlacedCard, order: int) -> PlacedCard:
        """Return a chosen card at the place where it waits. `order` counts the choices from 0."""
        return card._replace(at=(card.at[0] - _LIFT, card.at[1] - _LIFT))

    def in_play(self, position: Position, pile: str) -> bool:
        """Return whether the pile can be pointed at."""
        return True

    def gives(self, pile: str) -> bool:
        """Return whether the rules ever let a card leave the pile."""
        return True

    def tray(self, rect: Rect) -> Sprite:
        """Return a patch of the cloth with a wooden rim around it."""
        return panels.tray(rect, cloth_colour(self.settings))

    def needs(self, cards: list[Card]) -> list[int]:
        """Return the ranks that would make a set of these chosen cards, in a game of sets."""
        return []

    def decorate(self, view: View, _: Translator) -> Iterable[Sprite]:
        """Draw whatever lies on the felt, under the cards."""
        return ()

    def redeal_button(self) -> Rect | None:
        """Return the rectangle of Deal Now, in a game that redeals but has no stock to click."""
        return None

    def victory_positions(self, position: Position) -> Iterator[Position]:
        """Yield positions to show after a win. They are for show, and are not moves of the game."""
        yield from ()
