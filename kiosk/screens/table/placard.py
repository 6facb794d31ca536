"""A placard with a few lines on it, stood where it hides no card."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from math import dist

from pygame import Rect

from kiosk.screens.table.scene import Scene
from kiosk.ui import theme
from kiosk.ui.ega import text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import WHITE
from kiosk.ui.geometry import Size, inset, top_of, trimmed
from kiosk.ui.measures import GAP, LARGE, LINE, LINE_PITCH, MARGIN, RIM, STAGE

_PADDING, _SEARCH_STEP = RIM + GAP, 6


@lru_cache(maxsize=2)
def _places(size: Size) -> list[Rect]:
    """Return the places on the stage for a placard of this size, the most central first."""
    room = inset(STAGE, 1)
    xs = range(room.x, room.right - size[0] + 1, _SEARCH_STEP)
    ys = range(room.y, room.bottom - size[1] + 1, _SEARCH_STEP)
    places = (Rect(at, size) for at in product(xs, ys))
    return sorted(places, key=lambda place: dist(place.center, STAGE.center))


def _free_place(size: Size, scene: Scene, bare: bool) -> Rect | None:
    """Return the most central place that covers nothing, or if the table is `bare`, no card."""
    taken = {tuple(card.rect) for card in scene.cards}
    if not bare:
        taken |= {(*at, *image.size) for image, at in scene.backdrop[1:]}
        taken |= {tuple(button)} if (button := scene.layout.redeal_button()) else set()
    rects = [inset(Rect(each), -1) for each in taken]
    return next((place for place in _places(size) if place.collidelist(rects) < 0), None)


def placard(heading: str, lines: Sequence[str], scene: Scene, bare: bool = False) -> list[Sprite]:
    """Return the sprites of a placard, or none if the table has no room for one.

    The heading is large if there is room for that. A `bare` table shows only its cloth and cards.
    """
    for scale in LARGE, 1:
        width = max([scale * text.width(heading), *map(text.width, lines)]) + MARGIN
        height = scale * LINE + len(lines) * LINE_PITCH + 2
        if place := _free_place((width + 2 * _PADDING, height + 2 * _PADDING), scene, bare):
            head = top_of(inset(place, _PADDING), scale * LINE)
            body = trimmed(inset(place, _PADDING), top=head.height + 2)
            return [
                theme.panel(place),
                theme.gilded(heading, head, scale),
                *text.paragraph("\n".join(lines), body, WHITE),
            ]
    return []
