"""The text font: a console font (PSF 1, 8x14), respaced to be proportional."""

import gzip
from collections.abc import Iterator
from pathlib import Path

import pygame

from kiosk.ui.ega.palette import WHITE, blank

_HEADER, _GLYPHS, _HEIGHT = 4, 512, 14
_SPACE_WIDTH = 4
_SIGNS = "\u2013\u2014\u2018\u2019\u201a“”„•…€←↑→↓"  # besides Latin, Greek and Cyrillic


def _glyphs() -> Iterator[tuple[str, bytes]]:
    font = gzip.decompress(Path(__file__).with_name("font.psf.gz").read_bytes())
    table = font[_HEADER + _GLYPHS * _HEIGHT :].decode("utf-16-le")
    for number, characters in enumerate(table.split("\uffff")):
        start = _HEADER + number * _HEIGHT
        for character in characters:
            if character.isprintable() and (character < "\u0460" or character in _SIGNS):
                yield character, font[start : start + _HEIGHT]


def _letter(character: str, rows: bytes) -> pygame.Surface:
    ink = [(x, y) for y, row in enumerate(rows) for x in range(8) if row & 0x80 >> x]
    if not ink:
        return blank((_SPACE_WIDTH, _HEIGHT))
    # Digits keep one width, so that a running clock stands still.
    columns = range(7) if character in "0123456789" else [x for x, _ in ink]
    letter = blank((max(columns) - min(columns) + 2, _HEIGHT))
    for x, y in ink:
        letter.set_at((x - min(columns), y), WHITE)
    return letter


def pictures() -> dict[str, pygame.Surface]:
    glyphs = dict(_glyphs())
    glyphs["\N{NO-BREAK SPACE}"] = glyphs[" "]
    for mark in "¡¿":  # they hang below the line, or the first reads as an i
        glyphs[mark] = bytes(2) + glyphs[mark][:-2]
    glyphs["0"] = glyphs["O"]  # from across a room, a slashed zero reads as an eight
    return {f"font/{character}": _letter(character, rows) for character, rows in glyphs.items()}
