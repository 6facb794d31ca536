"""The look that every screen shares with the title: gold on deep blue, with dithered shading."""

from collections.abc import Iterator
from enum import Enum
from functools import cache, lru_cache

import pygame
from pygame import Rect, Surface

from kiosk.ui.ega import panels, text
from kiosk.ui.ega.canvas import Sprite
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
from kiosk.ui.ega.sheet import backdrop, picture
from kiosk.ui.geometry import Size, inset
from kiosk.ui.measures import BAR, GAP, LARGE, LINE, MEDIUM, STAGE

BAYER = (0, 8, 2, 10), (12, 4, 14, 6), (3, 11, 1, 9), (15, 7, 13, 5)
_FADE = 9  # rows over which a face shades into another colour
# The colour of each of a letter's 14 rows, which gives it the sheen of the title's lettering.
_GILDING = (WHITE,) * 3 + (YELLOW,) * 4 + (GOLD,) * 7


class Face(Enum):
    """A button's colours: its top, its middle, its bottom, its rim and its label."""

    PLAIN = BLUE, NAVY, BLACK, BROWN, WHITE
    ON = GOLD, BROWN, MAROON, YELLOW, WHITE
    LEADING = GREEN, FELT, FELT, YELLOW, WHITE
    LIT = YELLOW, GOLD, BROWN, YELLOW, BLACK
    POINTED = SKY, BLUE, NAVY, WHITE, WHITE
    LEADING_POINTED = YELLOW, GREEN, FELT, WHITE, WHITE
    DISABLED = BLACK, BLACK, BLACK, NAVY, BLUE
    HEADING = MAROON, PURPLE, PURPLE, GOLD, YELLOW

    @property
    def ink(self) -> int:
        return self.value[-1]


def _shaded(size: Size, top: int, middle: int, bottom: int) -> Surface:
    """Return a surface of one colour that shades into others at its top and bottom."""
    fade, rows = min(_FADE, size[1] // 3), []
    for y in range(size[1]):
        edge, depth = (top, y) if y < size[1] // 2 else (bottom, size[1] - 1 - y)
        share = 20 * (fade + 2 - depth) // (fade + 2)
        rows.append(bytes(edge if each < share else middle for each in BAYER[y % 4]))
    return panels.tiled(size, rows)


@lru_cache(maxsize=96)
def _tablet(size: Size, face: Face) -> Surface:
    top, middle, bottom, rim, _ = face.value
    image = _shaded(size, top, middle, bottom)
    rect = image.get_rect()
    pygame.draw.rect(image, BLACK, rect, 2)
    pygame.draw.rect(image, rim, inset(rect, 1), 1, border_radius=3)
    if rim == BROWN:
        image.fill(GOLD, (4, 1, rect.width - 8, 1))
    for x in 0, rect.right - 1:
        for y in 0, rect.bottom - 1:
            image.set_at((x, y), CLEAR)
    return image


def tablet(rect: Rect, face: Face = Face.PLAIN) -> Sprite:
    """Return the face of a button or a tile: enamel in a thin rim."""
    return _tablet(rect.size, face), rect.topleft


@lru_cache(maxsize=8)
def _framed(size: Size, colour: int) -> Surface:
    image = _shaded(size, colour, colour, BLACK)
    image.set_colorkey(None)
    rect, corner = image.get_rect(), picture("corner")
    for depth, edge in enumerate((BLACK, YELLOW, GOLD, BROWN, BLACK)):
        pygame.draw.rect(image, edge, inset(rect, depth), 1)
    for right in False, True:
        for low in False, True:
            at = (rect.right - 9 if right else 1), (rect.bottom - 9 if low else 1)
            image.blit(pygame.transform.flip(corner, right, low), at)
    return image


def panel(rect: Rect, colour: int = NAVY) -> Sprite:
    """Return a panel in a gold frame with jewelled corners, which is `RIM` pixels wide."""
    return _framed(rect.size, colour), rect.topleft


def scenery(name: str, lift: int = 0) -> Sprite:
    """Return the "title", "dusk" or "night" picture, moved up by `lift` pixels."""
    return backdrop(name), (0, -lift)


@cache
def sky() -> Sprite:
    """Return the night over the stage alone, which leaves the help line and the bar in sight."""
    return backdrop("night").subsurface(STAGE), STAGE.topleft


def bar() -> Sprite:
    """Return the ground of the bar of buttons."""
    return panels.block(BAR, BLACK)


@lru_cache(maxsize=24)
def _gilded(words: str, scale: int) -> Surface:
    letters = text.lettering(words, WHITE)
    for _ in range(scale // 2):
        letters = pygame.transform.scale2x(letters)
    pitch, shape = letters.get_pitch(), letters.get_buffer().raw

    def coloured(colours: tuple[int, ...]) -> Surface:
        rows = (shape[y * pitch : (y + 1) * pitch] for y in range(letters.height))
        inks = (bytes([colours[y // scale % len(colours)]]) for y in range(letters.height))
        image = blank(letters.size)
        pixels = (row.replace(bytes([WHITE]), ink) for row, ink in zip(rows, inks, strict=True))
        image.get_buffer().write(b"".join(pixels))
        return image

    depth, black, side = scale, coloured((BLACK,)), coloured((MAROON,))
    image = blank((letters.width + depth + 2, letters.height + depth + 2))
    steps = [((step + 1) // 2, step) for step in range(depth + 1)]
    image.fblits([(black, (x + dx, y + dy)) for x, y in steps for dx in (0, 2) for dy in (0, 2)])
    image.fblits([(side, (x + 1, y + 1)) for x, y in steps])
    image.blit(coloured(_GILDING), (1, 1))
    text.WORDS[image] = words
    return image


def gilded(words: str, box: Rect, scale: int = LARGE, align: text.Align = "center") -> Sprite:
    """Return words in raised gold letters, at a scale of 2 or 4, or smaller if they need it."""
    while scale > 1 and scale * text.width(words) > box.width:
        scale //= 2
    if scale == 1:
        smaller = text.fitting(words, box.width, MEDIUM) if box.height > text.height(MEDIUM) else 1
        return text.label(words, box, YELLOW, align, BLACK, smaller)
    image = _gilded(words, scale)
    place = Rect(0, 0, image.width, scale * LINE + 2)
    setattr(place, align, getattr(box, align))
    return image, place.topleft


def winged(words: str, box: Rect) -> Iterator[Sprite]:
    """Yield a heading in gold, between the title's pair of wings if there is room for them."""
    image, (x, _) = heading = gilded(words, box)
    left, right = picture("wing/left"), picture("wing/right")
    yield heading
    if image.width + 2 * (left.width + GAP) <= box.width:
        top = box.centery - LINE - 1
        yield left, (x - GAP - left.width, top)
        yield right, (x + image.width + GAP - 2, top)


def centred_picture(name: str, box: Rect) -> Sprite:
    """Return a picture of the sheet in the middle of a box."""
    image = picture(name)
    return image, image.get_rect(center=box.center).topleft


def invitation(room: Rect, heading: str, words: str) -> Iterator[Sprite]:
    """Yield what stands in place of an empty table: a cup, and how to win it."""
    cup = Rect(room.x, room.centery - 66, room.width, 64)
    title = Rect(room.x, cup.bottom + GAP, room.width, LARGE * LINE)
    yield centred_picture("trophy", cup)
    yield gilded(heading, title)
    yield from text.paragraph(
        words, Rect(room.x, title.bottom + 2, room.width, 2 * LINE + 4), WHITE
    )
