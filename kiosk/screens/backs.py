"""The card backs, one at a time."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import TYPE_CHECKING

import pygame

from hw.events import LEFT
from kiosk.ega import panels
from kiosk.ega.canvas import Sprite
from kiosk.ega.sheet import picture
from kiosk.language import _
from kiosk.screens.base import Button, Press
from kiosk.screens.dialog import Dialog
from kiosk.storage.documents import BACKS

if TYPE_CHECKING:
    from kiosk.app import App


@cache
def _enlarged(back: int) -> pygame.Surface:
    return pygame.transform.scale_by(picture(f"back/{back}"), 2)


class Backs(Dialog):
    name = "backs"
    size = 320, 244

    def __init__(self, app: "App", back: int, take: Callable[[int], None]) -> None:
        super().__init__(app)
        self._back, self._take = back, take

    def heading(self) -> str:
        return _("Card back") + ": " + _("{} of {}").format(self._back + 1, BACKS)

    def caption(self) -> str:
        return _("A left click shows the next. A right click takes this one.")

    def choices(self) -> list[Button]:
        return [
            Button("next", _("Next"), self._next),
            Button("accept", _("Accept"), self.back),
        ]

    def picture(self) -> Iterator[Sprite]:
        yield from super().picture()
        cloth = self.room.inflate(0, -4)
        yield panels.tray(cloth)
        for step, side in (-1, "midleft"), (1, "midright"):
            small = picture(f"back/{(self._back + step) % BACKS}")
            yield small, small.get_rect(**{side: getattr(cloth.inflate(-40, 0), side)}).topleft
        large = _enlarged(self._back)
        yield large, large.get_rect(center=cloth.center).topleft

    def _next(self) -> None:
        self._back = (self._back + 1) % BACKS

    def click(self, press: Press) -> None:
        self.push("next" if press.button == LEFT else "accept")

    def back(self) -> None:
        self._take(self._back)
        self.app.close()
