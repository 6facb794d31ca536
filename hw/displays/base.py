"""What all displays share: scaling and turning the parts of the picture that changed."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from math import ceil

import pygame
from pygame import Rect, Surface

from hw.events import HEIGHT, WIDTH
from hw.settings import Picture
from hw.viewport import Viewport

Piece = tuple[Surface, Rect]
Bands = tuple[Surface, ...]  # none, or the pictures above and below the game's
Badge = tuple[str, Surface]  # a window's title and icon

# At an uneven scale the picture is always cut along the same lines, or redrawn parts would shift.
_TILES = [Rect(x, y, 64, 50) for y in range(0, HEIGHT, 50) for x in range(0, WIDTH, 64)]
_STRIPS = [Rect(0, y, WIDTH, 50) for y in range(0, HEIGHT, 50)]


def _averaged(image: Surface, size: tuple[int, int]) -> Surface:
    """Each new pixel is the mean of what it covers, so all strokes have the same weight."""
    colours = Surface(image.size, depth=32)
    colours.blit(image)
    larger = pygame.transform.scale_by(colours, max(ceil(size[0] / image.width), 1))
    return pygame.transform.smoothscale(larger, size)


def _strips(part: Rect) -> list[Rect]:
    """A large part is enlarged a little at a time, as the allocator would keep its megabytes."""
    if part.width * part.height <= _STRIPS[0].width * _STRIPS[0].height:
        return [part]
    return [*filter(None, map(part.clip, _STRIPS))]


class DisplayError(Exception):
    """There is no screen to be seen on."""


class Display(ABC):
    console = True  # it has no mouse or keys of its own, so they are read from /dev/input
    repeats_rows = False  # it is given pieces that are only widened, where that will do
    polled = False  # it has events of its own, which `poll` takes

    def __init__(self, size: tuple[int, int], picture: Picture) -> None:
        self.viewport = Viewport(size, picture)
        self.stale = True
        self._bands: Bands = ()
        self.hidden = False  # as a window is when it is minimised

    @property
    def descriptor(self) -> int | None:
        """One that is readable when such events have come, if there is one to be had."""
        return None

    def adjust(self, picture: Picture) -> None:
        """Changes scaling, rotation and margin from the next frame on. Touch follows."""
        self.viewport = Viewport(self.viewport.size, picture)
        self.stale = True

    def show(self, picture: Surface, changed: list[Rect], bands: Bands = ()) -> None:
        """Bands are as high as the viewport says, and are drawn when they are other surfaces."""
        clear, self.stale = self.stale, False
        parts = [picture.get_rect()] if clear else changed
        if not self.viewport.whole:
            parts = [tile for tile in _TILES if tile.collidelist(parts) >= 0]
        parts = [strip for part in parts for strip in _strips(part)]
        if parts:
            self._put((self._piece(picture.subsurface(part), part) for part in parts), clear)
        if bands and (clear or bands != self._bands):
            self._put(self._band_pieces(bands), clear=False)
        self._bands = bands

    def _band_pieces(self, bands: Bands) -> Iterable[Piece]:
        for band, top in zip(bands, (-self.viewport.band, HEIGHT), strict=True):
            for tile in filter(band.get_rect().contains, _TILES):
                yield self._piece(band.subsurface(tile), tile.move(0, top))

    def _piece(self, image: Surface, part: Rect) -> Piece:
        """It is converted before it is enlarged, which takes half the time."""
        view, place = self.viewport, self.viewport.cover(part)
        if view.picture.rotation:
            image = pygame.transform.rotate(image, -view.picture.rotation)
        if view.smooth:
            image = _averaged(image, place.size)
        native = self._blank(image.size)
        native.blit(image)
        height = native.height if self.repeats_rows and view.whole else place.height
        return pygame.transform.scale(native, (place.width, height)), place

    @abstractmethod
    def _blank(self, size: tuple[int, int]) -> Surface:
        """A surface in the screen's own format."""

    @abstractmethod
    def _put(self, pieces: Iterable[Piece], clear: bool) -> None: ...

    @abstractmethod
    def poll(self) -> None:
        """Takes its events. DisplayError says that it is gone, and should be opened anew."""

    @abstractmethod
    def close(self) -> None: ...
