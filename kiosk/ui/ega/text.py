"""Text in the bitmap font."""

import warnings
from functools import lru_cache
from typing import Literal

import pygame
from pygame import Rect

from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import WHITE, blank
from kiosk.ui.ega.sheet import has_picture, picture
from kiosk.ui.measures import LINE, LINE_PITCH

Align = Literal["midleft", "center", "midright"]


class TextOverflowWarning(UserWarning):
    """A warning that text does not fit its box. The tests turn it into an error."""


def _glyph(character: str) -> pygame.Surface:
    """Return a character's picture, or a question mark if the font lacks it."""
    name = f"font/{character}"
    return picture(name if has_picture(name) else "font/?")


@lru_cache(maxsize=1024)
def width(text: str) -> int:
    """Return the width of the text in pixels, at normal size."""
    return sum(_glyph(character).width for character in text)


def shorten(text: str, room: int) -> str:
    """Return the text, cut with an ellipsis if it is wider than `room` pixels.

    Use this on text from outside the program, which may be of any length.
    """
    if width(text) <= room:
        return text
    room -= width("…")
    end = 0
    while (room := room - width(text[end])) >= 0:
        end += 1
    return text[:end] + "…"


def wrap(text: str, room: int) -> list[str]:
    """Break text at spaces and newlines into lines that fit `room` pixels.

    A word that is wider than `room` is not split.
    """
    lines: list[str] = []
    for part in text.splitlines():
        for number, word in enumerate([*filter(None, part.split(" "))] or [""]):
            if number and width(f"{lines[-1]} {word}") <= room:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
    return lines


@lru_cache(maxsize=512)
def lettering(text: str, colour: int, shadow: int | None = None, scale: int = 1) -> pygame.Surface:
    """Return a picture of one line of text, with a drop shadow if `shadow` gives its colour."""
    if shadow is not None:
        face = lettering(text, colour, None, scale)
        both = blank((face.width, face.height + 1))
        both.blits([(lettering(text, shadow, None, scale), (1, 1)), (face, (0, 0))])
        return both
    line, x = blank((max(width(text), 1), LINE)), 0
    for glyph in map(_glyph, text):
        line.blit(glyph, (x, 0))
        x += glyph.width
    pixels = line.get_buffer()
    pixels.write(pixels.raw.replace(bytes([WHITE]), bytes([colour])))
    del pixels  # it locks the surface
    return pygame.transform.scale_by(line, scale) if scale > 1 else line


def label(
    text: str,
    box: Rect,
    colour: int,
    align: Align = "center",
    shadow: int | None = None,
    scale: int = 1,
) -> Sprite:
    """Return the sprite of one line of text in a box. Text that is too wide warns, and is cut."""
    if width(text) * scale > box.width:
        warnings.warn(f"{text!r} is wider than {box.width} pixels", TextOverflowWarning, 2)
        text = shorten(text, box.width // scale)
    place = Rect(0, 0, width(text) * scale, LINE * scale)
    setattr(place, align, getattr(box, align))
    return lettering(text, colour, shadow, scale), place.topleft


def paragraph(text: str, box: Rect, colour: int, align: Align = "center") -> list[Sprite]:
    """Return the sprites of text wrapped to a box's width and centred vertically in it."""
    lines, pitch = wrap(text, box.width), LINE_PITCH
    if len(lines) * pitch > box.height + 1:
        warnings.warn(f"{text!r} is taller than {box.height} pixels", TextOverflowWarning, 2)
    first = Rect(box.x, box.centery - len(lines) * pitch // 2, box.width, LINE)
    return [
        label(line, first.move(0, row * pitch), colour, align) for row, line in enumerate(lines)
    ]
