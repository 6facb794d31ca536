"""A placard with a few lines on it, stood where it hides no card."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from math import dist

from pygame import Rect

from kiosk.screens.table.scene import Scene
from kiosk.ui.ega import panels, text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import BLACK, NAVY, WHITE, YELLOW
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


def _free_place(size: Size, scene: Scene) -> Rect | None:
    """Return the most central place that covers no card and no Deal Now button, if any."""
    cards = [Rect(each) for each in {tuple(card.rect) for card in scene.cards}]
    cards = [inset(each, -1) for each in filter(None, [*cards, scene.layout.redeal_button()])]
    return next((place for place in _places(size) if place.collidelist(cards) < 0), None)


def placard(heading: str, lines: Sequence[str], scene: Scene) -> list[Sprite]:
    """Return the sprites of a placard, or none if the table has no room for one.

    The heading is large if there is room for that.
    """
    for scale in LARGE, 1:
        width = max([scale * text.width(heading), *map(text.width, lines)]) + MARGIN
        size = width + 2 * _PADDING, scale * LINE + len(lines) * LINE_PITCH + 2 * _PADDING
        if place := _free_place(size, scene):
            head = top_of(inset(place, _PADDING), scale * LINE)
            body = trimmed(inset(place, _PADDING), top=head.height)
            return [
                panels.tray(place, NAVY),
                text.label(heading, head, YELLOW, shadow=BLACK, scale=scale),
                *text.paragraph("\n".join(lines), body, WHITE),
            ]
    return []
