"""An operator's logo, read from a PNG file and reduced to the sixteen colours."""

import io
import struct
from itertools import product
from math import dist
from pathlib import Path

import pygame
from pygame import Surface

from kiosk.ui.ega.palette import CLEAR, PALETTE, blank
from kiosk.ui.theme import BAYER

MOST_BYTES, MOST_PIXELS = 4 * 1024 * 1024, 2048  # the second is for each side
ROOM = 560, 108
_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_LEVELS = 0, 51, 102, 153, 204, 255
_DITHER = 3  # the brightness between two steps of the dither


class LogoError(Exception):
    """The file cannot be a logo. The message says why."""


def _read(path: Path) -> Surface:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise LogoError(f"{path.name}: {error.strerror}") from None
    if len(data) > MOST_BYTES:
        raise LogoError(f"{path.name} is over {MOST_BYTES >> 20} MiB")
    if len(data) < 24 or not data.startswith(_SIGNATURE):
        raise LogoError(f"{path.name} is not a PNG file")
    if max(struct.unpack_from(">II", data, 16)) > MOST_PIXELS:  # before it can fill the memory
        raise LogoError(f"{path.name} is over {MOST_PIXELS} pixels wide or high")
    try:
        return pygame.image.load(io.BytesIO(data), "logo.png")
    except pygame.error:
        raise LogoError(f"{path.name} is damaged") from None


def load(path: Path) -> Surface:
    """Return the logo, made smaller if it does not fit `ROOM`, or raise LogoError."""
    source = _read(path)
    image = Surface(source.size, pygame.SRCALPHA)
    image.blit(source)
    scale = min(ROOM[0] / image.width, ROOM[1] / image.height, 1)
    size = max(round(scale * image.width), 1), max(round(scale * image.height), 1)
    rgba = pygame.image.tobytes(pygame.transform.smoothscale(image, size), "RGBA")
    nearest = {
        colour: min(range(CLEAR), key=lambda index: dist(colour, PALETTE[index][:3]))
        for colour in product(_LEVELS, repeat=3)
    }
    levels = [
        [
            _LEVELS[min(max(round((value + _DITHER * (step - 7.5)) / 51), 0), 5)]
            for value in range(256)
        ]
        for step in range(16)
    ]
    logo = blank(size)
    for number, (red, green, blue, alpha) in enumerate(struct.iter_unpack("4B", rgba)):
        y, x = divmod(number, size[0])
        if alpha >= 128:
            level = levels[BAYER[y % 4][x % 4]]
            logo.set_at((x, y), nearest[level[red], level[green], level[blue]])
    return logo
