"""Packs every picture onto one sheet."""

import pygame

from kiosk.ui.ega.palette import blank
from kiosk.ui.measures import SCREEN
from tools.art import backs, cards, emblems, font, hand, icons, lamp, minis, places, slim, trophy

_PAINTERS = backs, cards, emblems, font, hand, icons, lamp, minis, places, slim, trophy


def draw() -> tuple[pygame.Surface, dict[str, list[int]]]:
    """The sheet, filled shelf by shelf from the tallest picture down, and where each one lies."""
    pictures = [item for painter in _PAINTERS for item in painter.pictures().items()]
    index: dict[str, list[int]] = {}
    x = y = bottom = 0
    for name, picture in sorted(pictures, key=lambda item: -item[1].height):
        if x + picture.width > SCREEN.width:
            x, y = 0, bottom
        index[name] = [x, y, *picture.size]
        x += picture.width
        bottom = max(bottom, y + picture.height)
    sheet = blank((SCREEN.width, bottom))
    sheet.blits([(picture, index[name][:2]) for name, picture in pictures])
    return sheet, index
