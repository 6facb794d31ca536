"""How a game looks. Each game's layout names its spots, and overrides what else is its own."""

from collections.abc import Iterable, Iterator, Mapping
from typing import ClassVar, NamedTuple

from pygame import Rect

from engine.game import Game
from engine.position import Position, kind
from kiosk.ega.canvas import Sprite
from kiosk.ega.palette import CARD_HEIGHT, SCREEN
from kiosk.language import N_
from kiosk.storage.documents import Settings, Tally
from kiosk.table.hand import Grip, Hand
from kiosk.table.spot import Placed, Spot, laid

STOCK, WASTE = N_("Stock {}"), N_("Waste {}")


class View(NamedTuple):
    """What a layout's decorations may tell of."""

    position: Position
    cards: list[Placed]
    tally: Tally


class Layout:
    title: ClassVar[str]
    goal: ClassVar[str]  # one line
    hand: ClassVar[type[Hand]] = Hand
    open_stock: ClassVar[bool] = False
    # Words for Setup: each option's name and help, and what each of its values is called.
    options: ClassVar[Mapping[str, tuple[str, str, Mapping[int, str]]]] = {}

    def __init__(self, game: Game, settings: Settings) -> None:
        self.game, self.settings = game, settings
        self.spots = self.arrange()
        if settings.left_handed:
            # Each kind of pile changes sides as a block, so rows still read from the left.
            shifts = {name: self.sided(box).x - box.x for name, box in self._blocks().items()}
            self.spots = {
                pile: spot._replace(x=spot.x + shifts[kind(pile)])
                for pile, spot in self.spots.items()
            }

    def arrange(self) -> dict[str, Spot]:
        """Every pile's spot, for a right-handed player. Later ones lie over earlier ones."""
        raise NotImplementedError

    def _blocks(self) -> dict[str, Rect]:
        blocks: dict[str, Rect] = {}
        for pile, spot in self.spots.items():
            rect = Rect(spot.x, spot.y, spot.width, CARD_HEIGHT)
            blocks[kind(pile)] = rect.union(blocks.get(kind(pile), rect))
        return blocks

    def block(self, pile_kind: str) -> Rect:
        """The rectangle around all the spots of one kind."""
        return self._blocks()[pile_kind]

    def sided(self, rect: Rect) -> Rect:
        return rect.move_to(right=SCREEN.width - rect.x) if self.settings.left_handed else rect

    def place(self, position: Position, chosen: list[Grip]) -> list[Placed]:
        """Every card, the lowest first."""
        cards: list[Placed] = []
        for pile, spot in self.spots.items():
            if pack := position.piles.get(pile):
                cards += laid(spot, pile, pack, self.shows_faces(position, pile))
        for order, grip in enumerate(chosen):
            lifted = [card for card in cards if card.pile == grip.pile][-grip.size :]
            cards = [card for card in cards if card not in lifted]
            cards += [self.lift(card, order) for card in lifted]
        return cards

    def shows_faces(self, position: Position, pile: str) -> bool:
        return pile != "stock" or self.open_stock

    def lift(self, card: Placed, order: int) -> Placed:
        """Where a chosen card waits."""
        return card._replace(at=(card.at[0] - 2, card.at[1] - 2))

    def in_play(self, position: Position, pile: str) -> bool:
        """Whether the pile can be pointed at."""
        return True

    def gives(self, pile: str) -> bool:
        """Whether the rules ever let a card leave the pile."""
        return True

    def decorate(self, view: View) -> Iterable[Sprite]:
        """What lies on the felt, under the cards."""
        return ()

    def redeal_button(self) -> Rect | None:
        """For a game that redeals and has no stock to click."""
        return None

    def encore(self, position: Position) -> Iterator[Position]:
        """Positions to show after a win, which are no moves of the game."""
        yield from ()
