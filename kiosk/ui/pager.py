"""A list of any length, shown one page at a time."""

from collections.abc import Sequence
from typing import TypeVar

from kiosk.ui.buttons import Button
from kiosk.ui.geometry import rows_for

_T = TypeVar("_T")


class Pager:
    """The current page of a list. Each method takes the list anew, as it may have changed."""

    def __init__(self, per_page: int, button_id: str = "next") -> None:
        self.per_page, self._button_id = per_page, button_id
        self._page = 0

    def _current(self, items: Sequence[object]) -> int:
        """Return the page's index, or 0 if the list has become too short to have that page."""
        return self._page if self._page * self.per_page < len(items) else 0

    def offset(self, items: Sequence[object]) -> int:
        """Return the index of the first item on the current page."""
        return self._current(items) * self.per_page

    def page(self, items: Sequence[_T]) -> Sequence[_T]:
        """Return the items on the current page."""
        return items[self.offset(items) :][: self.per_page]

    def show(self, index: int) -> None:
        """Turn to the page that holds the item at `index`."""
        self._page = index // self.per_page

    def buttons(self, items: Sequence[object], label: str) -> list[Button]:
        """Return a list of one button that cycles through the pages, or none for a single page."""
        pages = rows_for(len(items), self.per_page)

        def turn() -> None:
            self._page = (self._current(items) + 1) % pages

        position = f"{self._current(items) + 1}/{pages}"
        return [Button(self._button_id, label, turn, position)] if pages > 1 else []
