"""The red panel that says what is wrong with the machine."""

from collections.abc import Iterator

from kiosk.i18n.translator import Translator
from kiosk.model.faults import Fault
from kiosk.screens.wording import fault_words
from kiosk.ui.ega import panels, text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import MAROON, WHITE
from kiosk.ui.geometry import inset, top_of
from kiosk.ui.measures import GAP, LINE_PITCH, MARGIN, RIM, SCREEN

_ROOM = inset(SCREEN, 4 * MARGIN, 0)
_MOST_LINES = 9


def fault_panel(faults: list[Fault], bottom: int, _: Translator) -> Iterator[Sprite]:
    """Its last line ends at `bottom`. With no fault there is no panel."""
    wrapped = [line for each in faults for line in text.wrap(fault_words(each, _), _ROOM.width)]
    if lines := [text.shorten(line, _ROOM.width) for line in wrapped[:_MOST_LINES]]:
        box = top_of(_ROOM, len(lines) * LINE_PITCH).move_to(bottom=bottom)
        yield panels.tray(inset(box, -2 * RIM, -RIM - GAP), MAROON)
        yield from text.paragraph("\n".join(lines), box, WHITE)
