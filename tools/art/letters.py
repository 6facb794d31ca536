"""The court letters of other languages, in each size of print."""

import pygame

from kiosk.settings.player import COURT_LETTERS
from tools.art.pips import RANKS, glyph

_SIGNS = "V", "B", "Kn", "D", "R"
USUAL = """
    ##.....## #######. ##...##....... #######.. #######..
    ##.....## ######## ##..###....... ########. ########.
    ##.....## ##....## ##.###........ ##....### ##....##.
    .##...##. ##....## #####......... ##.....## ##....##.
    .##...##. #######. ####....#####. ##.....## ########.
    .##...##. #######. ###.....###### ##.....## #######..
    ..##.##.. ##....## ####....##..## ##.....## ##..##...
    ..##.##.. ##....## #####...##..## ##.....## ##..###..
    ..#####.. ##....## ##.###..##..## ##....### ##...##..
    ...###... ######## ##..###.##..## ########. ##...###.
    ...###... #######. ##...##.##..## #######.. ##....###
"""
SLIM = """
    ##....## #######. ##..##........ ######.. #######.
    ##....## ##....## ##.##......... ##...##. ##....##
    ##....## ##....## ####....#####. ##....## ##....##
    .##..##. #######. ###.....##..## ##....## #######.
    .##..##. ##....## ####....##..## ##....## ##..##..
    ..####.. ##....## ##.##...##..## ##...##. ##...##.
    ...##... #######. ##..##..##..## ######.. ##....##
"""
TINY = """
    #.# ##. #.# ##. ##.
    #.# #.# #.# #.# #.#
    #.# ##. ##. #.# ##.
    #.# #.# #.# #.# #.#
    .#. ##. #.# ##. #.#
"""


def ranks_with_signs() -> list[tuple[str, str]]:
    """Each rank with no sign, which is its usual one, and the courts with each other sign."""
    packs = COURT_LETTERS.values()
    others = {
        (rank, pack[at]) for pack in packs for at, rank in enumerate("JQK") if pack[at] != rank
    }
    return [*((rank, "") for rank in RANKS), *sorted(others)]


def foreign(table: str, sign: str, colour: int) -> pygame.Surface:
    return glyph(table, _SIGNS.index(sign), colour)
