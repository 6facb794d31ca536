"""Packs the pictures onto two sheets: one for every start, and one with the font of large print."""

import pygame

from kiosk.ui.ega.palette import blank
from kiosk.ui.ega.sheet import LARGE_FONT, USUAL
from kiosk.ui.measures import SCREEN
from tools.art import backs, cards, emblems, font, hand, icons, lamp, minis, places, slim, trophy

_PAINTERS = backs, cards, emblems, font, hand, icons, lamp, minis, places, slim, trophy


def sheets() -> dict[str, tuple[pygame.Surface, dict[str, list[int]]]]:
    usual = [item for painter in _PAINTERS for item in painter.pictures().items()]
    return {USUAL: _packed(usual), LARGE_FONT: _packed([*font.large_pictures().items()])}


def _packed(
    pictures: list[tuple[str, pygame.Surface]],
) -> tuple[pygame.Surface, dict[str, list[int]]]:
    """The sheet, filled shelf by shelf from the tallest picture down, and where each one lies."""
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
