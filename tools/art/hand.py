"""The hand that points at a card in a lesson. Its fingertip is at the top, 8 pixels in."""

import pygame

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
    return {"hand": pygame.transform.scale_by(stamp(_HAND), 2)}
