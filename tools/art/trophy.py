"""The pictures that end a game: a cup for a win and a spent hourglass for a loss."""

import pygame

from kiosk.ui.ega.palette import BROWN, GOLD, YELLOW, blank
from tools.art.paint import stamp
from tools.art.scenes import blend, mirrored, outlined

_SIZE = 54, 62
_AXIS = 27
_GOLD = "hoyywwyyoooooohhmho"
_BRIGHT_GOLD = "oywwwwwyyyyyyoooho"
_DARK_GOLD = "mhhoohhhhhhmmmm"
_WOOD = "hhhhhhhhhhhmm"
_SPARKLE = "...w... ...w... ..ywy.. wwwwwww ..ywy.. ...w... ...w..."
_HEART = ".mmm.. mrirm. mriirm mrrrrr mrrrrr .mrrrr ..mrrr ...mrr ....mr .....m"


def _turn(
    picture: pygame.Surface, top: int, inks: str, radii: list[int], axis: int = _AXIS
) -> None:
    """Something turned on a lathe: one radius a row, shaded from left to right."""
    for y, radius in enumerate(radii, top):
        for x in range(axis - radius, axis + radius + 1):
            picture.set_at((x, y), blend(x, y, inks, (x - axis + radius) / (2 * radius)))


def _cup() -> pygame.Surface:
    handle = blank((_AXIS + 1, _SIZE[1]))
    path = [(13, 11), (9, 8), (5, 8), (3, 11), (3, 16), (5, 21), (10, 26), (17, 29)]
    pygame.draw.lines(handle, BROWN, False, [(x, y + 1) for x, y in path], 3)
    pygame.draw.lines(handle, GOLD, False, path, 3)
    pygame.draw.lines(handle, YELLOW, False, [(x - 1, y - 1) for x, y in path[:6]])
    cup = mirrored(handle)
    _turn(cup, 2, _BRIGHT_GOLD, [18, 19, 18])
    _turn(cup, 5, _DARK_GOLD, [17, 16])
    _turn(cup, 7, _GOLD, [15] * 9 + [14] * 5 + [13, 13, 13, 12, 12, 11, 11, 10, 9, 8, 7, 5])
    _turn(cup, 33, _DARK_GOLD, [4, 3])
    _turn(cup, 35, _GOLD, [2, 2, 4, 5, 4, 2, 2, 2, 3, 3, 4, 6, 9])
    _turn(cup, 48, _BRIGHT_GOLD, [11, 11])
    _turn(cup, 50, _WOOD, [15, 15])
    _turn(cup, 52, "nbbnnnnnnnnkk", [13] * 7)
    _turn(cup, 59, _WOOD, [16, 17, 17])
    _turn(cup, 53, "yyyoo", [7] * 5)
    cup.fill(BROWN, (_AXIS - 5, 55, 11, 1))
    cup.blit(mirrored(stamp(_HEART)), (_AXIS - 5, 12))
    cup = outlined(cup)
    cup.blits([(stamp(_SPARKLE), at) for at in ((39, 0), (46, 31), (4, 36))])
    return cup


def _hourglass(running: bool) -> pygame.Surface:
    bulb = [11, 12, 13, 13, 13, 13, 13, 13, 13, 12, 12, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 2, 2]
    glass = blank(_SIZE)
    _turn(glass, 7, "bsswsssssssssbb", bulb + bulb[::-1])
    if running:
        _turn(glass, 15, "yyyyoooh", [each - 1 for each in bulb[8:]])
        _turn(glass, 48, "yyyyoooh", [1, 3, 5, 8, 10, 11, 10])
    else:
        _turn(glass, 43, "yyyyoooh", [1, 2, 4, 6, 8, 10, 11, 12, 12, 12, 11, 10])
    for y in range(31, 48) if running else (33, 37, 40):
        glass.set_at((_AXIS, y), YELLOW)
    post = [2, 2, 1, 2] + [1] * 16 + [2, 1, 2, 2]
    for axis in _AXIS - 18, _AXIS + 18:
        _turn(glass, 7, "ohhm", post + post[::-1], axis)
    for top in 0, 55:
        _turn(glass, top, _WOOD, [21, 22, 22, 22, 22, 22, 21])
        _turn(glass, top + 1, "oyyooooooh", [21])
        _turn(glass, top + 5, _DARK_GOLD, [22, 21])
    return outlined(glass)


def pictures() -> dict[str, pygame.Surface]:
    return {"trophy": _cup(), "lost": _hourglass(False), "hourglass": _hourglass(True)}
