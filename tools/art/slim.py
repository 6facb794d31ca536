"""The top strip of each card with a low index, for columns that have no room for the usual one."""

import pygame

from kiosk.ui.ega.palette import GREY
from kiosk.ui.measures import CARD_WIDTH, INDEX_HEIGHT
from tools.art.cards import FOUR_COLOUR_CHANGES
from tools.art.letters import SLIM, foreign, ranks_with_signs
from tools.art.paint import blank_card
from tools.art.pips import RANKS, SUIT_COLOURS, glyph, pip

_ACE_TO_SEVEN = """
    ..####.. .######. #######. ##...##. ######## .######. ########
    .##..##. ##....## ......## ##...##. ##...... ##...... ......##
    ##....## ......## ......## ##...##. #######. ##...... .....##.
    ##....## ...####. ..#####. ######## ......## #######. ....##..
    ######## .###.... ......## .....##. ......## ##....## ...##...
    ##....## ##...... ......## .....##. ##....## ##....## ...##...
    ##....## ######## #######. .....##. .######. .######. ...##...
"""
_EIGHT_TO_KING = """
    .######. .######. .##...#####. ....#### .######.. ##...###
    ##....## ##....## ###..##...## .....##. ##....##. ##..##..
    ##....## ##....## .##..##...## .....##. ##....##. ##.##...
    .######. .####### .##..##...## .....##. ##....##. ####....
    ##....## ......## .##..##...## .....##. ##..####. ##.##...
    ##....## ......## .##..##...## ##...##. ##...###. ##..##..
    .######. .######. .##...#####. .#####.. .######## ##...###
"""


def low_rank(rank: str, colour: int) -> pygame.Surface:
    table, column = divmod(RANKS.index(rank), 7)
    return glyph((_ACE_TO_SEVEN, _EIGHT_TO_KING)[table], column, colour)


def _strip(rank: str, sign: str, suit: str, colour: int) -> pygame.Surface:
    """Its upper edge is grey, as the index of the card before touches it."""
    strip = blank_card().subsurface(0, 0, CARD_WIDTH, INDEX_HEIGHT + 2).copy()
    strip.fill(GREY, (2, 0, CARD_WIDTH - 4, 1))
    strip.blit(foreign(SLIM, sign, colour) if sign else low_rank(rank, colour), (3, 2))
    strip.blit(pip(suit, 7, colour), (18, 2))
    return strip


def pictures() -> dict[str, pygame.Surface]:
    return {
        f"slim{four}/{rank}{suit}{sign}": _strip(rank, sign, suit, colours[suit])
        for four, colours in (("", SUIT_COLOURS), ("4", FOUR_COLOUR_CHANGES))
        for suit in colours
        for rank, sign in ranks_with_signs()
    }
