"""A desktop window: it shows the picture in whole multiples, and has its own mouse."""

import os
from collections.abc import Callable

import pygame
from pygame import Rect

from hw.events import HEIGHT, LEFT, RIGHT, WIDTH, Event, Named
from hw.mice import Mice

_BUTTONS = {pygame.BUTTON_LEFT: LEFT, pygame.BUTTON_RIGHT: RIGHT}


class DisplayError(Exception):
    """There is no screen to be seen on."""


class Window:
    def __init__(
        self, title: str, fullscreen: bool, mice: Mice, emit: Callable[[Event], None]
    ) -> None:
        os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")
        os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
        os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")  # or Windows blurs it
        try:
            pygame.display.init()
        except pygame.error as error:
            raise DisplayError(f"no display: {error}") from None
        driver = pygame.display.get_driver()
        if driver in ("offscreen", "dummy") and driver != os.environ.get("SDL_VIDEODRIVER"):
            raise DisplayError("no display: neither DISPLAY nor WAYLAND_DISPLAY leads to one")
        if driver == "x11":  # it needs no OpenGL, which would cost 90 MiB
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        self._mice, self._emit = mice, emit
        self._held: set[str] = set()
        self._stale = True
        pygame.display.set_caption(title)
        pygame.mouse.set_visible(False)
        desktop = pygame.display.get_desktop_sizes()[0]
        scale = max(min(desktop[0] // WIDTH, desktop[1] * 9 // 10 // HEIGHT), 1)
        if fullscreen:
            pygame.display.set_mode(desktop, pygame.FULLSCREEN)
        else:
            pygame.display.set_mode((WIDTH * scale, HEIGHT * scale), pygame.RESIZABLE)

    @staticmethod
    def _view() -> tuple[Rect, int]:
        window = Rect((0, 0), pygame.display.get_window_size())
        scale = max(min(window.width // WIDTH, window.height // HEIGHT), 1)
        return Rect(0, 0, WIDTH * scale, HEIGHT * scale).move_to(center=window.center), scale

    def show(self, picture: pygame.Surface, changed: list[Rect]) -> None:
        window = pygame.display.get_surface()
        assert window
        view, scale = self._view()
        drawn = []
        if self._stale:
            self._stale, changed, drawn = False, [picture.get_rect()], [window.fill("black")]
        for rect in changed:
            part = pygame.transform.scale_by(picture.subsurface(rect).convert(), scale)
            drawn.append(window.blit(part, (view.x + rect.x * scale, view.y + rect.y * scale)))
        if drawn:
            pygame.display.update(drawn)

    def poll(self) -> None:
        for event in pygame.event.get():
            if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
                self._mouse(event)
            elif event.type == pygame.WINDOWFOCUSLOST:
                self._held.clear()
                self._mice.drop(self)
            elif event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
                self._stale = True
            elif event.type == pygame.QUIT:
                self._emit(Named("exit"))

    def _mouse(self, event: pygame.Event) -> None:
        view, scale = self._view()
        self._mice.move((event.pos[0] - view.x) // scale, (event.pos[1] - view.y) // scale)
        if button := _BUTTONS.get(getattr(event, "button", 0)):
            (self._held.add if event.type == pygame.MOUSEBUTTONDOWN else self._held.discard)(button)
            self._mice.hold(self, self._held)

    def close(self) -> None:
        pygame.display.quit()
