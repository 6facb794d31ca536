"""Text in the bitmap font."""

import warnings
from functools import lru_cache
from typing import Literal
from weakref import WeakKeyDictionary

import pygame
from pygame import Rect

from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import WHITE, blank
from kiosk.ui.ega.sheet import LARGE_FONT, USUAL, has_picture, picture
from kiosk.ui.measures import LINE, MEDIUM

Align = Literal["midleft", "center", "midright"]
WORDS = WeakKeyDictionary[pygame.Surface, str]()  # what each picture of text says, for speech


class TextOverflowWarning(UserWarning):
    """A warning that text does not fit its box. The tests turn it into an error."""


@lru_cache(maxsize=1024)
def _glyph(character: str, scale: float = 1) -> pygame.Surface:
    """Return a character's picture in the font for a scale, or a question mark if it has none."""
    name, sheet = f"font/{character}", LARGE_FONT if scale == MEDIUM else USUAL
    return picture(name if has_picture(name, sheet) else "font/?", sheet)


@lru_cache(maxsize=1024)
def width(text: str, scale: float = 1) -> int:
    """Return the width of the text in pixels. The scale is a whole number, or `MEDIUM`."""
    return int(scale) * sum(_glyph(character, scale).width for character in text)


def height(scale: float = 1) -> int:
    return round(LINE * scale)


def fitting(text: str, room: int, *scales: float) -> float:
    """Return the first of these scales at which the text fits `room` pixels, or else 1."""
    return next((scale for scale in scales if width(text, scale) <= room), 1)


def shorten(text: str, room: int, scale: float = 1) -> str:
    """Return the text, cut with an ellipsis if it is wider than `room` pixels.

    Use this on text from outside the program, which may be of any length.
    """
    if width(text, scale) <= room:
        return text
    room -= width("…", scale)
    end = 0
    while (room := room - width(text[end], scale)) >= 0:
        end += 1
    return text[:end] + "…"


def wrap(text: str, room: int, scale: float = 1) -> list[str]:
    """Break text at spaces and newlines into lines that fit `room` pixels.

    A word that is wider than `room` is not split.
    """
    lines: list[str] = []
    for part in text.splitlines():
        for number, word in enumerate([*filter(None, part.split(" "))] or [""]):
            if number and width(f"{lines[-1]} {word}", scale) <= room:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
    return lines


@lru_cache(maxsize=512)
def lettering(
    text: str, colour: int, shadow: int | None = None, scale: float = 1
) -> pygame.Surface:
    """Return a picture of one line of text, with a drop shadow if `shadow` gives its colour."""
    if shadow is not None:
        face = lettering(text, colour, None, scale)
        both = blank((face.width, face.height + 1))
        both.blits([(lettering(text, shadow, None, scale), (1, 1)), (face, (0, 0))])
        WORDS[both] = text
        return both
    font = MEDIUM if scale == MEDIUM else 1
    line, x = blank((max(width(text, font), 1), height(font))), 0
    for glyph in (_glyph(character, font) for character in text):
        line.blit(glyph, (x, 0))
        x += glyph.width
    pixels = line.get_buffer()
    pixels.write(pixels.raw.replace(bytes([WHITE]), bytes([colour])))
    del pixels  # it locks the surface
    line = line if scale == font else pygame.transform.scale_by(line, scale)
    WORDS[line] = text
    return line


def label(
    text: str,
    box: Rect,
    colour: int,
    align: Align = "center",
    shadow: int | None = None,
    scale: float = 1,
) -> Sprite:
    """Return the sprite of one line of text in a box. Text that is too wide warns, and is cut."""
    if width(text, scale) > box.width:
        warnings.warn(f"{text!r} is wider than {box.width} pixels", TextOverflowWarning, 2)
        text = shorten(text, box.width, scale)
    place = Rect(0, 0, width(text, scale), height(scale))
    setattr(place, align, getattr(box, align))
    return lettering(text, colour, shadow, scale), place.topleft


def paragraph(
    text: str, box: Rect, colour: int, align: Align = "center", large: bool = False
) -> list[Sprite]:
    """Return the sprites of text wrapped to a box's width and centred vertically in it.

    The text is in `large` print only if the box has room for that.
    """
    scale = MEDIUM if large and _fits(text, box, MEDIUM) else 1
    lines, pitch = wrap(text, box.width, scale), height(scale) + 1
    if len(lines) * pitch > box.height + 1:
        warnings.warn(f"{text!r} is taller than {box.height} pixels", TextOverflowWarning, 2)
    first = Rect(box.x, box.centery - len(lines) * pitch // 2, box.width, height(scale))
    return [
        label(line, first.move(0, row * pitch), colour, align, scale=scale)
        for row, line in enumerate(lines)
    ]


def _fits(text: str, box: Rect, scale: float) -> bool:
    lines = wrap(text, box.width, scale)
    is_narrow = all(width(line, scale) <= box.width for line in lines)
    return is_narrow and len(lines) * (height(scale) + 1) <= box.height + 1
