"""The hand that points at a card in a lesson. Its fingertip is at the top, 8 pixels in."""

import pygame

from kiosk.ui.ega.palette import GOLD, MAROON, RED, YELLOW
from tools.art.paint import stamp

_HAND = """
    ....kk..........
    ...kwwk.........
    ...kwwk.........
    ...kwwk.........
    ...kwwkkk.......
    ...kwwkwwkkk....
    ...kwwkwwkwwkk..
    kk.kwwkwwkwwkwk.
    kwkkwwwwwwwwkwk.
    kwwkwwwwwwwwwwk.
    .kwwwwwwwwwwwwk.
    ..kwwwwwwwwwwlk.
    ..kwwwwwwwwwwlk.
    ...kwwwwwwwwlk..
    ...kkkkkkkkkkk..
    ...koyyyyyyook..
    ...kkkkkkkkkkk..
"""


def pictures() -> dict[str, pygame.Surface]:
    return {
        "hand": pygame.transform.scale_by(
            stamp(_HAND, {"w": YELLOW, "l": GOLD, "o": MAROON, "y": RED}), 2
        )
    }
