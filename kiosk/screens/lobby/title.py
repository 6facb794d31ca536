"""The title screen."""

from collections.abc import Iterator

from hw.sound.tunes import Tune
from kiosk import NAME
from kiosk.model.visit.setup import PlayerSetup
from kiosk.screens.lobby.fault_panel import fault_panel
from kiosk.screens.lobby.language_row import ROW, draw_row, language_buttons
from kiosk.screens.lobby.lobby import Lobby, LobbyScreen
from kiosk.screens.shared.game_controls import GameControls
from kiosk.ui import music
from kiosk.ui.buttons import Button
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.mouse import Press
from kiosk.ui.reading import sentences
from kiosk.ui.toolkit import Toolkit
from kiosk.ui.window import banner

_FAULTS_BOTTOM = 260  # above the invitation


class TitleScreen(LobbyScreen):
    """A screen with the title picture, what to do next, and whatever is wrong with the machine."""

    name = "title"

    def __init__(
        self,
        ui: Toolkit,
        lobby: Lobby,
        is_tuneful: bool,
        games: GameControls,
        news: list[str],
        setup: PlayerSetup,
    ) -> None:
        super().__init__(ui, lobby)
        self._title, self._games, self._news = lobby.title, games, news
        self._is_tuneful = is_tuneful
        self._setup = setup

    def buttons(self) -> list[Button]:
        return language_buttons(self._.language, lambda code: self._setup.change(language=code))

    @property
    def music(self) -> Tune | None:
        return music.TITLE if self._is_tuneful else None

    def narration(self) -> str:
        price = self.coin_slot.price_words() if self.coin_slot.shows_price else ""
        return sentences([NAME, price, self.coin_slot.invitation()])

    def covered(self) -> None:
        self._news.clear()

    def picture(self) -> Iterator[Sprite]:
        yield from self._title.sprites()
        yield from banner(self.coin_slot.invitation(), ROW.top)
        yield from draw_row(self.buttons(), self.pointed_at)
        yield from fault_panel(self.faults.for_players, _FAULTS_BOTTOM, self._, self._news)

    def release(self, press: Press) -> None:
        """Choose the language that was pressed, if any, and go to the main options."""
        self.push(press.target or "")
        super().release(press)

    def key(self, name: str) -> None:
        super().key(name)
        if name == "new":
            self._games.new_game()
