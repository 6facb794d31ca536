"""The one indexed surface. Screens list what is on it, and only what differs is drawn again."""

from bisect import bisect
from collections.abc import Iterable

import pygame
from pygame import Rect

from kiosk.ega.palette import BLACK, SCREEN, blank

Point = tuple[int, int]
# Pictures are compared by identity, so whatever makes one caches it and never draws on it again.
Sprite = tuple[pygame.Surface, Point]


class Canvas:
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
    """Those that came, went, or changed their order among the others."""
    changed = set(old).symmetric_difference(new)
    stayed_old, stayed_new = ([each for each in side if each not in changed] for side in (old, new))
    if stayed_old != stayed_new:
        changed.update(_out_of_order(stayed_old, stayed_new))
    return changed


def _out_of_order(old: list[Sprite], new: list[Sprite]) -> set[Sprite]:
    """Those that are not in a longest run that both lists have in the same order."""
    height = {sprite: index for index, sprite in enumerate(new)}
    tops: list[int] = []  # for each length, the lowest height at which such a run ends
    below: dict[int, int] = {}
    # Of a sprite that is listed twice, only the upper copy shows.
    for sprite in [*dict.fromkeys(old[::-1])][::-1]:
        length = bisect(tops, height[sprite])
        below[height[sprite]] = tops[length - 1] if length else -1
        tops[length : length + 1] = [height[sprite]]
    top = tops[-1]
    while top >= 0:
        del height[new[top]]
        top = below[top]
    return set(height)


def _merged(rects: Iterable[Rect]) -> list[Rect]:
    """Rectangles on the screen that cover these and do not overlap."""
    merged: list[Rect] = []
    for rect in filter(None, map(SCREEN.clip, rects)):
        while (index := rect.collidelist(merged)) >= 0:
            rect.union_ip(merged.pop(index))
        merged.append(rect)
    return merged
