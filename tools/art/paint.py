"""Brushes that all the pictures share."""

from collections.abc import Mapping, Sequence

import pygame

from kiosk.ui.ega.palette import BLACK, CLEAR, WHITE, blank
from kiosk.ui.measures import CARD_HEIGHT, CARD_SIZE, CARD_WIDTH
from kiosk.ui.theme import BAYER

# One letter a colour, in the palette's order. A dot is see-through.
INKS = {letter: colour for colour, letter in enumerate("kdlwfgnbspmrhoyi.")}


def stamp(rows: str, inks: Mapping[str, int] | None = None) -> pygame.Surface:
    """A picture typed as rows of letters. `inks` adds letters, or gives them other colours."""
    lines = rows.split()
    colours = INKS | dict(inks or {})
    picture = blank((max(map(len, lines)), len(lines)))
    for y, line in enumerate(lines):
        for x, letter in enumerate(line):
            picture.set_at((x, y), colours[letter])
    return picture


def dither(x: int, y: int, ramp: Sequence[int], level: float) -> int:
    """The colour at this pixel for a shade from 0 to 1 along a ramp of colours."""
    step = min(max(level, 0), 1) * (len(ramp) - 1)
    return ramp[int(step + BAYER[y % 4][x % 4] / 16)]


def blank_card() -> pygame.Surface:
    """White, with a black edge and rounded corners."""
    card = blank(CARD_SIZE, BLACK)
    card.fill(WHITE, card.get_rect().inflate(-2, -2))
    for x, dx in (0, 1), (CARD_WIDTH - 1, -1):
        for y, dy in (0, 1), (CARD_HEIGHT - 1, -1):
            for corner in (x, y), (x + dx, y), (x, y + dy):
                card.set_at(corner, CLEAR)
            card.set_at((x + dx, y + dy), BLACK)
    return card
