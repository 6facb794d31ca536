"""Displays that SDL draws."""

import os
from collections.abc import Iterable

import pygame
from pygame import Surface

from hw.displays.base import Display, DisplayError, Piece
from hw.settings import Picture


class SdlDisplay(Display):
    @staticmethod
    def _start() -> str:
        """Returns the name of SDL's driver."""
        os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")
        try:
            pygame.display.init()
        except pygame.error as error:
            raise DisplayError(error) from None
        return pygame.display.get_driver()

    def _set_mode(self, size: tuple[int, int], flags: int) -> tuple[int, int]:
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
    def __init__(self, picture: Picture) -> None:
        os.environ["SDL_VIDEODRIVER"] = "kmsdrm"
        os.environ.setdefault("SDL_RENDER_DRIVER", "opengles2")  # or it is black without libGL
        try:
            self._start()
        except DisplayError as error:
            needs = "it needs /dev/dri, the groups video and render, and Mesa"
            raise DisplayError(f"{error}; {needs}") from None
        finally:
            del os.environ["SDL_VIDEODRIVER"]  # or the next try would skip the framebuffer
        size = self._set_mode(pygame.display.get_desktop_sizes()[0], pygame.FULLSCREEN)
        self.description = f"KMS, {size[0]}x{size[1]}"
        super().__init__(size, picture)

    def poll(self) -> None:
        pygame.event.clear()  # SDL's own copy of the input, uncalibrated
