"""Panels with a heading, and the dialogs that are made of one."""

from collections.abc import Iterator

from pygame import Rect

from kiosk.ega import panels, text
from kiosk.ega.canvas import Sprite
from kiosk.ega.palette import BLACK, NAVY, YELLOW
from kiosk.ega.sheet import picture
from kiosk.screens.base import BUTTON_HEIGHT, STAGE, Button, Screen, in_a_row

_HEADING = 20


def window(rect: Rect, heading: str) -> Iterator[Sprite]:
    yield panels.raised(rect)
    strip = Rect(rect.x + 4, rect.y + 4, rect.width - 8, _HEADING)
    yield panels.sunken(strip, NAVY)
    yield text.label(heading, strip, YELLOW, shadow=BLACK)


def inside(rect: Rect) -> Rect:
    """The room under a window's heading."""
    return Rect(rect.x + 8, rect.y + _HEADING + 8, rect.width - 16, rect.height - _HEADING - 16)


class Dialog(Screen):
    """A heading, some words with perhaps a picture, and a row of buttons."""

    opaque = False
    size = 360, 124
    emblem: str | None = None

    @property
    def rect(self) -> Rect:
        return Rect((0, 0), self.size).move_to(center=STAGE.center)

    @property
    def room(self) -> Rect:
        """Between the heading and the buttons."""
        room = inside(self.rect)
        return room.move_to(height=room.height - BUTTON_HEIGHT - 4)

    def heading(self) -> str:
        raise NotImplementedError

    def words(self) -> list[str]:
        """Paragraphs."""
        return []

    def choices(self) -> list[Button]:
        raise NotImplementedError

    def buttons(self) -> list[Button]:
        room = inside(self.rect)
        row = Rect(room.x, room.bottom - BUTTON_HEIGHT, room.width, BUTTON_HEIGHT)
        return in_a_row(self.choices(), row, gap=6, fill=False)

    def picture(self) -> Iterator[Sprite]:
        below = next(screen for screen in reversed(self.app.screens) if screen.opaque)
        dim = below.dimmed_by_dialogs and below is not self
        yield panels.shadow(STAGE if dim else self.rect.move(6, 6))
        yield from window(self.rect, self.heading())
        room = self.room
        if self.emblem:
            emblem = picture(self.emblem)
            yield emblem, (room.x + 6, room.centery - emblem.height // 2)
            room = Rect(room.x + 70, room.y, room.width - 70, room.height)
        yield from text.paragraph("\n".join(self.words()), room, BLACK)
