"""The title picture, which the title and attract mode stand on."""

from collections.abc import Iterator

from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.sheet import picture
from kiosk.ui.measures import SCREEN
from kiosk.ui.window import banner

_VENUE_BOTTOM = 162  # just under the logo


def title_picture(venue: str) -> Iterator[Sprite]:
    yield picture("title"), SCREEN.topleft
    if venue:
        yield from banner(venue, _VENUE_BOTTOM)
