"""The backdrops: dusk on the Nile, with and without the title, and the same place at night."""

import math
import random
from itertools import pairwise

import pygame

from kiosk.ui.ega.palette import (
    BLACK,
    BLUE,
    BROWN,
    CLEAR,
    FELT,
    GOLD,
    GREEN,
    MAROON,
    NAVY,
    PURPLE,
    SKY,
    WHITE,
    YELLOW,
    blank,
)
from kiosk.ui.measures import SCREEN, STAGE
from tools.art import cards
from tools.art.logo import logo
from tools.art.paint import INKS, stamp
from tools.art.scenes import Point, blend, curve, figure, outlined, shade, silhouette

_HORIZON = 212
_SHORE = 224
_SUN_X, _SUN_Y = _SUN = 246, 198
_SKY = "kknnnnpppmmrrooyy"
# Inks for a block and its mortar, from the brightest to the dullest. Two inks make a chequer.
_SUNLIT_STONE = ("yo", "o"), ("o", "oh"), ("o", "h"), ("oh", "h"), ("h", "m")
_SHADED_STONE = ("p", "n"), ("pn", "n"), ("pn", "k"), ("n", "k"), ("n", "k")
_CLOUDS = (
    (60, 140, 170, "npmr"),
    (290, 132, 120, "npmr"),
    (150, 162, 130, "ppro"),
    (490, 134, 110, "npmr"),
    (296, 153, 70, "ppro"),
    (200, 186, 70, "mmry"),
    (20, 172, 110, "ppro"),
    (620, 166, 90, "ppro"),
)


def _glow(x: float, y: float) -> float:
    """How far along the sky's ramp this point lies."""
    return 0.7 * math.pow(y / _HORIZON, 1.25) + 0.29 * math.exp(
        -(math.hypot((x - _SUN_X) / 200, (y - _SUN_Y) / 58) ** 1.6)
    )


def _sky(picture: pygame.Surface, chance: random.Random) -> None:
    shade(picture.subsurface(0, 0, SCREEN.width, _SHORE), _SKY, _glow)
    for _ in range(220):
        x, y = chance.randrange(SCREEN.width), int(chance.triangular(0, 140, 10))
        behind_the_name = 70 < x < 570 and y < 80
        picture.set_at((x, y), BLUE if behind_the_name else chance.choice((WHITE, SKY, BLUE)))
    for x, y in (22, 20), (616, 30), (40, 88), (598, 84), (70, 112):
        picture.blit(stamp("...b... ...b... ...w... bbwwwbb ...w... ...b... ...b..."), (x, y))
    pygame.draw.circle(picture, YELLOW, _SUN, 24)
    pygame.draw.circle(picture, WHITE, _SUN, 20)
    for x, y, length, inks in _CLOUDS:
        _cloud(picture, chance, (x, y), length, inks)
    picture.blits([(figure("bird"), at) for at in ((262, 166), (275, 172), (288, 167))])


