"""The words on a screen, put together so that they can be spoken."""

from collections.abc import Iterable

from pygame import Rect

from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.text import WORDS


def sentences(parts: Iterable[str]) -> str:
    """Join words into sentences, leaving out empty parts. A wrapped line runs on."""
    text = ""
    for part in filter(None, (" ".join(each.split()) for each in parts)):
        runs_on = not text or text[-1] in ".!?:," or part[0].islower()
        text += (" " if runs_on else ". ") + part
    return text.strip()


def read(sprites: Iterable[Sprite], within: Rect | None = None) -> str:
    """Return the text among some sprites in the order of drawing, or only that `within` a box."""
    shown = (
        image
        for image, at in sprites
        if not within or within.collidepoint(Rect(at, image.size).center)
    )
    return sentences(WORDS.get(image, "") for image in shown)
