"""Figures kept as grids of ink letters, and the brushes that set them in a scene."""

from collections.abc import Callable, Sequence
from pathlib import Path

import pygame

from kiosk.ui.ega.palette import BLACK, CLEAR, blank
from tools.art.paint import INKS, dither, stamp

Point = tuple[float, float]


def figure(name: str) -> pygame.Surface:
    """The grid in this folder with that name."""
    return stamp(Path(__file__).with_name(f"{name}.txt").read_text(encoding="ascii"))


def mirrored(left: pygame.Surface) -> pygame.Surface:
    """A whole figure from its left half, whose last column is the middle."""
    whole = blank((2 * left.width - 1, left.height))
    whole.blit(left)
    whole.blit(pygame.transform.flip(left, True, False), (left.width - 1, 0))
    return whole


def silhouette(picture: pygame.Surface, colour: int) -> pygame.Surface:
    """The same shape in one colour."""
    shape = blank(picture.size, colour)
    for y in range(picture.height):
        for x in range(picture.width):
            if picture.get_at_mapped((x, y)) == CLEAR:
                shape.set_at((x, y), CLEAR)
    return shape


def outlined(picture: pygame.Surface, colour: int = BLACK) -> pygame.Surface:
    """The picture with a line around it, and so a pixel larger on every side."""
    result = blank((picture.width + 2, picture.height + 2))
    shape = silhouette(picture, colour)
    result.blits([(shape, at) for at in ((0, 1), (2, 1), (1, 0), (1, 2))])
    result.blit(picture, (1, 1))
    return result


def blend(x: int, y: int, inks: str, level: float) -> int:
    """`dither` along a ramp of ink letters. A doubled letter gives a band of pure colour."""
    return dither(x, y, [INKS[letter] for letter in inks], level)


def shade(picture: pygame.Surface, inks: str, level: Callable[[int, int], float]) -> None:
    """Repaint all that is not see-through, each pixel at its own level along the ramp."""
    ramp = [INKS[letter] for letter in inks]
    for y in range(picture.height):
        for x in range(picture.width):
            if picture.get_at_mapped((x, y)) != CLEAR:
                picture.set_at((x, y), dither(x, y, ramp, level(x, y)))


def curve(start: Point, pull: Point, end: Point, steps: int) -> Sequence[Point]:
    """Points along a quadratic Bezier curve, both ends included."""
    a, b, c = map(pygame.Vector2, (start, pull, end))
    points = (a.lerp(b, i / steps).lerp(b.lerp(c, i / steps), i / steps) for i in range(steps + 1))
    return [(point.x, point.y) for point in points]