def _cloud(
    picture: pygame.Surface, chance: random.Random, centre: Point, length: int, inks: str
) -> None:
    """A long bank of puffs, lit from below."""
    puffs = []
    for offset in range(-length // 2, length // 2, 7):
        fullness = 1 - 2 * abs(offset) / length
        puff = pygame.Rect(0, 0, chance.randint(20, 36), 2 + chance.uniform(3, 9) * fullness)
        puff.midbottom = centre[0] + offset, centre[1] + chance.uniform(-4, 4) * fullness
        puffs.append(puff)
    for puff in puffs:
        pygame.draw.ellipse(picture, INKS[inks[-1]], puff.move(0, 1))
    body = blank((SCREEN.width, _HORIZON))
    for puff in puffs:
        pygame.draw.ellipse(body, WHITE, puff)
    shade(body, inks[:-1], lambda x, y: (y - centre[1] + 8) / 9)
    picture.blit(body)


def _pyramid(picture: pygame.Surface, chance: random.Random, apex_x: int, apex_y: int) -> None:
    """Laid block by block: one face takes the last of the sun and the other is in night."""
    height = _HORIZON + 4 - apex_y
    for top in range(0, height, 4):
        joint, weathering = chance.randrange(9), [chance.uniform(-0.2, 0.2) for _ in range(64)]
        cased = top < height // 7
        for down in range(top, top + 4):
            reach = round(1.22 * (down if cased else (top + down) / 2 + 1))
            ridge = round(0.16 * down)
            for across in range(-reach, reach + 1):
                x, y = apex_x + across, apex_y + down
                block, along = divmod(across + joint, 9)
                gloom = (top + 0.6 * abs(9 * block - ridge)) / height / 1.5 + weathering[block]
                if across == -reach and _glow(x, y) > 0.66:
                    inks = "m"  # a lit edge would be lost against the brightest sky
                elif across in (-reach, ridge):
                    inks = "y"
                elif across == reach:
                    inks = "k"
                elif cased:
                    inks = "yo" if across < ridge else "n"
                else:
                    courses = _SUNLIT_STONE if across < ridge else _SHADED_STONE
                    stone, mortar = courses[min(max(int(gloom * 5), 0), 4)]
                    inks = mortar if down == top + 3 or along == 0 else stone
                picture.set_at((x, y), blend(x, y, inks, 0.5))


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
    fronds = (-35, -10, 15, 38, 62, 112, 138, 163, 188, 215)
    for angle in fronds if near else (-20, 20, 60, 125, 165, 200):
        way = pygame.Vector2(span * chance.uniform(0.85, 1.1), 0).rotate(-angle)
        pull, tip = crown + way * 0.6 - (0, span * 0.25), crown + way + (0, span * 0.3)
        rib = curve(crown, (pull.x, pull.y), (tip.x, tip.y), span // 2)
        pygame.draw.lines(picture, BLACK, False, rib, 1 + near)
        for i, (x, y) in enumerate(rib):
            leaf = span * 0.22 * math.sin(0.3 + 2.5 * i / len(rib))
            for sweep, drop in ((0.2, 1), (0.5, 0.9), (0.9, -0.3)) if near else ((0, 0.8),):
                end = x + leaf * sweep * way.x / span, y + leaf * drop
                pygame.draw.line(picture, BLACK, (x, y), end)
        if near:
            pygame.draw.lines(picture, FELT, False, rib[2:], 2)
        if near and angle > 90:
            pygame.draw.lines(picture, GREEN, False, rib[5:-6])


def _crest(*knots: tuple[int, int]) -> dict[int, int]:
    """The height at every column of a line that rolls through these points."""
    return {
        x: round(
            pygame.math.lerp(start, end, (1 - math.cos(math.pi * (x - left) / (right - left))) / 2)
        )
        for (left, start), (right, end) in pairwise(knots)
        for x in range(left, right)
    }


def _dune(picture: pygame.Surface, crest: dict[int, int], inks: str, depth: int) -> None:
    """Sand from a crest line down, brightest at the crest and rippled by the wind."""
    for x, top in crest.items():
        for y in range(top, SCREEN.height):
            ripple = math.sin((y - top / 2) * 1.3 + 1.6 * math.sin(x / 13 + y / 7)) > 0.75
            level = (y - top) / depth + 0.14 * ripple * (y > top + 1)
            picture.set_at((x, y), blend(x, y, inks, level))


def _far_bank(picture: pygame.Surface, chance: random.Random) -> None:
    rolling = [(x, _HORIZON - 1 + 2 * math.sin(x / 37) + math.sin(x / 15)) for x in range(640)]
    pygame.draw.polygon(picture, MAROON, [*rolling, (640, _SHORE), (0, _SHORE)])
    for apex in (502, 150), (404, 122), (322, 182):
        _pyramid(picture, chance, *apex)
    sand = {x: round(_HORIZON + 3 + 1.6 * math.sin(x / 23 + 2)) for x in range(640)}
    _dune(picture, sand, "ohhmp", 8)
    for grove in 10, 198, 386:
        for offset, height in (-12, 16), (0, 27), (11, 20):
            x = grove + offset
            crown = x + offset // 3 + 1, _SHORE - height + chance.randint(-2, 2)
            _palm(picture, chance, (x, _SHORE), crown, 7)
        for _ in range(14):
            x = round(chance.gauss(grove, 14))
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
                x = round(chance.gauss(_SUN_X, 7 + out / 5))
                picture.fill(colour, (x - length / 2, y, length, 1))
    picture.blit(figure("felucca"), (290, 234))
    for y in range(262, 269, 2):
        picture.fill(BLACK, (294 + chance.randrange(5), y, 282 - y, 1))


def _near_bank(picture: pygame.Surface, chance: random.Random, with_cards: bool) -> None:
    _dune(picture, _crest((320, 290), (500, 249), (580, 256), (640, 248)), "yoohhhmp", 36)
    for x, y in (462, 253), (491, 251), (520, 253):
        picture.fill(MAROON, (x + 4, y + 20, 24, 1))
        picture.blit(figure("camel"), (x, y))
    _dune(picture, _crest((0, 250), (90, 256), (200, 274), (330, 280), (440, 296)), "yoohhhmp", 36)
    _palm(picture, chance, (630, 296), (610, 134), 46)
    _palm(picture, chance, (612, 296), (582, 176), 34)
    if with_cards:
        _fan(picture)
    night = _crest((0, 288), (80, 273), (220, 297), (450, 294), (640, 280))
    _dune(picture, night, "mppnnkk", 46)
    for x in 5, 16, 590, 612, 632:
        root = x, night[x] + 5
        for lean in range(-10, 11, 3):
            height = chance.randint(14, 26) - abs(lean)
            blade = curve(root, (x + lean / 3, root[1] - height), (x + lean, root[1] - height), 6)
            pygame.draw.lines(picture, BLACK, False, blade)


def tilted(card: pygame.Surface, angle: float) -> pygame.Surface:
    """Turned at eight times the size and given a fresh edge, which keeps its lines unbroken."""
    large = card.subsurface(card.get_rect().inflate(-2, -2))
    for _ in range(3):
        large = pygame.transform.scale2x(large)
    large.set_colorkey(CLEAR)
    return outlined(pygame.transform.scale_by(pygame.transform.rotate(large, -angle), 1 / 8))


def _fan(picture: pygame.Surface) -> None:
    faces = cards.pictures()
    pivot = pygame.Vector2(86, 411)
    for name, angle in ("JC", -14), ("QD", 0), ("KH", 14), ("AS", 26.5):
        card = tilted(faces[f"card/{name}"], angle) if angle else faces[f"card/{name}"]
        place = card.get_rect(center=pivot + pygame.Vector2(0, -172).rotate(angle))
        picture.blit(silhouette(card, BLACK), place.move(-1, 1))
        picture.blit(card, place)


def _dusk(with_cards: bool) -> pygame.Surface:
    picture = blank(SCREEN.size, BLACK)
    chance = random.Random(1991)
    for paint in _sky, _far_bank, _river:
        paint(picture, chance)
    _near_bank(picture, chance, with_cards)
    return picture


def _night() -> pygame.Surface:
    """A sky that is dark enough to write on, over the last of the glow and the pyramids."""
    picture, chance, ground = blank(SCREEN.size, BLACK), random.Random(1992), STAGE.bottom
    shade(picture.subsurface(STAGE), "knnnnnnnnppm", lambda x, y: y / ground)
    for _ in range(130):
        at = chance.randrange(SCREEN.width), int(chance.triangular(0, 240, 20))
        picture.set_at(at, chance.choice((SKY, BLUE, BLUE, BLUE)))
    for x, height in (84, 58), (168, 34), (548, 72), (462, 40):
        apex, reach = (x, ground - height), round(1.22 * height)
        pygame.draw.polygon(picture, BLACK, [apex, (x + reach, ground), (x - reach, ground)])
        pygame.draw.polygon(picture, PURPLE, [apex, (x + height // 6, ground), (x - reach, ground)])
        pygame.draw.line(picture, BROWN, apex, (x - reach, ground))
    _dune(picture, _crest((0, 288), (130, 294), (330, 286), (520, 295), (640, 289)), "hmkkk", 8)
    for x, top in (14, 238), (30, 258), (626, 232):
        _palm(picture, chance, (x, ground - 6), (x + 3, top), 18)
    return picture


def backdrops() -> dict[str, pygame.Surface]:
    title, name = _dusk(with_cards=True), logo()
    title.blit(name, name.get_rect(midtop=(SCREEN.centerx + 2, 8)))
    return {"title": title, "dusk": _dusk(with_cards=False), "night": _night()}
