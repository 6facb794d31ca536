"""The screen outside the opening hours."""

from collections.abc import Iterator

from kiosk.screens.lobby.lobby import LobbyScreen
from kiosk.screens.routes import Route
from kiosk.ui import theme
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.formats import weekdays
from kiosk.ui.geometry import top_of
from kiosk.ui.measures import LARGE, STAGE
from kiosk.ui.mouse import Press
from kiosk.ui.window import banner

_WORD, _OPENS_BOTTOM = top_of(STAGE, 70).move(0, 60), 196


class ClosedScreen(LobbyScreen):
    """A screen that says when the cabinet opens, and then goes dark until it is touched."""

    name = "closed"
    shows_pointer = False

    @property
    def due(self) -> float:
        return super().due if self.modes.dark else min(self.modes.dark_at, super().due)

    def picture(self) -> Iterator[Sprite]:
        _ = self._
        if self.modes.dark:
            return
        yield theme.scenery("night")
        yield theme.gilded(_("Closed"), _WORD, 2 * LARGE)
        if opens := self.modes.hours.opens_at:
            words = _("Opens on {day} at {time}")
            yield from banner(
                words.format(day=weekdays(_)[opens.weekday()], time=f"{opens:%H:%M}"), _OPENS_BOTTOM
            )

    def ask_for_pin(self) -> None:
        self.navigator.open(Route.UNLOCK)

    def release(self, press: Press) -> None:
        """Do nothing, as any input has already lit the screen."""

    def key(self, name: str) -> None:
        """Do nothing, as any input has already lit the screen."""

    def takes(self, name: str) -> bool:
        return False
