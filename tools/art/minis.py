"""Cards in two small sizes, for pictures of whole tables."""

import pygame

from kiosk.ui.ega.palette import BLACK, BLUE, CLEAR, GREEN, NAVY, SKY, WHITE, blank
from tools.art.letters import TINY, foreign, ranks_with_signs
from tools.art.paint import stamp
from tools.art.pips import RANKS, SUIT_COLOURS, SUITS, glyph, pip
from tools.art.slim import low_rank

_SIZE, _MIDDLE_SIZE = (13, 17), (21, 28)
_LETTERS = """
    .#. ##. ##. #.# ### .## ### ### ### #.### ..# .##. #.#
    #.# ..# ..# #.# #.. #.. ..# #.# #.# #.#.# ..# #..# #.#
    ### .#. .#. ### ##. ### .#. ### ### #.#.# ..# #..# ##.
    #.# #.. ..# ..# ..# #.# .#. #.# ..# #.#.# #.# #.#. #.#
    #.# ### ##. ..# ##. ### .#. ### ##. #.### .#. .#.# #.#
"""
_HEADGEAR = {
    "J": "....g ...g. .bbb. bbbbb",
    "Q": "..... ..r.. o.o.o .ooo.",
    "K": "o.o.o ooooo oroyo ooooo",
}


def _tiny_card(edge: int, inside: int, size: tuple[int, int] = _SIZE) -> pygame.Surface:
    card = blank(size)
    pygame.draw.rect(card, edge, card.get_rect(), border_radius=2)
    card.fill(inside, card.get_rect().inflate(-2, -2))
    return card


def _face(rank: str, sign: str, suit: str) -> pygame.Surface:
    card = _tiny_card(BLACK, WHITE)
    usual = glyph(_LETTERS, RANKS.index(rank), SUIT_COLOURS[suit])
    card.blit(foreign(TINY, sign, SUIT_COLOURS[suit]) if sign else usual, (2, 2))
    card.blit(pip(suit, 7, SUIT_COLOURS[suit]), (3, 8))
    if rank in _HEADGEAR:
        card.blit(stamp(_HEADGEAR[rank]), (6, 2))
    return card


def _middle_face(rank: str, suit: str) -> pygame.Surface:
    card, colour = _tiny_card(BLACK, WHITE, _MIDDLE_SIZE), SUIT_COLOURS[suit]
    card.blit(low_rank(rank, colour), (2, 2))
    card.blit(pip(suit, 13, colour), (4, 11))
    if rank in _HEADGEAR:
        card.blit(stamp(_HEADGEAR[rank]), (13, 3))
    return card


def _back(size: tuple[int, int] = _SIZE) -> pygame.Surface:
    card = _tiny_card(BLUE, WHITE, size)  # a column shows only this edge of its hidden cards
    lattice = SKY, BLUE, NAVY, BLUE
    panel = card.get_rect().inflate(-4, -4)
    for y in range(panel.top, panel.bottom):
        for x in range(panel.left, panel.right):
            card.set_at((x, y), lattice[(abs(x - panel.centerx) + abs(y - panel.centery)) % 4])
    return card


def pictures() -> dict[str, pygame.Surface]:
    faces = {
        f"mini/{rank}{suit}{sign}": _face(rank, sign, suit)
        for suit in SUITS
        for rank, sign in ranks_with_signs()
    }
    faces |= {f"midi/{rank}{suit}": _middle_face(rank, suit) for suit in SUITS for rank in RANKS}
    faces["midi/back"] = _back(_MIDDLE_SIZE)
    faces["midi/place"] = _tiny_card(GREEN, CLEAR, _MIDDLE_SIZE)
    return faces | {"mini/back": _back(), "mini/place": _tiny_card(GREEN, CLEAR)}
