"""The ornaments of the menus: wings, medals, the sun, a leaf of a calendar and a fan of cards."""

import math

import pygame

from kiosk.ui.ega.palette import BLACK, BLUE, BROWN, GOLD, MAROON, RED, WHITE, YELLOW, blank
from tools.art import cards
from tools.art.logo import wing
from tools.art.paint import INKS, stamp
from tools.art.scenes import outlined, shade
from tools.art.title import tilted

_METALS = {"easy": "oohhhm", "medium": "wwllld", "hard": "wyyooh"}  # bronze, silver and gold
_CORNER = "yyyyyyyo yoooooh. yobsbh.. yosbh... yobh.... yoh..... yh...... o......."


def _disc(radius: int, inks: str) -> pygame.Surface:
    disc = blank((2 * radius, 2 * radius))
    pygame.draw.circle(disc, WHITE, (radius, radius), radius)
    shade(disc, inks, lambda x, y: (x + y) / (4 * radius))
    return disc


def _medal(inks: str) -> pygame.Surface:
    """A medal with a pyramid on it, on a ribbon."""
    medal, disc, light, dark = blank((36, 50)), _disc(17, inks), INKS[inks[0]], INKS[inks[-1]]
    pygame.draw.polygon(medal, BLUE, [(3, 0), (13, 0), (22, 20), (12, 20)])
    pygame.draw.polygon(medal, RED, [(32, 0), (22, 0), (13, 20), (23, 20)])
    pygame.draw.circle(disc, dark, (17, 17), 14, 1)
    pygame.draw.polygon(disc, dark, [(17, 8), (26, 23), (8, 23)])
    pygame.draw.polygon(disc, light, [(17, 9), (18, 22), (9, 22)])
    medal.blit(outlined(disc), (0, 14))
    return outlined(medal)


def _sun() -> pygame.Surface:
    """The sun that marks a day that was won."""
    sun = blank((32, 32))
    points = [(16 - 5 * (n % 2), n * math.tau / 24) for n in range(24)]
    rays = [(15.5 + reach * math.cos(way), 15.5 + reach * math.sin(way)) for reach, way in points]
    pygame.draw.polygon(sun, GOLD, rays)
    sun.blit(_disc(11, "wyyyyo"), (5, 5))
    return outlined(sun, MAROON)


def _leaf() -> pygame.Surface:
    """A blank leaf of a calendar, on which the screen writes the day."""
    leaf = blank((54, 62))
    leaf.fill(BROWN, (2, 8, 52, 54))
    leaf.fill(WHITE, (0, 5, 52, 54))
    leaf.fill(RED, (0, 5, 52, 13))
    shade(leaf.subsurface(0, 5, 52, 14), "rrrm", lambda x, y: y / 14)
    pygame.draw.polygon(leaf, GOLD, [(43, 58), (51, 50), (43, 50)])
    pygame.draw.polygon(leaf, BROWN, [(44, 58), (51, 51), (51, 58)])
    for x in 9, 24, 39:
        leaf.fill(BLACK, (x - 1, 0, 6, 12))
        leaf.fill(GOLD, (x, 0, 4, 11))
        leaf.fill(YELLOW, (x, 0, 1, 11))
    return outlined(leaf)


def _fan() -> pygame.Surface:
    fan, faces = blank((112, 88)), cards.pictures()
    for name, angle, centre in ("QD", -14, (37, 44)), ("AS", 14, (75, 44)), ("KH", 0, (58, 40)):
        card = tilted(faces[f"card/{name}"], angle) if angle else faces[f"card/{name}"]
        fan.blit(card, card.get_rect(center=centre))
    return fan


def _cross() -> pygame.Surface:
    """The mark on a move that lost the game."""
    cross = blank((34, 34))
    for start, end in ((4, 2), (29, 31)), ((29, 2), (4, 31)):
        pygame.draw.line(cross, RED, start, end, 7)
    return outlined(outlined(outlined(cross, WHITE), WHITE))


def pictures() -> dict[str, pygame.Surface]:
    gap = blank((38, 52))
    pygame.draw.circle(gap, BLACK, (19, 33), 17)
    pygame.draw.circle(gap, BLUE, (19, 33), 17, 2)
    pygame.draw.polygon(gap, BLUE, [(19, 24), (28, 39), (10, 39)], 1)
    pygame.draw.lines(
        gap, BLUE, False, [(14, 17), (5, 1), (14, 1), (19, 11), (24, 1), (33, 1), (24, 17)]
    )
    return {
        "wing/right": wing(),
        "wing/left": pygame.transform.flip(wing(), True, False),
        "corner": stamp(_CORNER),
        "sun": _sun(),
        "cross": _cross(),
        "leaf": _leaf(),
        "fan": _fan(),
        "medal/none": gap,
        **{f"medal/{grade}": _medal(inks) for grade, inks in _METALS.items()},
        **{f"coin/{grade}": outlined(_disc(6, inks)) for grade, inks in _METALS.items()},
    }
