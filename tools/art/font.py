"""The text font in two sizes: console fonts of 8x14 and 10x20, respaced to be proportional."""

import gzip
import struct
from collections.abc import Iterator
from pathlib import Path

import pygame

from kiosk.ui.ega.palette import WHITE, blank

_SIGNS = "\u2013\u2014\u2018\u2019\u201a“”„•…€←↑→↓"  # besides Latin, Greek and Cyrillic
_Rows = list[str]  # of 0 and 1


def _glyphs(file: str) -> Iterator[tuple[str, _Rows]]:
    """Yield the characters of a PSF file, of version 1 or 2."""
    font = gzip.decompress(Path(__file__).with_name(file).read_bytes())
    if font[0] == 0x36:
        header, count, size, height = 4, 512, font[3], font[3]
        names = font[header + count * size :].decode("utf-16-le").split("\uffff")
    else:
        header, _, count, size, height = struct.unpack_from("<5I", font, 8)
        names = [each.decode() for each in font[header + count * size :].split(b"\xff")]
    for number, characters in enumerate(names[:count]):
        bits = "".join(f"{byte:08b}" for byte in font[header + number * size :][:size])
        rows = [
            bits[at : at + len(bits) // height] for at in range(0, len(bits), len(bits) // height)
        ]
        for character in characters:
            if character.isprintable() and (character < "\u0460" or character in _SIGNS):
                yield character, rows


def _letter(character: str, rows: _Rows) -> pygame.Surface:
    ink = [(x, y) for y, row in enumerate(rows) for x, bit in enumerate(row) if bit == "1"]
    if not ink:
        return blank((2 * len(rows) // 7, len(rows)))
    # Digits keep one width, so that a running clock stands still.
    digit = range(7 if len(rows) == 14 else 9)
    columns = digit if character in "0123456789" else [x for x, _ in ink]
    letter = blank((max(columns) - min(columns) + 2, len(rows)))
    for x, y in ink:
        letter.set_at((x - min(columns), y), WHITE)
    return letter


def _font(file: str) -> dict[str, pygame.Surface]:
    glyphs = dict(_glyphs(file))
    glyphs["\N{NO-BREAK SPACE}"] = glyphs[" "]
    for mark in "¡¿":  # they hang below the line, or the first reads as an i
        glyphs[mark] = glyphs[" "][:2] + glyphs[mark][:-2]
    glyphs["0"] = glyphs["O"]  # from across a room, a slashed zero reads as an eight
    return {f"font/{character}": _letter(character, rows) for character, rows in glyphs.items()}


def pictures() -> dict[str, pygame.Surface]:
    return _font("font.psf.gz")


def large_pictures() -> dict[str, pygame.Surface]:
    return _font("font-large.psf.gz")
