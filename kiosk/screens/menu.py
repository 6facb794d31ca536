"""The main options."""

from collections.abc import Iterator
from functools import partial

from pygame import Rect

from kiosk.model.selection import GameSelection
from kiosk.model.sessions import Sessions
from kiosk.screens.common import help_button
from kiosk.screens.game_controls import GameControls
from kiosk.screens.routes import Route
from kiosk.screens.table.layouts import title_of
from kiosk.screens.title_picture import title_picture
from kiosk.ui.buttons import Action, Button, in_the_bar
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.measures import STAGE
from kiosk.ui.screen import Screen
from kiosk.ui.toolkit import Toolkit
from kiosk.ui.window import banner

_GAME_NAME_BOTTOM = STAGE.bottom - 3


class MenuScreen(Screen):
    """The title picture, the name of the next game, and a button for all that a player can do."""

    name = "menu"

    def __init__(
        self,
        ui: Toolkit,
        games: GameControls,
        selection: GameSelection,
        sessions: Sessions,
        venue: str,
        quit_program: Action | None,
    ) -> None:
        """`quit_program` is None in public."""
        super().__init__(ui)
        self._games, self._selection, self._sessions = games, selection, sessions
        self._venue, self._quit = venue, quit_program

    def picture(self) -> Iterator[Sprite]:
        yield from title_picture(self._venue)
        yield from banner(title_of(self._selection.next_game.name, self._), _GAME_NAME_BOTTOM)

    def caption(self) -> str:
        return self._("Choose Play to begin, or Games for another game.")

    def _game_buttons(self) -> Iterator[Button]:
        _, games, session = self._, self._games, self._sessions.current
        yield Button("play", _("Play"), games.new_game, _("Shuffle, and deal a new game."))
        if session and session.unfinished:
            yield Button("resume", _("Resume"), games.resume, _("Go on with your last game."))
        if session and type(session.game) in self._selection.offered:
            replay = partial(games.replay, session)
            yield Button("replay", _("Replay"), replay, _("Play the same deal again."))

    def buttons(self) -> list[Button]:
        _, to = self._, self.navigator.opener
        row = [
            *self._game_buttons(),
            Button("games", _("Games"), to(Route.GAMES), _("Choose a game.")),
            Button("setup", _("Setup"), to(Route.SETUP), _("Cards, sound, rules and language.")),
            Button("statistics", _("Statistics"), to(Route.STATISTICS), _("How you have done.")),
            Button("scores", _("Scores"), to(Route.SCORES), _("The top five of each game.")),
            help_button(self.ui, _("How to play, and how all this works.")),
        ]
        if self._quit:
            words = _("Close the program. Your game is kept.")
            row.append(Button("quit", _("Quit"), self._quit, words))
        return in_the_bar(row, fill=True)

    @property
    def _next_step(self) -> str:
        """What Start does: it resumes the player's own game, and never the last customer's."""
        session = self._sessions.current
        return "resume" if session and session.unfinished and not session.abandoned else "play"

    def home(self) -> Rect | None:
        button = self.button(self._next_step)
        return button.rect if button else None

    def key(self, name: str) -> None:
        super().key({"new": "play", "start": self._next_step}.get(name, name))

    def back(self) -> None:
        """There is nothing to go back to."""
