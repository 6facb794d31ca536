"""The title screen's row of language buttons, each labelled in its own language."""

from collections.abc import Callable, Iterator
from functools import partial

from pygame import Rect

from kiosk.i18n.languages import languages, own_name
from kiosk.ui.buttons import Button, in_a_row
from kiosk.ui.ega import panels, text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import BLUE, GOLD, NAVY, SKY, YELLOW
from kiosk.ui.geometry import bottom_of, inset
from kiosk.ui.measures import BUTTON_HEIGHT, SCREEN

ROW = bottom_of(inset(SCREEN, 58, 0), BUTTON_HEIGHT)  # clear of the corners that ask for the PIN


def language_buttons(present: str, choose: Callable[[str], object]) -> list[Button]:
    """Return a button for each language, with the `present` one lit."""
    return in_a_row(
        [
            Button(f"language-{code}", own_name(code), partial(choose, code), lit=lit, bare=True)
            for code in languages()
            for lit in [code == present]
        ],
        ROW,
    )


def draw_row(buttons: list[Button], pointed_at: Callable[[Rect], bool]) -> Iterator[Sprite]:
    """Draw the language buttons in quiet colours, so that the invitation stands out."""
    for button in buttons:
        plate, pointed = inset(button.rect, 3, 6), pointed_at(button.rect)
        yield panels.block(plate, BLUE if pointed else NAVY)
        if button.lit:
            yield panels.outline(plate, GOLD)
        yield text.label(button.label, plate, YELLOW if button.lit or pointed else SKY)
