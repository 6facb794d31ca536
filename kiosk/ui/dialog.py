"""Dialogs: small windows over another screen."""

from collections.abc import Iterator

from pygame import Rect

from hw.events import LEFT
from kiosk.ui import theme
from kiosk.ui.buttons import Action, Button
from kiosk.ui.ega import panels, text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import WHITE
from kiosk.ui.ega.sheet import picture
from kiosk.ui.geometry import centred, trimmed
from kiosk.ui.measures import BUTTON_HEIGHT, GAP, STAGE, WIDE_GAP
from kiosk.ui.mouse import Press
from kiosk.ui.screen import Screen
from kiosk.ui.toolkit import Toolkit
from kiosk.ui.window import along_the_bottom, inside, window

_EMBLEM_WIDTH = 70


class Dialog(Screen):
    """A small window with a heading, some text, an optional picture and a row of buttons."""

    opaque = False
    size = 360, 136
    emblem: str | None = None  # the name of the picture beside the text

    def heading(self) -> str:
        raise NotImplementedError

    def words(self) -> list[str]:
        """Return the paragraphs of the dialog's text."""
        return []

    def choices(self) -> list[Button]:
        """Return the buttons of the bottom row. The dialog positions them."""
        raise NotImplementedError

    @property
    def rect(self) -> Rect:
        return centred(self.size, STAGE)

    @property
    def room(self) -> Rect:
        """The rectangle between the heading and the buttons."""
        return trimmed(inside(self.rect), bottom=BUTTON_HEIGHT + GAP)

    def buttons(self) -> list[Button]:
        return along_the_bottom(self.choices(), self.rect)

    def click(self, press: Press) -> None:
        """Let Enter push the leading button, if the pointer is on none."""
        leading = [each.id for each in self.choices() if each.leading]
        if press.keyed and press.button == LEFT and leading:
            self.push(leading[0])
        else:
            super().click(press)

    def picture(self) -> Iterator[Sprite]:
        yield theme.scenery("night") if self.opaque else panels.veil(STAGE)
        yield from window(self.rect, self.heading())
        room = self.room
        if self.emblem:
            emblem = picture(self.emblem)
            yield emblem, (room.x + WIDE_GAP, room.centery - emblem.height // 2)
            room = trimmed(room, left=_EMBLEM_WIDTH)
        yield from text.paragraph("\n".join(self.words()), room, WHITE)


class ConfirmDialog(Dialog):
    """A dialog that explains what an action will cost, and runs the action on Accept."""

    name = "sure"
    topic = "service"

    def __init__(self, ui: Toolkit, heading: str, words: str, action: Action) -> None:
        super().__init__(ui)
        self._heading, self._words, self._action = heading, words, action

    def heading(self) -> str:
        return self._heading

    def words(self) -> list[str]:
        return [self._words]

    def choices(self) -> list[Button]:
        return [
            Button("cancel", self._("Cancel"), self.navigator.close),
            Button("accept", self._("Accept"), self._accept),
        ]

    def _accept(self) -> None:
        self.navigator.close()
        self._action()
