"""The one indexed surface. Screens list what is on it, and only what differs is drawn again."""

from collections.abc import Iterable
from itertools import zip_longest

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
    """Those that came or went, and those whose place among the others is not what it was."""
    changed = set(old).symmetric_difference(new)
    stayed_old, stayed_new = ([each for each in side if each not in changed] for side in (old, new))
    if stayed_old != stayed_new:
        moved = (pair for pair in zip_longest(stayed_old, stayed_new) if pair[0] != pair[1])
        changed.update(sprite for pair in moved for sprite in pair if sprite)
    return changed


def _merged(rects: Iterable[Rect]) -> list[Rect]:
    """Rectangles on the screen that cover these and do not overlap."""
    merged: list[Rect] = []
    for rect in filter(None, map(SCREEN.clip, rects)):
        while (index := rect.collidelist(merged)) >= 0:
            rect.union_ip(merged.pop(index))
        merged.append(rect)
    return merged
