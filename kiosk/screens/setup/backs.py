"""The dialog in which a card back is chosen."""

from collections.abc import Callable, Iterator
from functools import cache

import pygame

from hw.events import LEFT
from kiosk.settings.player import BACKS
from kiosk.ui.buttons import Button
from kiosk.ui.dialog import Dialog
from kiosk.ui.ega import panels
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.sheet import picture
from kiosk.ui.formats import titled
from kiosk.ui.geometry import centred, inset
from kiosk.ui.measures import LARGE
from kiosk.ui.mouse import Press
from kiosk.ui.toolkit import Toolkit

_CLOTH_INSET, _NEIGHBOUR_INSET = (0, 2), (20, 0)


@cache
def _enlarged(back: int) -> pygame.Surface:
    return pygame.transform.scale_by(picture(f"back/{back}"), LARGE)


class BacksDialog(Dialog):
    """A dialog that shows one card back enlarged, between its neighbours."""

    name = "backs"
    grows = False
    size = 320, 256

    def __init__(self, ui: Toolkit, back: int, take: Callable[[int], None]) -> None:
        super().__init__(ui)
        self._back, self._take = back, take

    def heading(self) -> str:
        return titled(self._("Card back"), self._("{} of {}").format(self._back + 1, BACKS), self._)

    def caption(self) -> str:
        return self._("Next shows another. Accept takes the large one.")

    def choices(self) -> list[Button]:
        return [
            Button("next", self._("Next"), self._next),
            Button("accept", self._("Accept"), self.back),
        ]

    def picture(self) -> Iterator[Sprite]:
        yield from super().picture()
        cloth = inset(self.room, *_CLOTH_INSET)
        row = inset(cloth, *_NEIGHBOUR_INSET)
        before, after = (picture(f"back/{(self._back + step) % BACKS}") for step in (-1, 1))
        large = _enlarged(self._back)
        yield panels.tray(cloth)
        yield before, before.get_rect(midleft=row.midleft).topleft
        yield after, after.get_rect(midright=row.midright).topleft
        yield large, centred(large.size, cloth).topleft

    def _next(self) -> None:
        self._back = (self._back + 1) % BACKS

    def click(self, press: Press) -> None:
        """Show the next card back on a left click, and accept this one on a right click."""
        self.push("next" if press.button == LEFT else "accept")

    def back(self) -> None:
        """Accept the card back on show, and close the dialog."""
        self._take(self._back)
        self.navigator.close()
