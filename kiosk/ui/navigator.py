"""The stack of screens, and the ways from one to another."""

from collections.abc import Callable
from enum import Enum
from functools import partial
from typing import Generic, Protocol, TypeVar

from kiosk.ui.mouse import Mouse


class Stackable(Protocol):
    """The part of a screen that the navigator uses. `Screen` documents each member."""

    opaque: bool

    def shown(self) -> None: ...
    def covered(self) -> None: ...
    def cancel(self) -> None: ...


_S = TypeVar("_S", bound=Stackable)


class Navigator(Generic[_S]):
    """The stack of open screens.

    A route is an enum member that names a screen, so that a caller can open the screen without
    importing it.
    """

    def __init__(
        self, build: Callable[[Enum], _S], mouse: Mouse, changed: Callable[[], None]
    ) -> None:
        """Start with no screens. `build` makes a route's screen; `changed` runs on each change."""
        self._build, self._mouse, self._changed = build, mouse, changed
        self.stack: list[_S] = []  # the lowest first
        self.visible: list[_S] = []  # the highest opaque screen, and the screens above it

    @property
    def top(self) -> _S:
        return self.stack[-1]

    def show(self, route: Enum) -> None:
        """Replace all the open screens with the screen of this route."""
        self._set_stack([self._build(route)])

    def open(self, screen: _S | Enum) -> None:
        """Open a screen, or the screen of a route, on top of the others."""
        self._set_stack([*self.stack, self._build(screen) if isinstance(screen, Enum) else screen])

    def opener(self, route: Enum) -> Callable[[], None]:
        """Return an action that opens the screen of this route."""
        return partial(self.open, route)

    def close(self) -> None:
        """Close the top screen, and tell the one beneath that it is on top again."""
        self._set_stack(self.stack[:-1])
        self.top.shown()

    def cancel_press(self) -> None:
        """Cancel any press under way, so that a held button does nothing until it is let go."""
        if self._mouse.press:
            self._mouse.press = None
            self.top.cancel()

    def _set_stack(self, stack: list[_S]) -> None:
        """Replace the stack, after cancelling any press and telling the old top screen."""
        if self.stack:
            self.cancel_press()
            self.top.covered()
        lowest = max(index for index, screen in enumerate(stack) if screen.opaque)
        self.stack, self.visible = stack, stack[lowest:]
        self._changed()
