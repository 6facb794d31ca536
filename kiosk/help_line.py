"""The line above the buttons: a notice, or else a word on what is under the pointer."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from kiosk.ega import panels, text
from kiosk.ega.canvas import Sprite
from kiosk.ega.palette import BLACK, GOLD, MAROON, NAVY, WHITE, YELLOW
from kiosk.language import Message, _
from kiosk.screens.base import HELP_LINE

if TYPE_CHECKING:
    from kiosk.app import App

_ROOM = HELP_LINE.inflate(-8, 0).move(0, -1)


class HelpLine:
    def __init__(self, app: "App") -> None:
        self._app = app
        self.notice: Message | None = None

    def pressed(self) -> None:
        """Whatever is showing has been read."""
        if self.notice:
            self.notice = None
        elif self._app.faults.unread:
            self._app.faults.unread.popleft()

    def _words(self) -> tuple[str, int, int] | None:
        app = self._app
        if self.notice:
            return str(self.notice), YELLOW, MAROON
        if app.faults.unread:
            return text.shorten(str(app.faults.unread[0]), _ROOM.width), YELLOW, MAROON
        if announcement := app.screen.announcement():
            return announcement, YELLOW, NAVY
        if not app.settings.help_bar:
            return None
        target = app.screen.target_at((app.pointer.x, app.pointer.y))
        words = app.screen.help_on(target) if target and app.hovering(target.rect) else ""
        return words or app.screen.caption(), WHITE, BLACK

    def draw(self) -> Iterator[Sprite]:
        room = _ROOM
        credits = _("Credits {}").format(self._app.till.credits) if self._app.till.price else ""
        plate = HELP_LINE.move_to(width=text.width(credits) + 8).move_to(right=HELP_LINE.right)
        line = self._words()
        used = text.width(line[0]) if line else 0
        credits = credits if used + plate.width <= room.width else ""
        if line:
            yield panels.block(HELP_LINE, line[2])
            yield text.label(
                line[0], room.move_to(width=room.width - plate.width * bool(credits)), line[1]
            )
        if credits:
            yield panels.block(plate, GOLD)
            yield text.label(credits, plate.move(0, -1), BLACK)
