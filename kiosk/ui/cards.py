"""Card pictures, and the sprites that put cards on the screen."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from pygame import RLEACCEL, Rect, Surface, transform

from engine.cards import Card
from kiosk.settings.player import COURT_LETTERS, PlayerSettings
from kiosk.ui.ega.canvas import Point, Sprite
from kiosk.ui.ega.palette import BLACK, CLEAR, FELT, WHITE
from kiosk.ui.ega.sheet import has_picture, picture
from kiosk.ui.geometry import inset
from kiosk.ui.measures import (
    CARD_SIZE,
    CARD_WIDTH,
    INDEX_HEIGHT,
    LARGE_INDEX_HEIGHT,
    LARGE_INDEX_HEIGHTS,
    SLIM_INDEX_HEIGHT,
)

_LARGE_RANK, _LARGE_SUIT = Rect(3, 2, 27, 22), Rect(30, 2, 22, 22)  # on a face in large print


class PlacedCard(NamedTuple):
    """A card, the pile that it is in, and where it is drawn."""

    card: Card
    pile: str
    level: int  # the card's index in its pile, from 0 at the bottom
    at: Point
    face_up: bool
    aloft: bool = False  # the card is drawn over all the cards that are at rest

    @property
    def rect(self) -> Rect:
        return Rect(self.at, CARD_SIZE)


def loose_card(card: Card, at: Point) -> PlacedCard:
    """Return a placed card that belongs to no pile, for an illustration."""
    return PlacedCard(card, "", 0, at, face_up=True)


def around(cards: list[PlacedCard]) -> Rect:
    """Return the rectangle that encloses cards that lie in a line."""
    return cards[0].rect.union(cards[-1].rect)


def card_sprites(cards: Iterable[PlacedCard], settings: PlayerSettings) -> list[Sprite]:
    """Return the sprites of these cards, in the style that the player has chosen.

    Where several cards lie at exactly the same point, only the top one is drawn.
    """
    visible: dict[Point, PlacedCard] = {}
    for card in cards:
        visible.pop(card.at, None)
        visible[card.at] = card
    back, four = picture(f"back/{settings.back}"), settings.four_colours
    sizes = _print_sizes([*visible], "large" if settings.large else "card")
    return [
        (face(card.card, size, settings.letters, four) if card.face_up else back, card.at)
        for card, size in zip(visible.values(), sizes, strict=False)
    ]


def _print_sizes(places: list[Point], wanted: str) -> Iterator[str]:
    """Yield a print size for each card, so that the next card does not cut its rank and suit.

    The size is `wanted`, unless the next card calls for another. Large print is then squashed, or
    stood on end, so that its letters stay twice as wide as usual.
    """
    for (x, y), (over_x, over_y) in pairwise(places):
        across, down = abs(over_x - x), over_y - y
        if not across and SLIM_INDEX_HEIGHT <= down < INDEX_HEIGHT:
            yield "slim"
        elif wanted == "card" or across >= CARD_WIDTH or not 0 <= down < LARGE_INDEX_HEIGHT:
            yield wanted
        elif not across and down >= INDEX_HEIGHT:
            yield f"large {next(each for each in LARGE_INDEX_HEIGHTS if each <= down)}"
        else:
            yield "large upright" if over_x - x >= _LARGE_RANK.right else "card"
    yield wanted


def _reshaped(large: Surface, shape: str) -> Surface:
    """Return a card with the index of a large face: "upright", or squashed to so many rows."""
    card = large.copy()
    card.fill(WHITE, inset(card.get_rect(), 2))
    if shape == "upright":
        card.blit(large, _LARGE_RANK, _LARGE_RANK)
        card.blit(
            large, _LARGE_SUIT.move_to(topleft=_LARGE_RANK.bottomleft).move(0, 3), _LARGE_SUIT
        )
    else:
        index = large.subsurface(_LARGE_RANK.union(_LARGE_SUIT))
        card.blit(transform.scale(index, (index.width, int(shape) - 2)), _LARGE_RANK)
    return card


@cache
def face(card: Card, pack: str, letters: str, four_colours: bool = False) -> Surface:
    """Return the picture of a card's face, in the print size that `pack` names.

    The sheet has separate pictures only for the cards that the court letters or the four-colour
    suits change. Other cards use their ordinary picture.
    """
    pack, _, shape = pack.partition(" ")
    recoloured = four_colours and has_picture(f"{pack}4/{card}")
    name = f"{pack}4/{card}" if recoloured else f"{pack}/{card}"
    sign = dict(zip("JQK", COURT_LETTERS[letters], strict=True)).get(card[0], "")
    image = picture(name + sign if has_picture(name + sign) else name).copy()
    image = _reshaped(image, shape) if shape else image
    image.set_colorkey(CLEAR, RLEACCEL)  # four times as quick to draw
    return image


def cloth_colour(settings: PlayerSettings) -> int:
    return BLACK if settings.contrast else FELT
