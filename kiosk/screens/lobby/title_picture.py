"""The title picture, which is the background of the title screen and of attract mode."""

from collections.abc import Iterator

from kiosk.ui import theme
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.window import banner

_VENUE_BOTTOM = 162  # just under the logo


def title_picture(venue: str) -> Iterator[Sprite]:
    """Draw the title picture, with the venue's name if there is one."""
    yield theme.scenery("title")
    if venue:
        yield from banner(venue, _VENUE_BOTTOM)
