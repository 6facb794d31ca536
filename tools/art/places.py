"""The marks on the felt where a pile is empty, and the pointer."""

import pygame

from kiosk.ui.ega.palette import BLACK, CLEAR, FELT, GREEN, blank
from kiosk.ui.measures import CARD_SIZE
from tools.art.cards import rank_letter
from tools.art.paint import stamp
from tools.art.pips import SUITS, mirrored, pip

_POINTER = """
    k...........
    kk..........
    kwk.........
    kwwk........
    kwwwk.......
    kwwwwk......
    kwwwwwk.....
    kwwwwwwk....
    kwwwwwwwk...
    kwwwwwwwwk..
    kwwwwwwwwwk.
    kwwwwwwkkkkk
    kwwwkwwk....
    kwwkkwwk....
    kwk..kwwk...
    kk...kwwk...
    k.....kwwk..
    ......kwwk..
    .......kk...
"""
_HALF_TOWER = """
    gggggg....ggg
    gggggg....ggg
    gggggg....ggg
    gggggg....ggg
    ggggggggggggg
    ggggggggggggg
    ggggggggggggg
    ggggggggggggg
    .gggggggggggg
    ..ggggggggggg
    ....ggggggggg
    ....ggggggggg
    ....ggggggggg
    ....gggggggg.
    ....gggggggg.
    ....gggggggg.
    ....gggggggg.
    ....gggggggg.
    ....ggggggggg
    ....ggggggggg
    ....ggggggggg
    ....ggggggggg
    ....ggggggggg
    ....ggggggggg
    ....ggggggggg
    ...gggggggggg
    ..ggggggggggg
    .............
    .gggggggggggg
    ggggggggggggg
    ggggggggggggg
    ggggggggggggg
"""
_HALF_CROWN = """
    ...........gg
    ...........gg
    gg...gg.....g
    gg...gg....gg
    .g....g....gg
    .gg...gg..ggg
    .ggg.gggg.ggg
    ..ggggggggggg
    ..ggggggggggg
    ..ggggggggggg
    .............
    ..ggggggggggg
    ..ggggggggggg
"""


def _crowned_k() -> pygame.Surface:
    mark = blank((25, 38))
    mark.blit(mirrored(stamp(_HALF_CROWN)))
    mark.blit(pygame.transform.scale2x(rank_letter("K", GREEN)), (4, 16))
    return mark


def _circular_arrow() -> pygame.Surface:
    mark = blank((38, 32))
    pygame.draw.circle(mark, GREEN, (19, 16), 15, width=6)
    pygame.draw.polygon(mark, CLEAR, [(19, 14), (37, 14), (37, 28), (32, 28)])
    pygame.draw.polygon(mark, GREEN, [(23, 12), (37, 12), (30, 19)])
    return mark


def _cross() -> pygame.Surface:
    mark = blank((27, 27))
    pygame.draw.polygon(mark, GREEN, [(0, 4), (4, 0), (26, 22), (22, 26)])
    mark.blit(pygame.transform.flip(mark, True, False))
    return mark


def _engraved(mark: pygame.Surface) -> pygame.Surface:
    """A green shape cut into the felt: shadow at its top left, light at its bottom right."""
    cut = blank(mark.size)
    bounds = mark.get_rect()

    def inside(x: int, y: int) -> bool:
        return bounds.collidepoint(x, y) and mark.get_at_mapped((x, y)) != CLEAR

    for y in range(mark.height):
        for x in range(mark.width):
            if not inside(x, y):
                continue
            if not (inside(x - 1, y) and inside(x, y - 1)):
                cut.set_at((x, y), BLACK)
            elif not (inside(x + 1, y) and inside(x, y + 1)):
                cut.set_at((x, y), GREEN)
            else:
                cut.set_at((x, y), GREEN if (x + y) % 2 else FELT)
    return cut


def _place(mark: pygame.Surface | None = None) -> pygame.Surface:
    place = blank(CARD_SIZE)
    groove = pygame.Rect(0, 0, place.width - 1, place.height - 1)
    pygame.draw.rect(place, GREEN, groove.move(1, 1), width=1, border_radius=4)
    pygame.draw.rect(place, BLACK, groove, width=1, border_radius=4)
    if mark:
        place.blit(_engraved(mark), mark.get_rect(center=place.get_rect().center))
    return place


def pictures() -> dict[str, pygame.Surface]:
    return {
        "place/plain": _place(),
        **{f"place/{suit}": _place(pip(suit, 31, GREEN)) for suit in SUITS},
        "place/K": _place(_crowned_k()),
        "place/redeal": _place(_circular_arrow()),
        "place/spent": _place(_cross()),
        "place/cell": _place(mirrored(stamp(_HALF_TOWER))),
        "pointer": stamp(_POINTER),
    }
