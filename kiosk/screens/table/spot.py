"""Where one pile lies, and how its cards are spread."""

from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from pygame import Rect

from engine.cards import rank
from engine.position import Pile
from kiosk.ui.cards import PlacedCard
from kiosk.ui.ega.canvas import Point
from kiosk.ui.geometry import grid
from kiosk.ui.measures import (
    CARD_HEIGHT,
    CARD_SIZE,
    CARD_WIDTH,
    GAP,
    INDEX_HEIGHT,
    LARGE_INDEX_HEIGHT,
    LARGE_INDEX_HEIGHTS,
    PLATE_HEIGHT,
    SLIM_INDEX_HEIGHT,
    STAGE,
)

DOWN, FAN = 18, 31  # the usual steps from card to card, down a column and across a fan
TOP, ROW_GAP = 1, 2  # above and between the cards, where four rows fill the stage
_PLATE_GAP = 3
UNDER_A_PLATE = GAP + PLATE_HEIGHT + _PLATE_GAP  # the least y for a pile with a label above it
_TALLY_WIDTH = 23
_HIDDEN_STEP, _LEAST_HIDDEN_STEP = 5, 2
_CLEAR_STEP = INDEX_HEIGHT + 1  # leaves a white line between an index and the next card
_FULL, _SQUAT, _WIDE = (height + 1 for height in LARGE_INDEX_HEIGHTS)
_STUB = LARGE_INDEX_HEIGHT + 7  # enough of a last card to show its index above the help line
# The ways to fit a column in large print, the best first: the step after a face-down card, that
# after a card inside a run, and that after any other.
_LARGE_STEPS = [
    (_HIDDEN_STEP, _FULL, _FULL),
    *((_LEAST_HIDDEN_STEP, inner, _FULL) for inner in (_FULL, _SQUAT, _WIDE)),
    *((_LEAST_HIDDEN_STEP, _WIDE, outer) for outer in (_SQUAT, _WIDE)),
    (_LEAST_HIDDEN_STEP, SLIM_INDEX_HEIGHT, _WIDE),
]


class Bundles(NamedTuple):
    """The grouping of a pile into bundles of `cards` cards, each `step` pixels below the last."""

    cards: int = 1
    step: int = 0


