"""The machine's name in bevelled gold capitals, between a pair of Egyptian wings."""

import pygame

from kiosk.ui.ega.palette import BLACK, BROWN, CLEAR, GOLD, MAROON, WHITE, YELLOW, blank
from tools.art.paint import INKS
from tools.art.scenes import Point, curve, figure, outlined, shade, silhouette

# Outlines on a body 60 high. A point marked ~ pulls a curve between its two neighbours.
_BODY = 60
_STEM = "0,0 26,0 26,4 ~20,4 20,10 20,50 ~20,56 26,56 26,60 0,60 0,56 ~6,56 6,50 6,10 ~6,4 0,4"
_FOOT = "18,53 30,53 ~41,53 44,41 48,41 46,60 18,60"
_GLYPHS = {
    "A": (
        "26,0 36,0 55,51 ~57,56 62,56 62,60 35,60 35,56 ~42,56 40,51 27,16 15,50 ~13,56 21,56 "
        "21,60 0,60 0,56 ~5,56 7,50",
        "17,37 41,37 41,44 15,44",
    ),
    "B": (
        _STEM,
        "18,0 28,0 ~48,0 48,15 ~48,30 26,32 18,32 18,26 24,26 ~34,26 34,16 ~34,6 24,6 18,6",
        "26,26 ~52,26 52,43 ~52,60 28,60 18,60 18,54 26,54 ~37,54 37,43 ~37,32 26,32",
    ),
    "C": (
        "52,0 52,21 48,21 ~44,6 32,6 ~15,6 15,30 ~15,53 33,53 ~44,53 50,43 54,47 ~46,60 30,60 "
        "~0,60 0,30 ~0,0 30,0 ~39,0 45,4 48,0",
    ),
    "E": (
        _STEM,
        _FOOT,
        "18,0 45,0 45,17 41,17 ~39,7 30,7 18,7",
        "18,26 28,26 ~34,26 34,20 38,20 38,39 34,39 ~34,33 28,33 18,33",
    ),
    "I": (_STEM,),
    "L": (_STEM, _FOOT),
    "N": (
        "0,0 19,0 46,36 46,10 ~46,4 39,4 39,0 60,0 60,4 ~53,4 53,10 53,60 46,60 14,17 14,50 "
        "~14,56 21,56 21,60 0,60 0,56 ~7,56 7,50 7,10 ~6,4 0,4",
    ),
    "O": (
        "29,0 ~0,1 0,30 ~0,59 29,60 29,54 ~15,54 15,30 ~15,6 29,6",
        "29,0 ~58,1 58,30 ~58,59 29,60 29,54 ~43,54 43,30 ~43,6 29,6",
    ),
    "R": (
        _STEM,
        "18,0 28,0 ~50,0 50,17 ~50,34 27,35 18,35 18,29 24,29 ~35,29 35,17 ~35,6 24,6 18,6",
        "24,33 38,30 50,50 ~54,56 58,56 58,60 40,60",
    ),
    "S": (
        "41,0 41,19 37,19 ~33,6 22,6 ~13,6 13,13 ~13,19 25,23 ~44,29 44,42 ~44,60 23,60 "
        "~14,60 8,56 5,60 1,60 1,39 5,39 ~9,54 22,54 ~32,54 32,46 ~32,40 20,36 ~1,30 1,17 "
        "~1,0 21,0 ~29,0 34,4 37,0",
    ),
    "T": (
        "0,0 54,0 54,19 50,19 ~48,7 39,7 34,7 34,50 ~34,56 41,56 41,60 13,60 13,56 ~20,56 20,50 "
        "20,7 15,7 ~6,7 4,19 0,19",
    ),
}
_KERNING = {"TA": -9, "AI": -1}
_FINE = 4  # outlines are filled this much larger, so that curves fall between pixels


def _outline(path: str) -> list[Point]:
    words = path.split()
    points = [(float(x), float(y)) for x, y in (word.lstrip("~").split(",") for word in words)]
    outline: list[Point] = []
    for i, word in enumerate(words):
        if word.startswith("~"):
            outline += curve(points[i - 1], points[i], points[i + 1], 12)
        else:
            outline.append(points[i])
    return outline


