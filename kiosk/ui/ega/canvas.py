"""The one indexed surface. Screens list what is on it, and only what differs is drawn again."""

from collections.abc import Iterable
from itertools import accumulate

import pygame
from pygame import Rect

from kiosk.ui.ega.palette import BLACK, blank
from kiosk.ui.measures import SCREEN

Point = tuple[int, int]
# Pictures are compared by identity, so whatever makes one caches it and never draws on it again.
Sprite = tuple[pygame.Surface, Point]


class Canvas:
    """The picture of the whole screen, and the sprites that it was last drawn from."""

    def __init__(self) -> None:
        self.surface = blank(SCREEN.size, BLACK)
        self.surface.set_colorkey(None)
        self._shown: list[Sprite] = []

    def show(self, sprites: list[Sprite]) -> list[Rect]:
        """Makes the surface show these, bottom first. Returns the rectangles that were drawn."""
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
    """Those that came or went, and either those that rose above others or those that sank."""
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
    """Rectangles on the screen that cover these and do not overlap."""
    merged: list[Rect] = []
    for rect in filter(None, map(SCREEN.clip, rects)):
        while (index := rect.collidelist(merged)) >= 0:
            rect.union_ip(merged.pop(index))
        merged.append(rect)
    return merged
