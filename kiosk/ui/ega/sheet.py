"""Pictures looked up by name in the sprite sheet, and the backdrops. tools/art draws them all."""

import json
from functools import cache
from pathlib import Path

import pygame

from kiosk.ui.ega.palette import CLEAR, PALETTE

FOLDER = Path(__file__).parent
BACKDROPS = FOLDER / "backdrops"
USUAL, LARGE_FONT = "sheet", "large-font"  # the two sheets


@cache
def _load(name: str) -> tuple[pygame.Surface, dict[str, list[int]]]:
    """Return a sheet, and an index from each picture's name to its rectangle."""
    sheet = pygame.image.load(FOLDER / f"{name}.png")
    sheet.set_palette(PALETTE)
    sheet.set_colorkey(CLEAR)
    return sheet, json.loads((FOLDER / f"{name}.json").read_bytes())


def has_picture(name: str, sheet: str = USUAL) -> bool:
    return name in _load(sheet)[1]


@cache
def picture(name: str, sheet: str = USUAL) -> pygame.Surface:
    image, index = _load(sheet)
    return image.subsurface(index[name])


@cache
def backdrop(name: str) -> pygame.Surface:
    """Return a picture that fills the screen. Each has its own file, as a table needs none."""
    image = pygame.image.load(BACKDROPS / f"{name}.png")
    image.set_palette(PALETTE)
    image.set_colorkey(None)
    return image
