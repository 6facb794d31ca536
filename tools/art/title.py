"""The title picture: dusk on the Nile."""

import math
import random

import pygame

from kiosk.ega.palette import (
    BLACK,
    BLUE,
    BROWN,
    FELT,
    GOLD,
    MAROON,
    NAVY,
    SCREEN,
    SKY,
    WHITE,
    YELLOW,
    blank,
)
from tools.art import cards
from tools.art.logo import logo
from tools.art.paint import INKS
from tools.art.scenes import Point, blend, curve, shade, silhouette

_HORIZON = 212
_SHORE = 224
_SUN_X, _SUN_Y = _SUN = 246, 198
_SKY = "kknnnnpppmmrrooyy"


def _glow(x: float, y: float) -> float:
    """How far along the sky's ramp this point lies."""
    return 0.7 * (y / _HORIZON) ** 1.25 + 0.29 * math.exp(
        -(math.hypot((x - _SUN_X) / 200, (y - _SUN_Y) / 58) ** 1.6)
    )


def _sky(picture: pygame.Surface, chance: random.Random) -> None:
    shade(picture.subsurface(0, 0, SCREEN.width, _SHORE), _SKY, _glow)
    for _ in range(220):
        x, y = chance.randrange(SCREEN.width), int(chance.triangular(0, 140, 10))
        picture.set_at((x, y), chance.choice((WHITE, SKY, SKY, BLUE, BLUE)))
    for x, y in (22, 20), (616, 30), (40, 88), (598, 84), (70, 112):
        picture.fill(BLUE, (x - 3, y, 7, 1))
        picture.fill(BLUE, (x, y - 3, 1, 7))
        picture.fill(WHITE, (x - 1, y, 3, 1))
        picture.fill(WHITE, (x, y - 1, 1, 3))
    pygame.draw.circle(picture, YELLOW, _SUN, 24)
    pygame.draw.circle(picture, WHITE, _SUN, 20)
    for x, y, length, inks in (
        (70, 138, 150, "npr"),
        (300, 136, 130, "pmo"),
        (205, 156, 120, "pmy"),
        (560, 132, 130, "npr"),
        (310, 170, 70, "mry"),
        (196, 186, 70, "mry"),
        (30, 166, 110, "pmo"),
        (610, 162, 90, "pmo"),
    ):
        _cloud(picture, chance, (x, y), length, inks)


