"""Merges any number of pointing devices into one pointer."""

from collections.abc import Callable, Hashable, Iterable

from hw.events import HEIGHT, WIDTH, Event, Pointer


class Mice:
    """The one pointer that all devices share.

    Whichever device moved last places the pointer, and a button is down while any device holds it.
    """

    def __init__(self, emit: Callable[[Event], None]) -> None:
        self.pointer = Pointer(WIDTH // 2, HEIGHT // 2)
        self._emit = emit
        self._held: dict[Hashable, frozenset[str]] = {}

    def move(self, x: int, y: int, hidden: bool = False, stepped: bool = False) -> None:
        """Move the pointer to a pixel, keeping it within the picture."""
        x, y = min(max(x, 0), WIDTH - 1), min(max(y, 0), HEIGHT - 1)
        self._set_pointer(self.pointer._replace(x=x, y=y, hidden=hidden, stepped=stepped))

    def hold(
        self,
        mouse: Hashable,
        buttons: Iterable[str],
        scripted: bool = False,
        drags: bool = True,
        keyed: bool = False,
    ) -> None:
        """Record which buttons one mouse now holds, and emit any change to the pointer."""
        self._held[mouse] = frozenset(buttons)
        if (held := frozenset().union(*self._held.values())) != self.pointer.buttons:
            self._set_pointer(
                self.pointer._replace(buttons=held, scripted=scripted, drags=drags, keyed=keyed)
            )

    def note_button(self) -> None:
        """Note that a device other than a finger is about to press, so the arrow shows again."""
        if not self.pointer.buttons:
            self.pointer = self.pointer._replace(hidden=False)

    def drop(self, mouse: Hashable) -> None:
        """Forget a mouse. If it held a button, cancel the press for all mice, with no click."""
        if self._held.pop(mouse, None):
            self._held.clear()
            self.pointer = self.pointer._replace(buttons=frozenset())
            self._emit(self.pointer._replace(cancel=True))

    def _set_pointer(self, pointer: Pointer) -> None:
        """Store the pointer's new state, and emit it if it has changed."""
        if pointer != self.pointer:
            self.pointer = pointer
            self._emit(pointer)
