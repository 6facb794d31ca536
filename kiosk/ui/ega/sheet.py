"""Pictures looked up by name in the sprite sheet, and the backdrops. tools/art draws them all."""

import json
from functools import cache
from pathlib import Path

import pygame

from kiosk.ui.ega.palette import CLEAR, PALETTE

SHEET = Path(__file__).with_name("sheet.png")
INDEX = SHEET.with_suffix(".json")
BACKDROPS = SHEET.with_name("backdrops")


@cache
def _load() -> tuple[pygame.Surface, dict[str, list[int]]]:
    """Return the sheet, and an index from each picture's name to its rectangle."""
    sheet = pygame.image.load(SHEET)
    sheet.set_palette(PALETTE)
    sheet.set_colorkey(CLEAR)
    return sheet, json.loads(INDEX.read_bytes())


def has_picture(name: str) -> bool:
    return name in _load()[1]


@cache
def picture(name: str) -> pygame.Surface:
    sheet, index = _load()
    return sheet.subsurface(index[name])


@cache
def backdrop(name: str) -> pygame.Surface:
    """Return a picture that fills the screen. Each has its own file, as a table needs none."""
    image = pygame.image.load(BACKDROPS / f"{name}.png")
    image.set_palette(PALETTE)
    image.set_colorkey(None)
    return image
