"""Joins the application to its devices, and sleeps until there is something to do."""

from contextlib import ExitStack, closing

import pygame

from hw.events import Event
from hw.mice import Mice
from hw.reactor import Reactor
from hw.window import Window
from kiosk.app import App
from kiosk.ega.canvas import Canvas
from kiosk.screens.title import NAME

# A window has no descriptor to sleep on, so it is asked: often while in use, and seldom after.
_POLL_ACTIVE, _POLL_IDLE, _ACTIVE_FOR = 1 / 125, 1 / 20, 3


class Loop:
    def __init__(self, app: App, fullscreen: bool, stack: ExitStack) -> None:
        self.app, self.canvas = app, Canvas()
        self.reactor = stack.enter_context(closing(Reactor()))
        self.mice = Mice(self._handle)
        self.window = stack.enter_context(
            closing(Window(NAME, fullscreen, self.mice, self._handle))
        )
        self._last_input = app.now

    def _handle(self, event: Event) -> None:
        self.app.handle(event)
        self._last_input = self.app.now

    def draw(self) -> pygame.Surface:
        self.window.show(self.canvas.surface, self.canvas.show(self.app.sprites()))
        return self.canvas.surface

    def run(self) -> None:
        app = self.app
        self.reactor.on_stop_signal(app.quit)
        while app.running:
            app.tick()
            self.draw()
            poll = _POLL_ACTIVE if app.now - self._last_input < _ACTIVE_FOR else _POLL_IDLE
            self.reactor.wait(max(min(app.due - app.clock(), poll), 0))
            self.window.poll()
