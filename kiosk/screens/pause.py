"""Pause hides the cards, and so stops the clock."""

from collections.abc import Iterator

from kiosk.ega import panels
from kiosk.ega.canvas import Sprite
from kiosk.language import _
from kiosk.screens.base import Button
from kiosk.screens.dialog import Dialog


class Pause(Dialog):
    name = "pause"
    topic = "table"
    opaque = True
    emblem = "back/6"
    size = 380, 150

    def heading(self) -> str:
        return _("Pause")

    def words(self) -> list[str]:
        return [_("The clock is stopped, and the cards wait for you.")]

    def choices(self) -> list[Button]:
        return [Button("resume", _("Resume"), self.app.close)]

    def key(self, name: str) -> None:
        super().key("resume" if name == "pause" else name)

    def picture(self) -> Iterator[Sprite]:
        yield panels.felt()
        yield from super().picture()
