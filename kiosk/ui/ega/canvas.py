"""The screen's one indexed-colour surface, which is redrawn only where its sprites change."""

from collections.abc import Iterable
from itertools import accumulate

import pygame
from pygame import Rect

from kiosk.ui.ega.palette import BLACK, blank
from kiosk.ui.measures import SCREEN

Point = tuple[int, int]
# Pictures are compared by identity, so code that makes one must cache it and never alter it.
Sprite = tuple[pygame.Surface, Point]


class Canvas:
    """The picture of the whole screen, and the sprites that it was last drawn from."""

    def __init__(self) -> None:
        self.surface = blank(SCREEN.size, BLACK)
        self.surface.set_colorkey(None)
        self._shown: list[Sprite] = []

    def show(self, sprites: list[Sprite]) -> list[Rect]:
        """Draw these sprites, bottom first, and return the rectangles that had to be redrawn."""
        if sprites == self._shown:
            return []
        dirty = _merged(Rect(at, image.size) for image, at in _changed(self._shown, sprites))
        for rect in dirty:
            self.surface.set_clip(rect)
            self.surface.fill(BLACK)
            self.surface.fblits(sprites)
        self.surface.set_clip(None)
        self._shown = sprites
        return dirty


def _changed(old: list[Sprite], new: list[Sprite]) -> set[Sprite]:
    """Return the sprites whose areas must be redrawn to turn `old` into `new`.

    These include every sprite that appeared or disappeared. If the stacking order changed, they
    also include the sprites that rose or the sprites that sank, whichever are fewer.
    """
    changed = set(old).symmetric_difference(new)
    stayed_old, stayed_new = ([each for each in side if each not in changed] for side in (old, new))
    if stayed_old != stayed_new:
        height = {sprite: index for index, sprite in enumerate(new)}
        topmost_first = [height[sprite] for sprite in dict.fromkeys(reversed(stayed_old))]
        rose = set(topmost_first) - {*accumulate(topmost_first, min)}
        sank = set(topmost_first) - {*accumulate(topmost_first[::-1], max)}
        changed.update(new[index] for index in min(rose, sank, key=len))
    return changed


def _merged(rects: Iterable[Rect]) -> list[Rect]:
    """Return rectangles that cover the on-screen parts of `rects` and do not overlap."""
    merged: list[Rect] = []
    for rect in filter(None, map(SCREEN.clip, rects)):
        while (index := rect.collidelist(merged)) >= 0:
            rect.union_ip(merged.pop(index))
        merged.append(rect)
    return merged
