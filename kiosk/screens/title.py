"""The title."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from pygame import Rect

from kiosk import COPYRIGHT, NAME, __version__
from kiosk.arcade.door import Lobby
from kiosk.ega import panels, text
from kiosk.ega.canvas import Sprite
from kiosk.ega.palette import BLACK, GREY, MAROON, NAVY, SCREEN, WHITE, YELLOW
from kiosk.ega.sheet import picture
from kiosk.language import _
from kiosk.screens.base import BAR

if TYPE_CHECKING:
    from kiosk.app import App

_FAULT_LINES = 9


def banner(words: str, bottom: int) -> Iterator[Sprite]:
    box = Rect(0, 0, 2 * text.width(words) + 36, 40).move_to(midbottom=(SCREEN.centerx, bottom))
    yield panels.tray(box.clip(SCREEN), NAVY)
    yield text.label(words, box.clip(SCREEN), YELLOW, shadow=BLACK, scale=2)


def venue(app: "App") -> Iterator[Sprite]:
    if name := app.config.cabinet.venue:
        yield from banner(name, 162)


class Title(Lobby):
    name = "title"

    def picture(self) -> Iterator[Sprite]:
        yield picture("title"), (0, 0)
        yield from venue(self.app)
        kinds = {device.kind for device in self.app.parts.devices()}
        touch_only = "touch" in kinds and kinds <= {"touch", "buttons"}  # such as a power button
        words = _("Touch the screen") if touch_only else _("Press either button")
        yield from banner(self.invitation(words), 320)
        margin = BAR.inflate(-16, 0)
        yield text.label(f"{NAME} {__version__}", margin, GREY, "midleft")
        yield text.label(COPYRIGHT, margin, GREY, "midright")
        yield from self._faults()

    def _faults(self) -> Iterator[Sprite]:
        room = SCREEN.width - 64
        holding = self.app.faults.holding.copy()
        faults = [line for fault in holding for line in text.wrap(str(fault), room)]
        if lines := [text.shorten(line, room) for line in faults[:_FAULT_LINES]]:
            panel = Rect(20, 0, room + 24, len(lines) * 15 + 20).move_to(bottom=276)
            yield panels.tray(panel, MAROON)
            yield from text.paragraph("\n".join(lines), panel.inflate(-24, -20), WHITE)

    def key(self, name: str) -> None:
        super().key(name)
        if name == "new":
            self.app.dealer.deal()
