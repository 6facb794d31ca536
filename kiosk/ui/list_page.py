"""Pages that are one long list of buttons, such as names."""

from collections.abc import Iterator, Sequence

from kiosk.ui.buttons import Button, in_the_bar
from kiosk.ui.ega import text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import SKY
from kiosk.ui.geometry import grid
from kiosk.ui.measures import BUTTON_HEIGHT, GAP, MARGIN
from kiosk.ui.page import PAGE, Page
from kiosk.ui.pager import Pager
from kiosk.ui.toolkit import Toolkit

_ROWS = (PAGE.height + 2) // (BUTTON_HEIGHT + 2)


class ListPage(Page):
    """A grid of buttons, on as many pages as they need, above a bar that ends with Back."""

    columns = 4

    def __init__(self, ui: Toolkit) -> None:
        super().__init__(ui)
        self.pager = Pager(self.columns * _ROWS)

    def items(self) -> list[Button]:
        """Return all the list's buttons. They need no rectangles, as `buttons` positions them."""
        raise NotImplementedError

    def actions(self) -> list[Button]:
        """Return any extra buttons for the bar, which go before Back."""
        return []

    def placed(self, shown: Sequence[Button]) -> list[Button]:
        """Return the buttons of the present page, each in its place."""
        first = PAGE.move_to(size=((PAGE.width + GAP) // self.columns - GAP, BUTTON_HEIGHT))
        return [*map(Button.at, shown, grid(first, len(shown), self.columns, (GAP, 2)))]

    def buttons(self) -> list[Button]:
        _, items = self._, self.items()
        back = Button("back", _("Back"), self.back, _("Close this page."))
        bar = [*self.pager.buttons(items, _("Next page")), *self.actions(), back]
        return [*self.placed(self.pager.page(items)), *in_the_bar(bar)]

    def picture(self) -> Iterator[Sprite]:
        yield from super().picture()
        if not self.items():
            yield text.label(self._("There is none."), PAGE.move(0, -MARGIN), SKY)
