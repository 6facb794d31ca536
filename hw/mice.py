"""Any number of mice as one."""

from collections.abc import Callable, Hashable, Iterable

from hw.events import HEIGHT, WIDTH, Event, Pointer


class Mice:
    """Whichever moved last places the pointer, and a button is down while any of them holds it."""

    def __init__(self, emit: Callable[[Event], None]) -> None:
        self.pointer = Pointer(WIDTH // 2, HEIGHT // 2)
        self._emit = emit
        self._held: dict[Hashable, frozenset[str]] = {}

    def move(self, x: int, y: int, hidden: bool = False, stepped: bool = False) -> None:
        x, y = min(max(x, 0), WIDTH - 1), min(max(y, 0), HEIGHT - 1)
        self._become(self.pointer._replace(x=x, y=y, hidden=hidden, stepped=stepped))

    def hold(
        self, mouse: Hashable, buttons: Iterable[str], scripted: bool = False, drags: bool = True
    ) -> None:
        self._held[mouse] = frozenset(buttons)
        if (held := frozenset().union(*self._held.values())) != self.pointer.buttons:
            self._become(self.pointer._replace(buttons=held, scripted=scripted, drags=drags))

    def drop(self, mouse: Hashable) -> None:
        """A mouse is gone. A press that it had a part in is cancelled."""
        if self._held.pop(mouse, None):
            self._held.clear()
            self.pointer = self.pointer._replace(buttons=frozenset())
            self._emit(self.pointer._replace(cancel=True))

    def _become(self, pointer: Pointer) -> None:
        if pointer != self.pointer:
            self.pointer = pointer
            self._emit(pointer)
