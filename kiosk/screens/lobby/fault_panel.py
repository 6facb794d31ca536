"""The panel that says what is wrong with the machine, or what has just gone right."""

from collections.abc import Iterator, Sequence

from kiosk.i18n.translator import Translator
from kiosk.model.machine.faults import Fault
from kiosk.screens.shared.wording import fault_words
from kiosk.ui import theme
from kiosk.ui.ega import text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import FELT, MAROON, WHITE
from kiosk.ui.geometry import inset, top_of
from kiosk.ui.measures import GAP, LINE_PITCH, MARGIN, RIM, SCREEN

_ROOM = inset(SCREEN, 4 * MARGIN, 0)
_MOST_LINES = 9


def fault_panel(
    faults: list[Fault], bottom: int, _: Translator, news: Sequence[str] = ()
) -> Iterator[Sprite]:
    """Draw a panel of faults and good news, whose last line ends at y = `bottom`.

    The panel is green if it holds only good news. Nothing is drawn if there is nothing to say.
    """
    sentences = [*(fault_words(each, _) for each in faults), *map(_, news)]
    wrapped = [line for each in sentences for line in text.wrap(each, _ROOM.width)]
    if len(wrapped) > _MOST_LINES:
        wrapped[_MOST_LINES - 1 :] = [_("And more. Faults in all: {}").format(len(faults))]
    if lines := [text.shorten(line, _ROOM.width) for line in wrapped]:
        box = top_of(_ROOM, len(lines) * LINE_PITCH).move_to(bottom=bottom)
        yield theme.panel(inset(box, -2 * RIM, -RIM - GAP), MAROON if faults else FELT)
        yield from text.paragraph("\n".join(lines), box, WHITE)
