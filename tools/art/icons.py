"""The signs for buttons, drawn as letters of the font."""

import pygame

from kiosk.ui import icons
from kiosk.ui.ega.palette import WHITE
from tools.art.paint import stamp

_UNDO = """
    .....#............ ....##............ ...###............ ..###########.....
    .##############... ..##############.. ...###.......###.. ....##........###.
    .....#........###. ..............###. .............###.. .......#########..
    .......########... .......######.....
"""
_PAUSE = ".......... " + "####..#### " * 12 + ".........."
_HELP = """
    ..######.. .########. ####..#### ###....### .......### ......#### ....#####.
    ...####... ...###.... ...###.... .......... ...###.... ...###.... ...###....
"""
_EYE = """
    .................... .................... .......######....... ....####....####....
    ..###...####...###.. .##....##..##....##. ##....###..###....## ##....########....##
    .##....######....##. ..###...####...###.. ....####....####.... .......######.......
    .................... ....................
"""


def pictures() -> dict[str, pygame.Surface]:
    shapes = {icons.UNDO: _UNDO, icons.PAUSE: _PAUSE, icons.HELP: _HELP, icons.EYE: _EYE}
    signs = {sign: stamp(rows, {"#": WHITE}) for sign, rows in shapes.items()}
    signs[icons.REDO] = pygame.transform.flip(signs[icons.UNDO], True, False)
    return {f"font/{sign}": picture for sign, picture in signs.items()}
