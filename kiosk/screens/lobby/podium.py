"""The best three of a table of scores, in letters that a passer-by can read."""

from collections.abc import Iterator, Sequence

from pygame import Rect

from kiosk.i18n.translator import Translator
from kiosk.settings.player import GRADES
from kiosk.ui import theme
from kiosk.ui.ega import text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import BLACK, SKY, WHITE, YELLOW
from kiosk.ui.formats import NOTHING
from kiosk.ui.geometry import below, inset, left_of, stack, top_of, trimmed
from kiosk.ui.measures import GAP, LARGE, LINE, MARGIN

_ROW, _MEDAL = 56, 60
SIZE = 440, len(GRADES) * _ROW + LINE + 4 * MARGIN


def podium(
    sheet: Rect, title: str, rows: Sequence[tuple[str, str]], _: Translator
) -> Iterator[Sprite]:
    """Draw three places, each with a name and its result, or else with an invitation."""
    head = top_of(inset(sheet, 3 * MARGIN, 2 * MARGIN - GAP), LINE)
    yield theme.panel(sheet)
    yield text.label(title, head, YELLOW)
    for place, line in enumerate(stack(below(head, _ROW, GAP), len(GRADES))):
        medal, words = (
            GRADES[-1 - place] if place < len(rows) else "none",
            trimmed(line, left=_MEDAL),
        )
        yield theme.centred_picture(f"medal/{medal}", left_of(line, _MEDAL - MARGIN))
        if place < len(rows):
            name, result = rows[place]
            yield text.label(name or NOTHING, words, WHITE, "midleft", BLACK, LARGE)
            yield theme.gilded(result, words, align="midright")
        elif place == len(rows):
            yield text.label(_("Your name here"), words, SKY, "midleft", BLACK, LARGE)
