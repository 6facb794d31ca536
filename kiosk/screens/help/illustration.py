"""The picture beside a game's help: its table in small, and an example in real cards."""

from collections.abc import Iterator

from pygame import Rect

from engine.cards import PACK
from kiosk.screens.table.thumbnail import thumbnail
from kiosk.settings.player import PlayerSettings
from kiosk.ui.cards import card_sprites, loose_card
from kiosk.ui.ega import panels, text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import BLACK, WHITE, YELLOW
from kiosk.ui.geometry import bottom_of, inset, top_of
from kiosk.ui.measures import CARD_HEIGHT, CARD_WIDTH, GAP, LARGE, MARGIN, RIM

_SIGN_WIDTH = 24
_OVERLAP_STEP = 15
_CAPTION_HEIGHT = 48


def illustration(
    game: str, example: str, caption: str, box: Rect, settings: PlayerSettings
) -> Iterator[Sprite]:
    """Draw a game's thumbnail, an example in cards and a caption, all inside `box`.

    `example` is the `picture:` field of a help page.
    """
    table = thumbnail(game)
    rule = top_of(inset(box, RIM, 0), 1).move(0, MARGIN + table.height + 2)
    foot = bottom_of(inset(box, MARGIN + 1, MARGIN), _CAPTION_HEIGHT)
    yield panels.tray(box)
    yield table, (box.centerx - table.width // 2, box.y + MARGIN)
    yield panels.block(rule, BLACK)
    yield from text.paragraph(caption, foot, WHITE)
    yield from _example(example, box.centerx, (rule.y + GAP + foot.y) // 2, settings)


def _example(example: str, centre: int, middle: int, settings: PlayerSettings) -> Iterator[Sprite]:
    """Draw the example's row of cards and signs, centred on x = `centre` and y = `middle`."""
    groups = [word.split(",") for word in example.split()]
    widths = [CARD_WIDTH + 2 if group[0] in PACK else _SIGN_WIDTH for group in groups]
    x = centre - sum(widths) // 2
    for group, width in zip(groups, widths, strict=True):
        top = middle - (CARD_HEIGHT + _OVERLAP_STEP * (len(group) - 1)) // 2
        if group[0] in PACK:
            places = ((x + 1, top + level * _OVERLAP_STEP) for level in range(len(group)))
            yield from card_sprites(map(loose_card, group, places), settings)
        else:
            yield text.label(group[0], Rect(x, top, width, CARD_HEIGHT), YELLOW, scale=LARGE)
        x += width
