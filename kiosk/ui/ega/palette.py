"""Our 16 of the EGA's 64 colours, and surfaces that are drawn in them."""

import pygame

BLACK, DARK, GREY, WHITE = 0, 1, 2, 3
FELT, GREEN, NAVY, BLUE = 4, 5, 6, 7
SKY, PURPLE, MAROON, RED = 8, 9, 10, 11
BROWN, GOLD, YELLOW, SKIN = 12, 13, 14, 15
CLEAR = 16  # see-through in a picture; never reaches the screen

_COLOURS = (
    "000000 555555 AAAAAA FFFFFF 005500 00AA00 000055 0055AA "
    "55AAFF 550055 AA0000 FF0000 AA5500 FFAA00 FFFF55 FFAAAA"
)
# SDL copies indices untranslated only between surfaces whose 256 entries are all equal.
PALETTE = [pygame.Color(f"#{rgb}") for rgb in _COLOURS.split()] + [pygame.Color("black")] * 240


def blank(size: tuple[int, int], colour: int = CLEAR) -> pygame.Surface:
    """Return a new surface in the palette, filled with one colour or else transparent."""
    picture = pygame.Surface(size, depth=8)
    picture.set_palette(PALETTE)
    picture.set_colorkey(CLEAR)
    picture.fill(colour)
    return picture
