"""The main options."""

from collections.abc import Iterator
from functools import partial

from pygame import Rect

from hw.events import LEFT
from kiosk.model.selection import GameSelection
from kiosk.model.sessions import Sessions
from kiosk.model.setup import PlayerSetup
from kiosk.model.statistics import Statistics
from kiosk.screens.common import help_button
from kiosk.screens.game_controls import GameControls
from kiosk.screens.routes import Route
from kiosk.screens.table.layouts import layout_of, title_of
from kiosk.screens.table.scene import Scene
from kiosk.ui.buttons import Action, Button, in_the_bar
from kiosk.ui.ega import panels
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import NAVY
from kiosk.ui.geometry import beside, inset
from kiosk.ui.measures import GAP, LARGE, RIM, STAGE
from kiosk.ui.mouse import Press
from kiosk.ui.screen import Screen
from kiosk.ui.toolkit import Toolkit

_PLAY = Rect(0, 0, 330, 54).move_to(midbottom=(STAGE.centerx, STAGE.bottom - RIM - GAP))
_BESIDE_PLAY = 110
_RESUME = beside(_PLAY, _BESIDE_PLAY).move_to(right=_PLAY.x - GAP)
_REPLAY = beside(_PLAY, _BESIDE_PLAY, GAP)
_SAMPLE_DEAL = 1


class MenuScreen(Screen):
    """A sample of the next game's table, over Play and all else that a player can do."""

    name = "menu"

    def __init__(
        self,
        ui: Toolkit,
        games: GameControls,
        selection: GameSelection,
        sessions: Sessions,
        setup: PlayerSetup,
        statistics: Statistics,
        quit_program: Action | None,
    ) -> None:
        """`quit_program` is None in public."""
        super().__init__(ui)
        self._games, self._selection, self._sessions = games, selection, sessions
        self._setup, self._statistics, self._quit = setup, statistics, quit_program
        self.shown()

    def shown(self) -> None:
        game = self._selection.next_game
        layout = layout_of(game.name)(game, self._setup.settings)
        sample = game.deal(_SAMPLE_DEAL)
        self._scene = Scene(layout, sample, [], self._statistics.of(game), self._)

    def picture(self) -> Iterator[Sprite]:
        first, *others = (button.rect for button in self._centred_game_buttons())
        yield from self._scene.backdrop
        yield from self._scene.sprites(None)
        yield panels.tray(inset(first.unionall(others), -RIM - 2), NAVY)

    def caption(self) -> str:
        return self._(self._scene.layout.goal)

    def _game_buttons(self) -> Iterator[Button]:
        _, games, session = self._, self._games, self._sessions.current
        label = _("Play {}").format(title_of(self._selection.next_game.name, _))
        words = _("Shuffle, and deal a new game.")
        yield Button("play", label, games.new_game, words, _PLAY, leading=True, scale=LARGE)
        if session and session.unfinished:
            words, own = _("Go on with your last game."), self._next_step == "resume"
            yield Button("resume", _("Resume"), games.resume, words, _RESUME, leading=own)
        if session and type(session.game) in self._selection.offered:
            replay = partial(games.replay, session)
            yield Button("replay", _("Replay"), replay, _("Play the same deal again."), _REPLAY)

    def _centred_game_buttons(self) -> list[Button]:
        buttons = [*self._game_buttons()]
        whole = _PLAY.unionall([button.rect for button in buttons])
        return [button.at(button.rect.move(STAGE.centerx - whole.centerx, 0)) for button in buttons]

    def click(self, press: Press) -> None:
        if press.button == LEFT and STAGE.collidepoint(press.at):
            self.notice.show(self._("This is only a sample. The green button deals the cards."))

    def _toggle_large(self) -> None:
        self._setup.change(large=not self._setup.settings.large)
        self.shown()

    def buttons(self) -> list[Button]:
        _, to, large = self._, self.navigator.opener, self._setup.settings.large
        large_words = _("Cards that can be read from across the room.")
        row = [
            Button("games", _("Other games"), to(Route.GAMES), _("Choose a game.")),
            Button("large", _("Large print"), self._toggle_large, large_words, lit=large),
            Button("setup", _("Setup"), to(Route.SETUP), _("Cards, sound, rules and language.")),
            Button(
                "statistics", _("Statistics"), to(Route.STATISTICS), _("Your wins and best times.")
            ),
            Button("scores", _("Scores"), to(Route.SCORES), _("The top five of each game.")),
            help_button(self.ui, _("How to play, and how all this works.")),
        ]
        if self._quit:
            words = _("Close the program. Your game is kept.")
            row.append(Button("quit", _("Quit"), self._quit, words))
        return [*self._centred_game_buttons(), *in_the_bar(row, fill=True)]

    @property
    def _next_step(self) -> str:
        """What Start does: it resumes the player's own game, and never the last customer's."""
        session = self._sessions.current
        own = session and session.unfinished and not session.progress.abandoned
        return "resume" if own else "play"

    def home(self) -> Rect | None:
        button = self.button(self._next_step)
        return button.rect if button else None

    def key(self, name: str) -> None:
        super().key({"new": "play", "start": self._next_step}.get(name, name))

    def back(self) -> None:
        """There is nothing to go back to."""
