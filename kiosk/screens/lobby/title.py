"""The title screen."""

from collections.abc import Iterator

from kiosk import COPYRIGHT, NAME, __version__
from kiosk.model.credits import Credits
from kiosk.model.faults import Faults
from kiosk.model.modes import Modes
from kiosk.model.pin import ServicePin
from kiosk.screens.game_controls import GameControls
from kiosk.screens.hardware import HardwareControls
from kiosk.screens.lobby.lobby import LobbyScreen
from kiosk.screens.title_picture import title_picture
from kiosk.screens.wording import fault_words
from kiosk.ui.ega import panels, text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import GREY, MAROON, WHITE
from kiosk.ui.geometry import bottom_of, inset, trimmed
from kiosk.ui.measures import BAR, GAP, LINE_PITCH, MARGIN, RIM, SCREEN
from kiosk.ui.toolkit import Toolkit
from kiosk.ui.window import banner

_INVITATION_BOTTOM = BAR.top - GAP
_FAULTS = trimmed(inset(SCREEN, 4 * MARGIN, 0), bottom=84)  # their lines end above the invitation
_MOST_FAULT_LINES = 9


class TitleScreen(LobbyScreen):
    """The picture, what to do next, and whatever is wrong with the machine."""

    name = "title"

    def __init__(
        self,
        ui: Toolkit,
        modes: Modes,
        credits: Credits,
        faults: Faults,
        pin: ServicePin,
        venue: str,
        hardware: HardwareControls,
        games: GameControls,
    ) -> None:
        super().__init__(ui, modes, credits, faults, pin)
        self._venue, self._hardware, self._games = venue, hardware, games

    def picture(self) -> Iterator[Sprite]:
        yield from title_picture(self._venue)
        kinds = {device.kind for device in self._hardware.devices()}
        touch_only = "touch" in kinds and kinds <= {"touch", "buttons"}  # such as a power button
        words = self._("Touch the screen") if touch_only else self._("Press either button")
        yield from banner(self.invitation(words), _INVITATION_BOTTOM)
        foot = inset(BAR, MARGIN, 0)
        yield text.label(f"{NAME} {__version__}", foot, GREY, "midleft")
        yield text.label(COPYRIGHT, foot, GREY, "midright")
        yield from self._fault_panel()

    def _fault_panel(self) -> Iterator[Sprite]:
        faults = (fault_words(fault, self._) for fault in self.faults.holding)
        wrapped = [line for fault in faults for line in text.wrap(fault, _FAULTS.width)]
        if lines := [text.shorten(line, _FAULTS.width) for line in wrapped[:_MOST_FAULT_LINES]]:
            box = bottom_of(_FAULTS, len(lines) * LINE_PITCH)
            yield panels.tray(inset(box, -2 * RIM, -RIM - GAP), MAROON)
            yield from text.paragraph("\n".join(lines), box, WHITE)

    def key(self, name: str) -> None:
        super().key(name)
        if name == "new":
            self._games.new_game()
