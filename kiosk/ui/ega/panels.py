"""Plain shapes that come in any size: blocks, trays, outlines, shadows and the cloth."""

from functools import cache, lru_cache

import pygame
from pygame import Rect

from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import (
    BLACK,
    BLUE,
    BROWN,
    CLEAR,
    FELT,
    GOLD,
    MAROON,
    NAVY,
    blank,
)
from kiosk.ui.geometry import Size, inset
from kiosk.ui.measures import SCREEN

OUTLINE = 2  # the width of the line around a card

Edge = tuple[int, int]  # the colour of the top and left sides, then of the bottom and right


@lru_cache(maxsize=256)
def _bevelled(size: Size, face: int, edges: tuple[Edge, ...]) -> pygame.Surface:
    """Return a panel of the colour `face`, framed by one-pixel edges listed outermost first."""
    image = blank(size, face)
    image.set_colorkey(None)  # a surface with no colour key is six times as quick to draw
    rect = image.get_rect()
    for light, shade in edges:
        pygame.draw.rect(image, shade, rect, 1)
        image.fill(light, (rect.x, rect.y, rect.width - 1, 1))
        image.fill(light, (rect.x, rect.y, 1, rect.height - 1))
        rect = rect.inflate(-2, -2)
    return image


def block(rect: Rect, colour: int) -> Sprite:
    """Return a plain rectangle of one colour."""
    return _bevelled(rect.size, colour, ()), rect.topleft


def rule_above(rect: Rect, colour: int) -> Sprite:
    """Return a one-pixel line just above `rect`."""
    return block(Rect(rect.x, rect.y - 1, rect.width, 1), colour)


def sunken(rect: Rect, face: int = NAVY) -> Sprite:
    """Return a recess with a thin rim, to hold figures or a field of text."""
    return _bevelled(rect.size, face, ((BROWN, GOLD),)), rect.topleft


def strip(rect: Rect) -> Sprite:
    """Return a quiet band, which joins a setting's name to its button."""
    return _bevelled(rect.size, NAVY, ((BLUE, BLUE),)), rect.topleft


def plate(rect: Rect) -> Sprite:
    """Return a dark strip set into the felt, to hold a caption."""
    return _bevelled(rect.size, NAVY, ((BLACK, BLACK),)), rect.topleft


def tray(rect: Rect, face: int = FELT) -> Sprite:
    """Return a panel with a wooden rim six pixels wide."""
    wood = (BROWN, BROWN)
    edges = (BLACK, BLACK), (GOLD, MAROON), wood, wood, (MAROON, GOLD), (BLACK, BLACK)
    return _bevelled(rect.size, face, edges), rect.topleft


@lru_cache(maxsize=64)
def _outline(size: Size, colour: int) -> pygame.Surface:
    image = blank(size)
    pygame.draw.rect(image, colour, image.get_rect(), OUTLINE, border_radius=2 * OUTLINE)
    return image


def outline(rect: Rect, colour: int) -> Sprite:
    """Return a rounded line that runs just outside a card's rectangle."""
    around = inset(rect, -OUTLINE)
    return _outline(around.size, colour), around.topleft


def tiled(size: Size, tile: list[bytes]) -> pygame.Surface:
    """Return a surface that repeats `tile`, which is a list of rows of palette indices."""
    image = blank(size)
    pitch = image.get_pitch()
    rows = b"".join((row * pitch)[:pitch] for row in tile)
    image.get_buffer().write((rows * (size[1] // len(tile) + 1))[: pitch * size[1]])
    return image


@lru_cache(maxsize=16)
def _shade(size: Size) -> pygame.Surface:
    return tiled(size, [bytes([BLACK, CLEAR]), bytes([CLEAR, BLACK])])


def shadow(rect: Rect) -> Sprite:
    """Return a shadow that blackens every other pixel, as the EGA has no translucency."""
    return _shade(rect.size), rect.topleft


@cache
def felt() -> Sprite:
    """Return the woven green cloth that fills the screen."""
    plain = bytes([FELT])
    weave = [bytes([BLACK]) + plain * 7, *[plain] * 3, plain * 4 + bytes([BLACK]) + plain * 3]
    cloth = tiled(SCREEN.size, [*weave, *[plain] * 3])
    cloth.set_colorkey(None)
    return cloth, (0, 0)
