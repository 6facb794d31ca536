"""The title screen."""

from collections.abc import Iterator

from kiosk import COPYRIGHT, NAME, __version__
from kiosk.model.faults import Faults
from kiosk.model.modes import Modes
from kiosk.model.pin import ServicePin
from kiosk.screens.coin_slot import CoinSlot
from kiosk.screens.game_controls import GameControls
from kiosk.screens.lobby.fault_panel import fault_panel
from kiosk.screens.lobby.lobby import LobbyScreen
from kiosk.screens.title_picture import title_picture
from kiosk.ui.ega import text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import GREY
from kiosk.ui.geometry import bottom_of, inset
from kiosk.ui.measures import GAP, MARGIN, SCREEN
from kiosk.ui.toolkit import Toolkit
from kiosk.ui.window import banner

_FOOT = bottom_of(inset(SCREEN, MARGIN, 0), 26)
_INVITATION_BOTTOM = _FOOT.top - GAP
_FAULTS_BOTTOM = 266  # above the invitation


class TitleScreen(LobbyScreen):
    """The picture, what to do next, and whatever is wrong with the machine."""

    name = "title"

    def __init__(
        self,
        ui: Toolkit,
        modes: Modes,
        slot: CoinSlot,
        faults: Faults,
        pin: ServicePin,
        venue: str,
        games: GameControls,
        news: list[str],
    ) -> None:
        super().__init__(ui, modes, slot, faults, pin)
        self._venue, self._games, self._news = venue, games, news

    def covered(self) -> None:
        self._news.clear()

    def picture(self) -> Iterator[Sprite]:
        yield from title_picture(self._venue)
        yield from banner(self.coin_slot.invitation(), _INVITATION_BOTTOM)
        yield text.label(f"{NAME} {__version__}", _FOOT, GREY, "midleft")
        yield text.label(COPYRIGHT, _FOOT, GREY, "midright")
        yield from fault_panel([*self.faults.holding], _FAULTS_BOTTOM, self._, self._news)

    def key(self, name: str) -> None:
        super().key(name)
        if name == "new":
            self._games.new_game()
