"""The pictures of a game's three medals."""

from collections.abc import Collection, Iterator

from pygame import Rect

from kiosk.i18n.translator import N_, Translator
from kiosk.settings.player import GRADES
from kiosk.ui import theme
from kiosk.ui.ega import text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import BLACK, SKY, WHITE
from kiosk.ui.ega.sheet import picture
from kiosk.ui.geometry import bottom_of, centred, grid, left_of, trimmed
from kiosk.ui.measures import LINE

_SIZE = 70, 52 + LINE  # of a medal with its name under it
_METALS = {"easy": N_("Bronze"), "medium": N_("Silver"), "hard": N_("Gold")}


def medal_words(grade: str, _: Translator) -> str:
    return {"easy": _("Bronze medal!"), "medium": _("Silver medal!"), "hard": _("Gold medal!")}[
        grade
    ]


def medals_in_a_row(held: Collection[str], room: Rect, _: Translator) -> Iterator[Sprite]:
    """Draw the three medals above their names, with an outline for each that is still to win."""
    row = centred((len(GRADES) * _SIZE[0], _SIZE[1]), room)
    for grade, cell in zip(GRADES, grid(left_of(row, _SIZE[0]), 3, 3), strict=True):
        name = f"medal/{grade if grade in held else 'none'}"
        yield theme.centred_picture(name, trimmed(cell, bottom=LINE))
        yield text.label(_(_METALS[grade]), bottom_of(cell, LINE), WHITE if grade in held else SKY)


def medal_coins(held: Collection[str], table: Rect) -> Iterator[Sprite]:
    """Draw the medals that are held as small coins, in the corner of a game's picture."""
    for number, grade in enumerate(each for each in reversed(GRADES) if each in held):
        coin = picture(f"coin/{grade}")
        yield coin, (table.right - (number + 1) * (coin.width - 2) - 2, table.top)


def place_mark(place: int, box: Rect, is_taken: bool) -> Iterator[Sprite]:
    """Draw a place's number in a table, on a coin if it is taken and among the first three."""
    if has_coin := is_taken and place <= len(GRADES):
        yield theme.centred_picture(f"coin/{GRADES[-place]}", box)
    yield text.label(str(place), box, BLACK if has_coin else SKY)
