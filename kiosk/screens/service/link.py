"""The Fleet page: whether the link is up, why not, and what the fleet's operator has set."""

from collections.abc import Iterator
from functools import partial

from kiosk.model.fleet.membership import LinkState, Membership
from kiosk.model.operator.settings import OperatorSettings
from kiosk.screens.service.page import ServicePage
from kiosk.settings.operator import ORDERABLE
from kiosk.ui.buttons import Button
from kiosk.ui.ega import panels, text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import GREEN, MAROON, NAVY, SKY, WHITE
from kiosk.ui.formats import NOTHING
from kiosk.ui.geometry import inset, stack, top_of, trimmed
from kiosk.ui.measures import GAP, MARGIN
from kiosk.ui.page import PAGE
from kiosk.ui.toolkit import Toolkit

_STATE = top_of(PAGE, 64)
_FACTS = trimmed(PAGE, top=_STATE.height + GAP)
_LINES = stack(top_of(inset(_FACTS, MARGIN, MARGIN), 24), 7)
_NAME_WIDTH = 190


class FleetPage(ServicePage):
    """A page with the state and the settings of the fleet link. The password is never shown."""

    name = "fleet"

    def __init__(self, ui: Toolkit, fleet: Membership, operator: OperatorSettings) -> None:
        super().__init__(ui)
        self._fleet, self._operator = fleet, operator

    def heading(self) -> str:
        return self._("Fleet")

    @property
    def due(self) -> float:
        return self.clock.now + 1

    @property
    def _ordered(self) -> list[str]:
        """The paths of the settings whose present values come from the fleet."""
        return [path for path in ORDERABLE if self._operator.source(path) == "fleet"]

    def actions(self) -> list[Button]:
        label = self._("Use the file")
        words = self._("Forget what the fleet has set, and follow the operator's file.")
        forget = self.confirmed(label, words, partial(self._operator.unset, self._ordered))
        return [Button("file", label, forget if self._ordered else None, words)]

    def picture(self) -> Iterator[Sprite]:
        yield from super().picture()
        _, (state, detail) = self._, self._fleet.link_state()
        room = inset(_STATE, MARGIN, GAP)
        yield panels.sunken(_STATE, GREEN if state is LinkState.CONNECTED else MAROON)
        words = _(state.value).format(text.shorten(detail, room.width))
        yield from text.paragraph(words, room, WHITE)
        yield panels.sunken(_FACTS, NAVY)
        for (name, value), line in zip(self._facts(), _LINES, strict=False):
            room = trimmed(line, left=_NAME_WIDTH)
            yield text.label(name, line, SKY, "midleft")
            yield text.label(text.shorten(value, room.width), room, WHITE, "midleft")

    def _facts(self) -> list[tuple[str, str]]:
        """Return the name and the value of each line under the link's state."""
        _, settings = self._, self._operator.config.fleet
        ordered = ", ".join(path.partition(".")[2] for path in self._ordered)
        return [
            (_("Cabinet"), self._fleet.cabinet or NOTHING),
            (_("Fleet"), settings.name),
            (_("Broker"), settings.broker),
            (_("Account"), settings.user or NOTHING),
            (_("Takes settings"), _("Yes") if settings.control else _("No")),
            (_("Set by the fleet"), ordered or NOTHING),
        ]
