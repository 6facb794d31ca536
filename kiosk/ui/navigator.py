"""The stack of screens, and the ways from one to another."""

from collections.abc import Callable
from enum import Enum
from functools import partial
from typing import Generic, Protocol, TypeVar

from kiosk.ui.mouse import Mouse


class Stackable(Protocol):
    """What the navigator needs of a screen. `Screen` explains each."""

    opaque: bool

    def shown(self) -> None: ...
    def covered(self) -> None: ...
    def cancel(self) -> None: ...


_S = TypeVar("_S", bound=Stackable)


class Navigator(Generic[_S]):
    """Opens and closes screens. A route names a screen, so the asker need not import it."""

    def __init__(
        self, build: Callable[[Enum], _S], mouse: Mouse, changed: Callable[[], None]
    ) -> None:
        """`build` makes the screen of a route. `changed` is told after each change."""
        self._build, self._mouse, self._changed = build, mouse, changed
        self.stack: list[_S] = []  # the lowest first
        self.visible: list[_S] = []  # the highest that is opaque, and those above it

    @property
    def top(self) -> _S:
        return self.stack[-1]

    def show(self, route: Enum) -> None:
        """In place of all others."""
        self._become([self._build(route)])

    def open(self, screen: _S | Enum) -> None:
        """On top of the others."""
        self._become([*self.stack, self._build(screen) if isinstance(screen, Enum) else screen])

    def opener(self, route: Enum) -> Callable[[], None]:
        return partial(self.open, route)

    def close(self) -> None:
        """Takes the top one away."""
        self._become(self.stack[:-1])
        self.top.shown()

    def cancel_press(self) -> None:
        """Whatever is held down does nothing more until it has been let go."""
        if self._mouse.press:
            self._mouse.press = None
            self.top.cancel()

    def _become(self, stack: list[_S]) -> None:
        if self.stack:
            self.cancel_press()
            self.top.covered()
        lowest = max(index for index, screen in enumerate(stack) if screen.opaque)
        self.stack, self.visible = stack, stack[lowest:]
        self._changed()
