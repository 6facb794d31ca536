"""What all displays share: scaling and turning the parts of the picture that changed."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from math import ceil

import pygame
from pygame import Rect, Surface

from hw.displays.backlight import switch_backlights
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
    """Scale an image so that each new pixel is the mean of the area that it covers.

    Averaging gives all strokes the same weight at an uneven scale.
    """
    colours = Surface(image.size, depth=32)
    colours.blit(image)
    larger = pygame.transform.scale_by(colours, max(ceil(size[0] / image.width), 1))
    return pygame.transform.smoothscale(larger, size)


def _strips(part: Rect) -> list[Rect]:
    """Split a large part of the picture into horizontal strips, and leave a small one whole.

    Enlarging a large part at once would take megabytes, which the allocator would then keep.
    """
    if part.width * part.height <= _STRIPS[0].width * _STRIPS[0].height:
        return [part]
    return [*filter(None, map(part.clip, _STRIPS))]


class DisplayError(Exception):
    """A display cannot be opened, or has gone away."""


class Display(ABC):
    """A screen that shows the picture. Each back end supplies the pixel format and the output."""

    console = True  # it has no mouse or keys of its own, so they are read from /dev/input
    repeats_rows = False  # `_put` repeats rows itself, so at a whole scale pieces are only widened
    polled = False  # it has events of its own, which `poll` takes

    def __init__(self, size: tuple[int, int], picture: Picture) -> None:
        self.viewport = Viewport(size, picture)
        self.stale = True  # the next frame must redraw the whole screen
        self._bands: Bands = ()
        self._dark: bool | None = None  # not known at first, as an earlier run may have died dark
        self.hidden = False  # True while a window is minimised or hidden

    @property
    def descriptor(self) -> int | None:
        """A file descriptor that is readable when `poll` has events to handle, if there is one."""
        return None

    def set_dark(self, dark: bool) -> None:
        """Switch the screen off or on, where that can be done. A desktop sees to its own."""
        if dark != self._dark and self.console:
            self._dark, self.stale = dark, self.stale or bool(self._dark)
            self._power(not dark)
            switch_backlights(not dark)

    def _power(self, on: bool) -> None:  # noqa: B027
        """Switch the display's own power, if the back end can."""

    def adjust(self, picture: Picture) -> None:
        """Change the scaling, rotation and margin from the next frame on, for touch input too."""
        self.viewport = Viewport(self.viewport.size, picture)
        self.stale = True

    def show(self, picture: Surface, changed: list[Rect], bands: Bands = ()) -> None:
        """Draw the changed parts of the picture, or all of it if the display is stale.

        Bands must be as high as the viewport says. They are redrawn only when the display is stale
        or they are not the same surfaces as last time.
        """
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
        """Yield the pieces that draw the bands above and below the picture."""
        for band, top in zip(bands, (-self.viewport.band, HEIGHT), strict=True):
            for tile in filter(band.get_rect().contains, _TILES):
                yield self._piece(band.subsurface(tile), tile.move(0, top))

    def _piece(self, image: Surface, part: Rect) -> Piece:
        """Rotate and scale one part of the picture, and return it with its screen rectangle.

        The part is converted to the screen's format before it is enlarged, which halves the time.
        """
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
        """Return a new surface in the screen's own pixel format."""

    @abstractmethod
    def _put(self, pieces: Iterable[Piece], clear: bool) -> None:
        """Draw pieces on the screen, after clearing it to black if `clear` is set."""

    @abstractmethod
    def poll(self) -> None:
        """Handle the display's events. Raise DisplayError if it is gone and must be reopened."""

    @abstractmethod
    def close(self) -> None: ...