def _letter(letter: str, height: int, stretch: float) -> pygame.Surface:
    outlines = [_outline(path) for path in _GLYPHS[letter]]
    down = height / _BODY
    across = down * stretch
    width = round(max(x for outline in outlines for x, _ in outline) * across)
    fine = blank((width * _FINE, height * _FINE))
    for outline in outlines:
        points = [(x * across * _FINE - 2, y * down * _FINE - 2) for x, y in outline]
        pygame.draw.polygon(fine, GOLD, points)
    return pygame.transform.scale(fine, (width, height))


def _bevel(face: pygame.Surface, depth: int) -> None:
    """Light the edges that look up or left, and darken the others."""
    solid = {
        (x, y)
        for y in range(face.height)
        for x in range(face.width)
        if face.get_at_mapped((x, y)) != CLEAR
    }
    around = [(dx, dy) for dx in range(-3, 4) for dy in range(-3, 4) if dx * dx + dy * dy <= 10]
    for x, y in solid:
        outside = [(dx, dy) for dx, dy in around if (x + dx, y + dy) not in solid]
        inset = min((abs(dx) + abs(dy) for dx, dy in outside), default=depth + 1)
        if inset <= depth:
            turned_away = sum((dx + 1.2 * dy) / (dx * dx + dy * dy) for dx, dy in outside) > 0
            face.set_at((x, y), BROWN if turned_away else WHITE if inset == 1 else YELLOW)


def _word(text: str, height: int, stretch: float, gap: int, depth: int) -> pygame.Surface:
    face = blank((640, height))
    right = -gap
    for previous, letter in zip(" " + text, text, strict=False):
        left = right + gap + _KERNING.get(previous + letter, 0)
        right = face.blit(_letter(letter, height, stretch), (left, 0)).right
    face = face.subsurface(0, 0, right, height)
    shade(face, "yyyyoooohoooy", lambda x, y: y / height)
    _bevel(face, depth)
    thickness = 2 * depth
    word = blank((face.width + thickness, height + thickness))
    side = silhouette(face, MAROON)
    word.blits([(side, ((step + 1) // 2, step)) for step in range(1, thickness + 1)])
    word.blit(face)
    return outlined(outlined(word))


def wing() -> pygame.Surface:
    """The right wing: three tiers of enamelled feathers under a gold rib."""
    feathers = blank((112, 28))
    for length, drop, ink, gleam in (108, 25, "b", "s"), (72, 17, "m", "r"), (40, 10, "f", "g"):
        tier = blank(feathers.size)
        edge = curve((length, 2), (length * 0.7, drop), (0, drop), 24)
        pygame.draw.polygon(tier, INKS[ink], [(0, 2), *edge])
        for x, y in edge[2::2]:
            root = max(x - 1.6 * y, x * 0.4)
            pygame.draw.line(tier, BLACK, (root, 2), (x, y))
            pygame.draw.line(tier, INKS[gleam], (root + 1, 2), (x + 1, y - 1))
        pygame.draw.lines(tier, GOLD, False, edge, 2)
        feathers.blit(outlined(tier), (-1, -1))
    for y, colour in enumerate((YELLOW, GOLD, BROWN)):
        feathers.fill(colour, (0, y, 112 - y, 1))
    feathers.fill(GOLD, (0, 1, 2, 25))
    return outlined(feathers)


def logo() -> pygame.Surface:
    """Both words, one above the other, with their shadow."""
    upper = _word("SOLITAIRE", 60, 1.12, 4, 2)
    lower = _word("CABINET", 30, 1.3, 4, 1)
    right = wing()
    name = blank((upper.width, 106))
    name.blit(upper)
    place = name.blit(lower, lower.get_rect(midtop=(upper.width // 2, 70)))
    name.blit(right, (place.right + 6, 73))
    name.blit(pygame.transform.flip(right, True, False), (place.left - 8 - right.width, 73))
    shadowed = blank((name.width + 2, name.height + 2))
    shadowed.blit(silhouette(name, BLACK), (2, 2))
    shadowed.blit(name)
    shadowed.blits([(figure("glint"), at) for at in ((2, 3), (56, 7))])
    return shadowed