class Spot(NamedTuple):
    """The place of one pile."""

    x: int
    y: int
    mark: str | None = "plain"  # the picture on the empty place
    label: str = ""  # the text on a plate above the pile, with `{}` for its `count`
    tally: int = 0  # the side for a plate with the number of cards: -1 left, 1 right, 0 none
    counted: bool = False  # whether a badge on the top card gives the pile's `count`
    # `across` and `down` are the steps from card to card. With neither, the pile is squared.
    across: int = 0
    down: int = 0
    bundles: Bundles = Bundles()
    shows: int = 104  # how many top cards are spread, at most
    floor: int = STAGE.bottom - 1  # a column closes up so as to end above this y
    headroom: int = 0  # how much higher a column may start, if closing up is not enough
    large: bool = False  # the column keeps room for indexes in large print
    width: int = CARD_WIDTH  # the width including the pile's spread and all that belongs beside it

    @property
    def rect(self) -> Rect:
        return Rect((self.x, self.y), CARD_SIZE)

    def count(self, cards: Pile) -> int:
        """Return the number of bundles in a pile. In most games a bundle is a single card."""
        return -(-len(cards) // self.bundles.cards)

    def plate(self, text_width: int) -> Rect:
        """Return the rectangle of the label above the pile, wide enough for its text."""
        plate = Rect(0, 0, max(text_width + GAP, CARD_WIDTH), PLATE_HEIGHT)
        return plate.move_to(midbottom=(self.rect.centerx + self.across // 2, self.y - _PLATE_GAP))

    @property
    def tally_plate(self) -> Rect:
        """The rectangle of the plate beside the pile that shows its number of cards."""
        plate = Rect(0, 0, _TALLY_WIDTH, PLATE_HEIGHT).move_to(center=self.rect.center)
        return plate.move(self.tally * ((CARD_WIDTH + _TALLY_WIDTH) // 2 + GAP), 0)

    def spread(self, cards: Pile) -> list[Point]:
        """Return where each card lies. Cards that have no room are squared at the pile's start."""
        if self.bundles.step:
            size, step = self.bundles
            lowest = self.floor - CARD_HEIGHT
            return [(self.x, min(self.y + n // size * step, lowest)) for n in range(len(cards))]
        if not self.down and not self.across:
            return [(self.x, self.y)] * len(cards)
        hidden = sum(card.islower() for card in cards)
        if self.large and (ys := self._large_column(cards, hidden)):
            return [(self.x, y) for y in ys]
        gaps = min(len(cards) - hidden, self.shows) - 1
        spare = self.floor - CARD_HEIGHT - self.y - gaps * _CLEAR_STEP
        hidden_step = min(max(spare // max(hidden, 1), _LEAST_HIDDEN_STEP), _HIDDEN_STEP)
        top, step = self.y + hidden * hidden_step, self.down
        if self.down and gaps > 0:
            room = max(self.floor - CARD_HEIGHT - top, 0)
            gaps = min(gaps, (room + self.headroom) // SLIM_INDEX_HEIGHT)
            step = min(step, room // max(gaps, 1))
            if step < _CLEAR_STEP:
                step = min(_CLEAR_STEP, (room + self.headroom) // max(gaps, 1))
            top -= max(gaps * step - room, 0)
        steps = [max(gaps - depth, 0) for depth in reversed(range(len(cards) - hidden))]
        return [
            *((self.x, self.y + level * hidden_step) for level in range(hidden)),
            *((self.x + count * self.across, top + count * step) for count in steps),
        ]

    def _large_column(self, cards: Pile, hidden: int) -> list[int]:
        """Return the y of each card of a column in large print, or nothing if they cannot fit.

        Room is saved first on the last card's foot, then on the face-down cards, then on the cards
        inside a run, whose ranks go without saying, and only then on the others.
        """
        ranks = [rank(card) for card in cards[hidden:]]
        falls = [False, *(upper == lower + 1 for upper, lower in pairwise(ranks))]
        inside = [under and over for under, over in pairwise(falls)]
        may_overhang = self.floor >= STAGE.bottom - 1
        for hidden_step, inner, outer in _LARGE_STEPS:
            steps = [hidden_step] * hidden + [inner if each else outer for each in inside]
            if self.y + sum(steps) + (_STUB if may_overhang else CARD_HEIGHT) <= self.floor:
                return [*accumulate(steps, initial=self.y)]
        return []


@lru_cache(maxsize=64)  # a move leaves most piles as they were
def laid(spot: Spot, pile: str, cards: Pile, shows_faces: bool) -> tuple[PlacedCard, ...]:
    """Return a pile's cards as they are placed on its spot, the lowest first."""
    return tuple(
        PlacedCard(card.upper(), pile, level, at, shows_faces and card.isupper())
        for level, (card, at) in enumerate(zip(cards, spot.spread(cards), strict=True))
    )


def block(piles: tuple[str, ...], first: Spot, columns: int, gap: Point) -> dict[str, Spot]:
    """Return spots like `first` for the piles, row by row, with `gap` between their cards."""
    rects = grid(first.rect, len(piles), columns, gap)
    return {pile: first._replace(x=at.x, y=at.y) for pile, at in zip(piles, rects, strict=True)}


def row(piles: tuple[str, ...], first: Spot, gap: int) -> dict[str, Spot]:
    return block(piles, first, len(piles), (gap, 0))


def column(piles: tuple[str, ...], first: Spot) -> dict[str, Spot]:
    return block(piles, first, 1, (0, ROW_GAP))


def by_suit(spots: dict[str, Spot]) -> dict[str, Spot]:
    """Return four foundations' spots, each marked with its suit."""
    marked = zip(spots.items(), "CDHS", strict=True)
    return {pile: spot._replace(mark=suit) for (pile, spot), suit in marked}
