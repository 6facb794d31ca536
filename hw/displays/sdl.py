"""Displays that SDL draws."""

import os
from collections.abc import Iterable

import pygame
from pygame import Surface

from hw.displays.base import Display, DisplayError, Piece
from hw.settings import Picture


def start_sdl() -> str:
    """Start SDL's video and return the name of its driver, or raise DisplayError."""
    os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")
    try:
        pygame.display.init()
    except pygame.error as error:
        raise DisplayError(error) from None
    return pygame.display.get_driver()


def start_kms() -> None:
    """Start SDL's KMSDRM driver, or raise a DisplayError that says what it needs."""
    # Without libGL, the default renderer leaves the screen black.
    os.environ.setdefault("SDL_RENDER_DRIVER", "opengles2")
    os.environ["SDL_VIDEODRIVER"] = "kmsdrm"
    try:
        start_sdl()
    except DisplayError as error:
        needs = "it needs /dev/dri, the groups video and render, and Mesa"
        raise DisplayError(f"{error}; {needs}") from None
    finally:
        del os.environ["SDL_VIDEODRIVER"]  # or the next try would skip the framebuffer


class SdlDisplay(Display):
    """The base of the displays that draw on SDL's display surface."""

    def _set_mode(self, size: tuple[int, int], flags: int) -> tuple[int, int]:
        """Open SDL's window with its cursor hidden, and return the size that it was given."""
        try:
            size = pygame.display.set_mode(size, flags).size
        except pygame.error as error:
            self.close()
            raise DisplayError(error) from None
        pygame.mouse.set_visible(False)
        return size

    @property
    def _screen(self) -> Surface:
        screen = pygame.display.get_surface()
        assert screen
        return screen

    def _blank(self, size: tuple[int, int]) -> Surface:
        return Surface(size, 0, self._screen)

    def _put(self, pieces: Iterable[Piece], clear: bool) -> None:
        screen = self._screen
        drawn = [screen.fill("black")] if clear else []
        pygame.display.update(drawn + [screen.blit(image, place) for image, place in pieces])

    def close(self) -> None:
        pygame.display.quit()


class Kms(SdlDisplay):
    """A full-screen display that needs no desktop, through SDL's KMSDRM driver."""

    def __init__(self, picture: Picture) -> None:
        start_kms()
        desktop = pygame.display.get_desktop_sizes()[0]
        super().__init__(self._set_mode(desktop, pygame.FULLSCREEN), picture)

    def poll(self) -> None:
        pygame.event.clear()  # discard SDL's own copy of the input, which is uncalibrated
