"""Pages: screens with a heading, under the night sky."""

from collections.abc import Iterator

from kiosk.ui import theme
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.geometry import top_of
from kiosk.ui.measures import STAGE
from kiosk.ui.screen import Screen
from kiosk.ui.window import inside

PAGE = inside(STAGE)  # the area of a page that is free for its content
HEADING = top_of(STAGE, PAGE.top)


class Page(Screen):
    """A screen with a heading in gold, and its content on a backdrop."""

    def heading(self) -> str:
        raise NotImplementedError

    def ground(self) -> Sprite:
        """Return what lies behind the page."""
        return theme.scenery("night")

    def picture(self) -> Iterator[Sprite]:
        yield self.ground()
        yield from theme.winged(self.heading(), HEADING)
