"""The faces of the cards, in two colours and in four, and in large print."""

import pygame

from kiosk.ui.ega.palette import BLUE, GREEN
from kiosk.ui.measures import CARD_WIDTH, LARGE_INDEX_HEIGHT
from tools.art.courts import portrait
from tools.art.letters import USUAL, foreign, ranks_with_signs
from tools.art.paint import blank_card
from tools.art.pips import RANKS, SUIT_COLOURS, glyph, pip

FOUR_COLOUR_CHANGES = {"C": GREEN, "D": BLUE}
_FIELD_CENTRE = CARD_WIDTH // 2, 42

_ACE_TO_SEVEN = """
    ...###... .######. .######. .....##.. ######## ..#####. ########
    ...###... ######## ######## ....###.. ######## .######. ########
    ..#####.. ##....## ##....## ...####.. ##...... ###..... ......##
    ..##.##.. ......## ......## ..#####.. ##...... ##...... .....###
    ..##.##.. .....### ..#####. .###.##.. #######. #######. .....##.
    .##...##. ...####. ..#####. ###..##.. ######## ######## ....###.
    .##...##. .####... ......## ##...##.. ......## ##....## ....##..
    .#######. ###..... ......## ######### ......## ##....## ...###..
    ######### ##...... ##....## ######### ##....## ##....## ...##...
    ##.....## ######## ######## .....##.. ######## ######## ...##...
    ##.....## ######## .######. .....##.. .######. .######. ...##...
"""
_EIGHT_TO_KING = """
    .######. .######. ..##...#####. ...###### ..#####... ##....###
    ######## ######## ####..####### ...###### .#######.. ##...###.
    ##....## ##....## ####..##...## .....##.. ###...###. ##..###..
    ##....## ##....## ..##..##...## .....##.. ##.....##. ##.###...
    .######. ##....## ..##..##...## .....##.. ##.....##. #####....
    .######. ######## ..##..##...## .....##.. ##.....##. ####.....
    ##....## .####### ..##..##...## .....##.. ##..##.##. #####....
    ##....## ......## ..##..##...## ##...##.. ##..#####. ##.###...
    ##....## .....### ..##..##...## ##...##.. ###..###.. ##..###..
    ######## .######. ..##..####### #######.. .########. ##...###.
    .######. .#####.. ..##...#####. .#####... ..####.### ##....###
"""

# Pips as (column, rows below the centre). Column 0 is the middle one.
_CORNERS = [(column, row) for column in (-1, 1) for row in (-18, 18)]
_SIX = [*_CORNERS, (-1, 0), (1, 0)]
_FOUR_A_SIDE = [(column, row) for column in (-1, 1) for row in (-21, -7, 7, 21)]
_LAYOUTS = {
    "2": [(0, -16), (0, 16)],
    "3": [(0, -18), (0, 0), (0, 18)],
    "4": _CORNERS,
    "5": [*_CORNERS, (0, 0)],
    "6": _SIX,
    "7": [*_SIX, (0, -9)],
    "8": [*_SIX, (0, -9), (0, 9)],
    "9": [*_FOUR_A_SIDE, (0, 0)],
    "T": [*_FOUR_A_SIDE, (0, -14), (0, 14)],
}


def rank_letter(rank: str, colour: int, sign: str = "") -> pygame.Surface:
    if sign:
        return foreign(USUAL, sign, colour)
    table, column = divmod(RANKS.index(rank), 7)
    return glyph((_ACE_TO_SEVEN, _EIGHT_TO_KING)[table], column, colour)


def _lay_pips(card: pygame.Surface, rank: str, suit: str, colour: int) -> None:
    upright = pip(suit, 15 if rank in "23" else 13, colour)
    column_pitch = 13 if rank in "456" else 15
    x, y = _FIELD_CENTRE
    for column, row in _LAYOUTS[rank]:
        symbol = pygame.transform.flip(upright, False, row > 0)
        card.blit(symbol, symbol.get_rect(center=(x + column * column_pitch, y + row)))


def _ace(suit: str, colour: int) -> pygame.Surface:
    return portrait("AS") if suit == "S" else pip(suit, 31, colour)


def _face(rank: str, sign: str, suit: str, colour: int) -> pygame.Surface:
    card = blank_card()
    letter = card.blit(rank_letter(rank, colour, sign), (3, 2))
    card.blit(pip(suit, 11, colour), (max(letter.right, 12) + 2, 2))
    if rank in _LAYOUTS:
        _lay_pips(card, rank, suit, colour)
    else:
        picture = _ace(suit, colour) if rank == "A" else portrait(rank + suit)
        card.blit(picture, picture.get_rect(center=_FIELD_CENTRE))
    return card


def _large_face(rank: str, sign: str, suit: str, colour: int) -> pygame.Surface:
    """An index of twice the size, over the rank at four times."""
    card, letter = blank_card(), rank_letter(rank, colour, sign)
    card.blit(pygame.transform.scale_by(letter, 2), (3, 2))
    symbol = pygame.transform.scale_by(pip(suit, 11, colour), 2)
    card.blit(symbol, symbol.get_rect(topright=(CARD_WIDTH - 3, 2)))
    giant = pygame.transform.scale_by(letter, (3 if letter.width > 12 else 4, 4))
    card.blit(giant, giant.get_rect(midtop=(CARD_WIDTH // 2, LARGE_INDEX_HEIGHT + 1)))
    return card


def pictures() -> dict[str, pygame.Surface]:
    return {
        f"{pack}{four}/{rank}{suit}{sign}": paint(rank, sign, suit, colours[suit])
        for pack, paint in (("card", _face), ("large", _large_face))
        for four, colours in (("", SUIT_COLOURS), ("4", FOUR_COLOUR_CHANGES))
        for suit in colours
        for rank, sign in ranks_with_signs()
    }
