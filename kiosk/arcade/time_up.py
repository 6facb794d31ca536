"""The minutes that were paid for are over."""

from collections.abc import Iterator

from kiosk.ega import panels
from kiosk.ega.canvas import Sprite
from kiosk.language import _
from kiosk.screens.base import Button
from kiosk.screens.dialog import Dialog


class TimeUp(Dialog):
    name = "time-up"
    topic = "table"
    opaque = True
    emblem = "lost"
    size = 380, 140

    def heading(self) -> str:
        return _("Time is up")

    def words(self) -> list[str]:
        return [_("One more credit lets you play on.")]

    def choices(self) -> list[Button]:
        return [
            Button("resume", _("Play on"), self.app.dealer.buy_time),
            Button("menu", _("Menu"), self.back),
        ]

    def back(self) -> None:
        self.app.show_menu()

    def picture(self) -> Iterator[Sprite]:
        yield panels.felt()
        yield from super().picture()
