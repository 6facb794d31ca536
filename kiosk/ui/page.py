"""Pages: windows that fill the stage."""

from collections.abc import Iterator

from kiosk.ui.ega import panels
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import GREY
from kiosk.ui.measures import HELP_LINE, STAGE
from kiosk.ui.screen import Screen
from kiosk.ui.window import inside, window

PAGE = inside(STAGE)  # the area of a page that is free for its content


class Page(Screen):
    """A screen that is one grey window with a heading."""

    dimmed_by_dialogs = True

    def heading(self) -> str:
        raise NotImplementedError

    def picture(self) -> Iterator[Sprite]:
        yield panels.block(HELP_LINE, GREY)
        yield from window(STAGE, self.heading())
