"""Packs named pictures onto one sheet."""

from collections.abc import Mapping

import pygame

from kiosk.ega.palette import blank

_WIDTH = 640


def pack(pictures: Mapping[str, pygame.Surface]) -> tuple[pygame.Surface, dict[str, list[int]]]:
    """The sheet, filled shelf by shelf from the tallest picture down, and where each one lies."""
    places: dict[str, list[int]] = {}
    x = y = bottom = 0
    for name, picture in sorted(pictures.items(), key=lambda item: -item[1].height):
        if x + picture.width > _WIDTH:
            x, y = 0, bottom
        places[name] = [x, y, *picture.size]
        x += picture.width
        bottom = max(bottom, y + picture.height)
    sheet = blank((_WIDTH, bottom))
    for name, place in places.items():
        sheet.blit(pictures[name], place[:2])
    return sheet, places