def _cloud(
    picture: pygame.Surface, chance: random.Random, centre: Point, length: int, inks: str
) -> None:
    """A long bank of puffs, lit from below."""
    puffs = []
    for _ in range(length // 5):
        along = chance.uniform(-0.5, 0.5)
        fullness = 1 - 2 * abs(along)
        puff = pygame.Rect(0, 0, chance.randint(18, 46), 1 + chance.uniform(1, 6) * fullness)
        puff.midbottom = centre[0] + along * length, centre[1] + chance.uniform(-5, 3) * fullness
        puffs.append(puff)
    for lift, ink in enumerate(reversed(inks)):
        for puff in puffs:
            pygame.draw.ellipse(picture, INKS[ink], puff.move(0, -lift).inflate(-3 * lift, 0))


def _pyramid(picture: pygame.Surface, chance: random.Random, apex_x: int, apex_y: int) -> None:
    """Laid block by block: one face takes the last of the sun and the other is in night."""
    height = _HORIZON + 4 - apex_y
    for top in range(0, height, 4):
        joint, weathering = chance.randrange(9), [chance.gauss(0, 0.06) for _ in range(64)]
        cased = top < height // 6
        for down in range(top, top + 4):
            reach = round(1.22 * (down if cased else (top + down) / 2 + 1))
            ridge = round(0.12 * down)
            for across in range(-reach, reach + 1):
                x, y = apex_x + across, apex_y + down
                block, along = divmod(across + joint, 9)
                lit = across <= ridge
                level = 0.86 - 0.4 * down / height - 0.1 * abs(across - ridge) / (reach + 1)
                if not cased:
                    level += weathering[block] - 0.27 * (down == top + 3 or along == 0)
                if across in (-reach, ridge):
                    level += 0.3
                picture.set_at((x, y), blend(x, y, "pmhhoooyy" if lit else "kknnnpppp", level))


def _palm(
    picture: pygame.Surface, chance: random.Random, root: Point, crown: Point, span: int
) -> None:
    trunk = curve(root, (root[0], (root[1] + crown[1]) / 2), crown, int(root[1] - crown[1]) * 2)
    near = span > 20
    for i, (x, y) in enumerate(trunk):
        width = max(1, round(span / 12 * (1.8 - 0.8 * i / len(trunk))))
        ring = near and int(y) % 4 == 0
        picture.fill(BLACK, (x - width // 2 - ring, y, width + 2 * ring, 1))
        if near and int(y) % 4 < 3:
            picture.fill(BROWN if ring else MAROON, (x - width // 2, y, 3 - int(y) % 4, 1))
    for angle in range(-30, 211, 24 if near else 40):
        way = pygame.Vector2(span * chance.uniform(0.85, 1.1), 0).rotate(-angle)
        pull, tip = crown + way * 0.6 - (0, span * 0.25), crown + way + (0, span * 0.3)
        rib = curve(crown, (pull.x, pull.y), (tip.x, tip.y), span // 2)
        pygame.draw.lines(picture, BLACK, False, rib, 1 + near)
        for i, (x, y) in enumerate(rib):
            leaf = span * 0.22 * math.sin(0.3 + 2.5 * i / len(rib))
            for sweep, drop in (0.35, 1), (0.9, -0.2):
                end = x + leaf * sweep * way.x / span, y + leaf * drop
                pygame.draw.line(picture, BLACK, (x, y), end)
        if near:
            pygame.draw.lines(picture, FELT, False, rib[2:])


def _dune(picture: pygame.Surface, crest: list[Point], inks: str, depth: int) -> None:
    """Sand from a crest line down, brightest at the crest and rippled by the wind."""
    for x, top in {round(x): round(y) for x, y in crest}.items():
        for y in range(top, SCREEN.height):
            ripple = math.sin((y - top / 2) * 1.3 + 1.6 * math.sin(x / 13 + y / 7)) > 0.75
            level = (y - top) / depth + 0.14 * ripple * (y > top + 1)
            picture.set_at((x, y), blend(x, y, inks, level))


def _far_bank(picture: pygame.Surface, chance: random.Random) -> None:
    rolling = [(x, _HORIZON - 1 + 2 * math.sin(x / 37) + math.sin(x / 15)) for x in range(640)]
    pygame.draw.polygon(picture, MAROON, [*rolling, (640, _SHORE), (0, _SHORE)])
    for apex in (520, 142), (408, 120), (318, 180):
        _pyramid(picture, chance, *apex)
    sand = [(x, _HORIZON + 3 + 1.6 * math.sin(x / 23 + 2)) for x in range(640)]
    _dune(picture, sand, "ohhmp", 8)
    for grove in 14, 184, 206, 352, 470, 496, 590:
        for _ in range(3):
            x = grove + chance.randint(-14, 14)
            crown = x + chance.randint(-4, 4), _SHORE - chance.randint(13, 24)
            _palm(picture, chance, (x, _SHORE), crown, 8)
        for _ in range(14):
            x = grove + chance.gauss(0, 14)
            pygame.draw.circle(picture, BLACK, (x, _SHORE), chance.randint(2, 5))
    picture.fill(BLACK, (0, _SHORE - 1, SCREEN.width, 1))


def _river(picture: pygame.Surface, chance: random.Random) -> None:
    for y in range(_SHORE, 300):
        out = y - _SHORE
        phase = chance.uniform(0, math.tau)
        source = _SHORE - 1 - round(out * 1.7)
        for x in range(SCREEN.width):
            wave = math.sin(x / (7 + out / 4) + phase)
            seen = min(max(x + round(wave * (1 + out / 12)), 0), SCREEN.width - 1)
            trough = y % 2 and wave > 0.5 - out / 28
            picture.set_at((x, y), NAVY if trough else picture.get_at_mapped((seen, source)))
        for _ in range(3):
            picture.fill(BLUE, (chance.randrange(640), y, chance.randint(3, 6 + out // 3), 1))
        for colour in GOLD, YELLOW, YELLOW, WHITE:
            length = chance.randint(2, 14)
            if y % 2 == 0:
                x = chance.gauss(_SUN_X, 7 + out / 5)
                picture.fill(colour, (x - length / 2, y, length, 1))


def _near_bank(picture: pygame.Surface, chance: random.Random) -> None:
    _dune(picture, [*curve((300, 290), (520, 250), (640, 256), 900)], "yohhhmpp", 34)
    _palm(picture, chance, (622, 290), (596, 128), 50)
    _palm(picture, chance, (604, 290), (562, 182), 38)
    _dune(picture, [*curve((0, 254), (150, 256), (400, 296), 900)], "yohhhmpp", 40)
    _cards(picture)
    crest = [
        *curve((0, 286), (90, 300), (230, 288), 600),
        *curve((230, 288), (330, 278), (440, 292), 600),
        *curve((440, 292), (520, 300), (640, 280), 600),
    ]
    _dune(picture, crest, "hmppnnk", 44)


def _cards(picture: pygame.Surface) -> None:
    faces = cards.pictures()
    for row, names in enumerate((("AS",), ("AH", "AD"), ("KH", "QS", "JD"))):
        for column, name in enumerate(names):
            x, y = 70 - 29 * row + 58 * column, 156 + 30 * row
            picture.blit(silhouette(faces[f"card/{name}"], BLACK), (x + 1, y + 1))
            picture.blit(faces[f"card/{name}"], (x, y))


def pictures() -> dict[str, pygame.Surface]:
    picture = blank(SCREEN.size, BLACK)
    chance = random.Random(1991)
    for paint in _sky, _far_bank, _river, _near_bank:
        paint(picture, chance)
    name = logo()
    picture.blit(name, name.get_rect(midtop=(SCREEN.centerx + 2, 8)))
    return {"title": picture}
