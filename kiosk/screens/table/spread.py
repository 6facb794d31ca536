"""A crowded column, spread out beside its place while it is pointed at."""

from collections.abc import Iterator

from pygame import Rect

from kiosk.screens.table.scene import Scene
from kiosk.ui import theme
from kiosk.ui.cards import card_sprites
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.geometry import grid_by_columns, inset
from kiosk.ui.measures import (
    CARD_HEIGHT,
    CARD_WIDTH,
    GAP,
    INDEX_HEIGHT,
    LARGE_INDEX_HEIGHT,
    RIM,
    STAGE,
)
from kiosk.ui.mouse import Mouse

_PADDING = RIM + 1


def spread_column(scene: Scene, mouse: Mouse) -> Iterator[Sprite]:
    """Draw the crowded column under the pointer, if any, spread out on a tray beside it.

    The tray stays after a tap on the column's head, because a finger cannot hover.
    """
    card = scene.card_at(mouse.at)
    if not card or card.pile not in scene.position.piles or not scene.is_crowded(card.pile):
        return
    if mouse.pointer.hidden and card == scene.piles[card.pile][-1]:
        return
    cards, pile = scene.face_up_column(card.pile), scene.area(card.pile)
    step = (LARGE_INDEX_HEIGHT if scene.layout.settings.large else INDEX_HEIGHT) + 1
    rows = (STAGE.height - 2 * _PADDING - CARD_HEIGHT) // step + 1
    cells = grid_by_columns(Rect(0, 0, CARD_WIDTH, step), len(cards), rows, (GAP, 0))
    whole = cells[0].unionall([cell.move_to(height=CARD_HEIGHT) for cell in cells])
    tray = inset(whole, -_PADDING)
    tray.midleft = pile.right + GAP, pile.centery
    if tray.right > STAGE.right:
        tray.right = pile.x - GAP
    tray.clamp_ip(STAGE)
    places = (cell.move(inset(tray, _PADDING).topleft).topleft for cell in cells)
    yield theme.panel(tray)
    spread = (each._replace(at=at) for each, at in zip(cards, places, strict=True))
    yield from card_sprites(spread, scene.layout.settings)
