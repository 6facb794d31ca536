"""The service menu's page on which the first start's questions can be answered anew."""

from collections.abc import Callable
from functools import partial

from hw.computer import is_on_wifi
from kiosk.model.operator.settings import OperatorSettings
from kiosk.screens.installing.interview import Interview
from kiosk.screens.service.page import ServicePage
from kiosk.ui.ega import text
from kiosk.ui.form import Field
from kiosk.ui.formats import NOTHING
from kiosk.ui.toolkit import Toolkit


class PlacePage(ServicePage):
    """A page for the cabinet's use, its time zone and its Wi-Fi, which only an image has."""

    name = "place"
    columns, note_width, value_width = 1, 0, 240

    def __init__(
        self, ui: Toolkit, operator: OperatorSettings, begin: Callable[[], Interview]
    ) -> None:
        super().__init__(ui)
        self._operator, self._begin = operator, begin

    def heading(self) -> str:
        return self._("Place")

    @property
    def due(self) -> float:
        return self.clock.now + 1

    def announcement(self) -> str:
        is_down = self._operator.config.network.wifi and not is_on_wifi()
        return self._("Wi-Fi is not connected. Check its password.") if is_down else ""

    def _ask(self, about: str) -> None:
        interview = self._begin()
        questions = {"use": interview.use, "zone": interview.zone, "wifi": interview.wifi}
        self.navigator.open(interview.series([questions[about]]))

    def fields(self) -> list[Field]:
        _, config = self._, self._operator.config
        free = _("A free kiosk") if config.cabinet.public else _("At home")
        rows = [
            ("use", _("How is it used?"), _("With coins") if self._operator.charges else free),
            ("zone", _("Time zone"), config.cabinet.time_zone or "UTC"),
            ("wifi", _("Wi-Fi"), config.network.wifi or NOTHING),
        ]
        words = _("It is written into the operator's file, and the game starts again.")
        return [
            Field(
                key,
                name,
                text.shorten(value, self.value_width - 12),
                partial(self._ask, key),
                words,
            )
            for key, name, value in rows
        ]
