"""The service menu's first page."""

from collections.abc import Iterator

from pygame import Rect

from kiosk.i18n.translator import N_
from kiosk.model.machine.modes import Mode, Modes
from kiosk.screens.routes import Route
from kiosk.screens.shared.buttons import help_button
from kiosk.ui.buttons import Button, in_the_bar
from kiosk.ui.ega import text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import WHITE
from kiosk.ui.geometry import beside, stack
from kiosk.ui.measures import MARGIN, WIDE_GAP
from kiosk.ui.page import PAGE, Page
from kiosk.ui.toolkit import Toolkit

_FIRST_BUTTON = Rect(PAGE.x + 2 * WIDE_GAP, PAGE.y + 2, 200, 36)
_PURPOSE_GAP = MARGIN + WIDE_GAP
_PAGES = {  # in the order of how often an operator needs them
    "collect": (Route.COLLECT, N_("Collect"), N_("The cash box, refunds and statements.")),
    "audits": (Route.AUDITS, N_("Audits"), N_("Coins, credits, plays and wins.")),
    "prices": (Route.PRICES, N_("Games and prices"), N_("What is offered, and what it costs.")),
    "players": (Route.PLAYERS, N_("Players"), N_("Names, blocked words, and Rush scores.")),
    "picture": (
        Route.PICTURE,
        N_("Screen and sound"),
        N_("Test pattern, scaling, rotation, volume."),
    ),
    "switches": (Route.SWITCH_TEST, N_("Switch test"), N_("Every device, button, axis and lamp.")),
    "system": (Route.SYSTEM, N_("System"), N_("Faults, date, PIN, erasing, switching off.")),
}
_EXTRAS = {  # pages that only some cabinets need, whose buttons go in the bar
    Route.CONTROLS: (
        "controls",
        N_("Touch and buttons"),
        N_("Calibration, and teaching it new buttons."),
    ),
    Route.FLEET: ("fleet", N_("Fleet"), N_("The link to the other cabinets and their operator.")),
    Route.PLACE: ("place", N_("Place"), N_("Home, kiosk or coins, the time zone, and Wi-Fi.")),
    Route.STICK: ("stick", N_("USB stick"), N_("Save, restore and update.")),
}


class ServiceMenuScreen(Page):
    """A screen with a button for each service page, and the page's purpose beside it."""

    name = topic = "service"

    def __init__(self, ui: Toolkit, extras: list[Route], modes: Modes) -> None:
        super().__init__(ui)
        self._extras, self._modes = extras, modes

    def heading(self) -> str:
        return self._("Service menu")

    def narration(self) -> str:
        return self.heading()

    def _page_buttons(self) -> Iterator[Button]:
        rects = stack(_FIRST_BUTTON, len(_PAGES), gap=2)
        for (name, (route, label, purpose)), rect in zip(_PAGES.items(), rects, strict=True):
            yield Button(name, self._(label), self.navigator.opener(route), self._(purpose), rect)

    def buttons(self) -> list[Button]:
        _ = self._
        close = Button("accept", _("Close"), self.back, _("Hand the cabinet back to the players."))
        extras = [
            Button(name, _(label), self.navigator.opener(route), _(purpose))
            for route in (Route.CONTROLS, *self._extras)
            for name, label, purpose in [_EXTRAS[route]]
        ]
        return [*self._page_buttons(), *in_the_bar([*extras, help_button(self.ui), close])]

    def picture(self) -> Iterator[Sprite]:
        yield from super().picture()
        for page in self._page_buttons():
            box = beside(page.rect, PAGE.width, _PURPOSE_GAP).clip(PAGE)
            yield text.label(page.help, box, WHITE, "midleft")

    def back(self) -> None:
        self._modes.enter(Mode.MENU)
