"""Windows with a heading, banners, the price tag and the progress bar."""

from collections.abc import Iterator, Sequence

from pygame import Rect

from kiosk.ui import theme
from kiosk.ui.buttons import Button, in_a_row
from kiosk.ui.ega import panels, text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import BLACK, GREEN, NAVY, WHITE, YELLOW
from kiosk.ui.geometry import bottom_of, inset, top_of, trimmed
from kiosk.ui.measures import (
    BUTTON_HEIGHT,
    HEADING_HEIGHT,
    LARGE,
    LINE,
    MARGIN,
    MEDIUM,
    RIM,
    SCREEN,
    WIDE_GAP,
)


def window(rect: Rect, heading: str, large: bool = False) -> Iterator[Sprite]:
    """Yield the sprites of an empty window with a heading."""
    strip = top_of(inset(rect, RIM - 1), HEADING_HEIGHT)
    yield theme.panel(rect)
    yield theme.tablet(strip, theme.Face.HEADING)
    scale = text.fitting(heading, strip.width - MARGIN, MEDIUM) if large else 1
    yield text.label(heading, strip, YELLOW, shadow=BLACK, scale=scale)


def inside(rect: Rect) -> Rect:
    """Return the content area of a window, under its heading."""
    return trimmed(inset(rect, MARGIN), top=HEADING_HEIGHT)


def along_the_bottom(buttons: Sequence[Button], rect: Rect) -> list[Button]:
    """Return the buttons centred in a row at the bottom of the window `rect`."""
    return in_a_row(buttons, bottom_of(inside(rect), BUTTON_HEIGHT), WIDE_GAP, fill=False)


def banner(words: str, bottom: int) -> Iterator[Sprite]:
    """Yield the sprites of large text in a gold frame, centred across the screen."""
    letters = Rect(0, 0, LARGE * text.width(words), LARGE * LINE)
    box = (
        inset(letters, -3 * RIM, -RIM - 1).move_to(midbottom=(SCREEN.centerx, bottom)).clip(SCREEN)
    )
    yield theme.panel(box)
    yield theme.gilded(words, inset(box, RIM))


def price_tag(words: str, bottom: int, middle: int = SCREEN.centerx) -> Iterator[Sprite]:
    """Yield the sprites of a purple ribbon around x = `middle`, in large letters if they fit."""
    scale = LARGE if LARGE * text.width(words) + 4 * MARGIN <= SCREEN.width else 1
    letters = Rect(0, 0, scale * text.width(words), scale * LINE)
    box = inset(letters, -MARGIN, -4).move_to(midbottom=(middle, bottom)).clamp(SCREEN).clip(SCREEN)
    yield theme.tablet(box, theme.Face.HEADING)
    yield theme.gilded(words, box, scale)


def progress_bar(box: Rect, hundredths: int, words: str) -> Iterator[Sprite]:
    """Yield the sprites of a bar that is `hundredths` per cent full, with text over it."""
    track = inset(box, RIM)
    yield panels.sunken(box, NAVY)
    if done := track.width * hundredths // 100:
        yield panels.block(track.move_to(width=done), GREEN)
    yield text.label(words, box, WHITE, shadow=BLACK, scale=LARGE)
