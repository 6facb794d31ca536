"""The frame that shows where a stick or a scan has come to."""

from functools import lru_cache

import pygame
from pygame import Rect, Surface

from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import BLACK, CLEAR, PURPLE, YELLOW, blank
from kiosk.ui.geometry import Size, inset
from kiosk.ui.measures import SCREEN

_WIDTH, _STRIPE = 6, 6


@lru_cache(maxsize=16)
def _frame(size: Size) -> Surface:
    image = blank(size, YELLOW)
    for x in range(-size[1], size[0], 2 * _STRIPE):
        pygame.draw.line(image, PURPLE, (x, size[1]), (x + size[1], 0), _STRIPE - 1)
    rect = image.get_rect()
    pygame.draw.rect(image, BLACK, rect, 1)
    image.fill(BLACK, inset(rect, _WIDTH - 1))
    image.fill(CLEAR, inset(rect, _WIDTH))
    return image


def cursor_frame(rect: Rect) -> Sprite:
    """Return a broad striped frame around a target, which is like nothing else on the screen."""
    around = inset(rect, -_WIDTH + 1).clip(SCREEN)
    return _frame(around.size), around.topleft
