"""The test pattern."""

from collections.abc import Iterator
from functools import cache

import pygame
from pygame import Rect

from kiosk.ui.buttons import Target
from kiosk.ui.ega import panels, text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import BLACK, CLEAR, DARK, RED, WHITE, blank
from kiosk.ui.geometry import grid, inset, left_of, top_of
from kiosk.ui.measures import GAP, LINE, MARGIN, SCREEN
from kiosk.ui.mouse import Press
from kiosk.ui.screen import Screen

_MESH, _RADIUS, _STROKE = 25, 165, 2
_FIRST_COLOUR = Rect(192, 100, 16, 75)
_UPRIGHT_STRIPES = Rect(250, 186, 64, 64)
_LEVEL_STRIPES = _UPRIGHT_STRIPES.move_to(x=326)
_CAPTION_CENTRE = SCREEN.centerx, 270


@cache
def _pattern() -> pygame.Surface:
    image = blank(SCREEN.size, BLACK)
    for x in range(SCREEN.centerx % _MESH, SCREEN.width, _MESH):
        image.fill(DARK, left_of(SCREEN, 1).move(x, 0))
    for y in range(SCREEN.centery % _MESH, SCREEN.height, _MESH):
        image.fill(DARK, top_of(SCREEN, 1).move(0, y))
    pygame.draw.circle(image, WHITE, SCREEN.center, _RADIUS, _STROKE)
    pygame.draw.rect(image, RED, SCREEN, _STROKE)
    for colour, rect in enumerate(grid(_FIRST_COLOUR, CLEAR, CLEAR)):
        image.fill(colour, rect)
    for stripe in range(0, _UPRIGHT_STRIPES.width, 2):
        image.fill(WHITE, left_of(_UPRIGHT_STRIPES, 1).move(stripe, 0))
        image.fill(WHITE, top_of(_LEVEL_STRIPES, 1).move(0, stripe))
    return image


class PatternScreen(Screen):
    """A test card: a grid, a circle to check square pixels, the colours and sharpness stripes."""

    name = "pattern"
    topic = "service"
    has_bar = False

    def picture(self) -> Iterator[Sprite]:
        words = self._("The red frame should just be seen on all four sides.")
        box = inset(Rect(0, 0, text.width(words), LINE), -MARGIN, -GAP)
        box.center = _CAPTION_CENTRE
        yield _pattern(), SCREEN.topleft
        yield panels.sunken(box)
        yield text.label(words, box, WHITE)

    def targets(self) -> list[Target]:
        return [Target("back", SCREEN)]

    def release(self, press: Press) -> None:
        self.back()
