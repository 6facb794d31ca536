"""Dialogs: small windows over another screen."""

from collections.abc import Iterator

from pygame import Rect

from hw.events import LEFT
from kiosk.ui import theme
from kiosk.ui.buttons import Action, Button
from kiosk.ui.ega import text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import WHITE
from kiosk.ui.ega.sheet import picture
from kiosk.ui.geometry import centred, inset, trimmed
from kiosk.ui.measures import BUTTON_HEIGHT, GAP, STAGE, WIDE_GAP
from kiosk.ui.mouse import Press
from kiosk.ui.reading import sentences
from kiosk.ui.screen import Screen
from kiosk.ui.toolkit import Toolkit
from kiosk.ui.window import along_the_bottom, inside, window

_EMBLEM_WIDTH = 70


class Dialog(Screen):
    """A small window with a heading, some text, an optional picture and a row of buttons."""

    opaque = False
    size = 360, 136
    grows = True  # in large print it is higher as well as wider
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
        width, height = self.size
        grown = min(width + 200, STAGE.width - 2 * GAP), min(height + 70 * self.grows, STAGE.height)
        return centred(grown if self.large else self.size, STAGE)

    @property
    def room(self) -> Rect:
        """The rectangle between the heading and the buttons."""
        return trimmed(inside(self.rect), bottom=BUTTON_HEIGHT + GAP)

    def buttons(self) -> list[Button]:
        return along_the_bottom(self.choices(), self.rect)

    def narration(self) -> str:
        choices = ", ".join(each.label for each in self.choices() if each.action)
        return sentences([self.heading(), *self.words(), choices if "," in choices else ""])

    def click(self, press: Press) -> None:
        """Let Enter push the leading button, if the pointer is on none."""
        leading = [each.id for each in self.choices() if each.leading]
        if press.keyed and press.button == LEFT and leading:
            self.push(leading[0])
        else:
            super().click(press)

    def picture(self) -> Iterator[Sprite]:
        yield theme.sky()
        yield from window(self.rect, self.heading(), self.large)
        room = self.room
        if self.emblem:
            emblem = picture(self.emblem)
            yield emblem, (room.x + WIDE_GAP, room.centery - emblem.height // 2)
            room = trimmed(room, left=_EMBLEM_WIDTH)
        yield from text.paragraph(
            "\n".join(self.words()), inset(room, GAP, 0), WHITE, large=self.large
        )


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
