"""The title picture, which is the background of the title screen and of attract mode."""

from collections.abc import Iterator
from pathlib import Path

from pygame import Surface

from kiosk.model.machine.faults import Fault, FaultKind, Faults
from kiosk.model.operator.settings import OperatorSettings
from kiosk.ui import theme
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.measures import SCREEN
from kiosk.ui.window import banner

_LOGO_MIDDLE = SCREEN.centerx, 62
_VENUE_BOTTOM = 162  # just under the logo


class TitlePicture:
    """The title picture, with the venue's name, and with its logo in place of the cabinet's."""

    def __init__(self, operator: OperatorSettings, faults: Faults) -> None:
        """Read any logo. One that cannot be shown is reported, and costs nothing else."""
        self._operator = operator
        self._logo: Surface | None = None
        if path := operator.config.cabinet.logo:
            from kiosk.ui import logo  # late, as few cabinets have one

            try:
                self._logo = logo.load(Path(path))
            except logo.LogoError as error:
                faults.report(Fault(FaultKind.LOGO, str(error)))

    def sprites(self) -> Iterator[Sprite]:
        yield theme.scenery("dusk" if self._logo else "title")
        if self._logo:
            yield self._logo, self._logo.get_rect(center=_LOGO_MIDDLE).topleft
        if venue := self._operator.config.cabinet.venue:
            yield from banner(venue, _VENUE_BOTTOM)
