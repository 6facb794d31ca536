"""The picture beside a game's help: its table in small, and an example in real cards."""

from collections.abc import Iterator

from pygame import Rect

from engine.cards import PACK
from kiosk.ega import panels, text
from kiosk.ega.canvas import Sprite
from kiosk.ega.palette import BLACK, CARD_HEIGHT, CARD_WIDTH, WHITE, YELLOW
from kiosk.help.topics import Topic
from kiosk.language import _
from kiosk.screens.games import thumbnail
from kiosk.storage.documents import Settings
from kiosk.table.scene import card_sprites
from kiosk.table.spot import Placed

_SIGN, _STEP = 24, 15


def illustration(game: str, topic: Topic, box: Rect, settings: Settings) -> Iterator[Sprite]:
    yield panels.tray(box)
    table = thumbnail(game)
    yield table, (box.centerx - table.width // 2, box.y + 8)
    yield panels.block(Rect(box.x + 6, box.y + 86, box.width - 12, 1), BLACK)
    caption = Rect(box.x + 9, box.bottom - 56, box.width - 18, 48)
    yield from text.paragraph(_(topic.caption), caption, WHITE)
    groups = [word.split(",") for word in topic.picture.split()]
    widths = [CARD_WIDTH + 2 if group[0] in PACK else _SIGN for group in groups]
    x, middle = box.centerx - sum(widths) // 2, (box.y + 90 + caption.y) // 2
    for group, width in zip(groups, widths, strict=True):
        top = middle - (CARD_HEIGHT + _STEP * (len(group) - 1)) // 2
        if group[0] in PACK:
            cards = (
                Placed(each, "", 0, (x + 1, top + n * _STEP), True) for n, each in enumerate(group)
            )
            yield from card_sprites(cards, settings)
        else:
            yield text.label(group[0], Rect(x, top, width, CARD_HEIGHT), YELLOW, scale=2)
        x += width
