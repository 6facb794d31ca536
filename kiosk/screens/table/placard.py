"""A placard with a few lines on it, stood where it hides no card."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import dist

from pygame import Rect

from kiosk.screens.table.scene import Scene
from kiosk.ui import theme
from kiosk.ui.ega import text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import WHITE
from kiosk.ui.geometry import Size, centred, inset, top_of, trimmed
from kiosk.ui.measures import GAP, LARGE, LINE, LINE_PITCH, MARGIN, RIM, STAGE

_PADDING = RIM + GAP


def _places(size: Size, obstacles: list[Rect]) -> Iterator[Rect]:
    """Yield the places on the stage that may be the most central free one for a placard.

    Such a place is either centred or against an obstacle, both across and down.
    """
    room, middle = inset(STAGE, 1), centred(size, STAGE)
    xs = {middle.x, *(x for each in obstacles for x in (each.right, each.left - middle.width))}
    ys = {middle.y, *(y for each in obstacles for y in (each.bottom, each.top - middle.height))}
    across = [x for x in xs if room.left <= x <= room.right - middle.width]
    down = [y for y in ys if room.top <= y <= room.bottom - middle.height]
    return (Rect(at, size) for at in product(across, down))


def _free_place(size: Size, scene: Scene, bare: bool) -> Rect | None:
    """Return the most central place that covers nothing, or if the table is `bare`, no card."""
    taken = {tuple(card.rect) for card in scene.cards}
    if not bare:
        taken |= {(*at, *image.size) for image, at in scene.backdrop[1:]}
        taken |= {tuple(button)} if (button := scene.layout.redeal_button()) else set()
    rects = [inset(Rect(each), -2) for each in taken]
    free = (place for place in _places(size, rects) if place.collidelist(rects) < 0)
    return min(free, key=lambda place: dist(place.center, STAGE.center), default=None)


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
