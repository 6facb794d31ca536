"""The service menu's first page."""

from collections.abc import Iterator

from pygame import Rect

from kiosk.ega import text
from kiosk.ega.canvas import Sprite
from kiosk.ega.palette import BLACK
from kiosk.language import _
from kiosk.screens.base import Button, Screen, in_the_bar
from kiosk.screens.form import PAGE, Page
from kiosk.service.audits import AuditsPage
from kiosk.service.devices import SwitchTest, TouchAndButtons
from kiosk.service.picture import ScreenAndSound
from kiosk.service.prices import Prices
from kiosk.service.system import System

_ROW = 44


class ServiceMenu(Page):
    name = topic = "service"

    def heading(self) -> str:
        return _("Service menu")

    def _pages(self) -> list[Button]:
        pages: list[tuple[type[Screen], str, str]] = [
            (SwitchTest, _("Switch test"), _("Every device, button and axis, live.")),
            (
                TouchAndButtons,
                _("Touch and buttons"),
                _("Calibration, and teaching it new buttons."),
            ),
            (ScreenAndSound, _("Screen and sound"), _("Test pattern, scaling, rotation, volume.")),
            (Prices, _("Games and prices"), _("What is offered, and what it costs.")),
            (AuditsPage, _("Audits"), _("Coins, credits, plays and wins.")),
            (System, _("System"), _("Faults, date, PIN, erasing, switching off.")),
        ]
        return [
            Button(
                page.name,
                label,
                self.app.opener(page),
                words,
                Rect(PAGE.x + 12, PAGE.y + 8 + row * _ROW, 200, _ROW - 8),
            )
            for row, (page, label, words) in enumerate(pages)
        ]

    def buttons(self) -> list[Button]:
        leave = Button("accept", _("Close"), self.back, _("Hand the cabinet back to the players."))
        return self._pages() + in_the_bar([self.help_button(), leave])

    def picture(self) -> Iterator[Sprite]:
        yield from super().picture()
        for page in self._pages():
            box = page.rect.move_to(x=page.rect.right + 14, width=PAGE.right - page.rect.right - 14)
            yield text.label(page.help, box, BLACK, "midleft")

    def back(self) -> None:
        self.app.show_menu()
