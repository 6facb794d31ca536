"""The main options."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace
from pygame import Rect

from hw.events import LEFT
from kiosk.model.machine.modes import Mode
from kiosk.model.players.roster import PlayerRoster
from kiosk.model.scores.statistics import Statistics
from kiosk.model.visit.setup import PlayerSetup
from kiosk.screens.routes import Route
from kiosk.screens.shared.buttons import help_button
from kiosk.screens.shared.game_controls import GameControls
from kiosk.screens.table.layouts import goal_of, layout_of, title_of
from kiosk.screens.table.scene import Scene
from kiosk.ui.buttons import Action, Button, in_a_row, in_the_bar
from kiosk.ui.ega import panels, text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import NAVY
from kiosk.ui.geometry import bottom_of, inset, left_of, right_of, top_of, trimmed
from kiosk.ui.measures import BUTTON_HEIGHT, GAP, LARGE, RIM, STAGE
from kiosk.ui.mouse import Press
from kiosk.ui.screen import Screen
from kiosk.ui.toolkit import Toolkit
from kiosk.ui.window import price_tag

_EDGE = RIM + 2  # the width of a tray's border
_LEADING = inset(bottom_of(STAGE, 78), _EDGE)
_BESIDE_PLAY = 140
_RUSH, _TODAY = left_of(_LEADING, _BESIDE_PLAY), right_of(_LEADING, _BESIDE_PLAY)
_ABOVE_PLAY = top_of(STAGE, BUTTON_HEIGHT).move_to(bottom=_LEADING.y - _EDGE)
_SAMPLE_DEAL = 1


class MenuScreen(Screen):
    """The main options: Play and all else that a player can do, on a sample of the next game."""

    name = "menu"
    goes_back = False

    def __init__(
        self,
        ui: Toolkit,
        games: GameControls,
        setup: PlayerSetup,
        statistics: Statistics,
        roster: PlayerRoster,
        quit_program: Action | None,
    ) -> None:
        """Set the menu up. `quit_program` is None on a public cabinet."""
        super().__init__(ui)
        self._games, self._selection, self._roster = games, games.selection, roster
        self._setup, self._statistics, self._quit = setup, statistics, quit_program
        self.shown()

    def shown(self) -> None:
        """Lay the sample table out afresh, as the next game or the settings may have changed."""
        game = self._selection.next_game
        layout = layout_of(game.name)(game, replace(self._setup.settings, face_up=True))
        sample = game.deal(_SAMPLE_DEAL)
        self._scene = Scene(layout, sample, [], self._statistics.of(game), self._)

    def picture(self) -> Iterator[Sprite]:
        yield from self._scene.backdrop
        yield from self._scene.sprites(None)
        for row in filter(None, [self._lesser_buttons(), self._leading_buttons()]):
            yield panels.tray(
                inset(row[0].rect.unionall([each.rect for each in row]), -_EDGE), NAVY
            )
        if price := self._games.price_words():
            rows = self._lesser_buttons() or self._leading_buttons()
            yield from price_tag(price, rows[0].rect.top - _EDGE)

    def caption(self) -> str:
        return goal_of(self._scene.layout.game.name, self._)

    def _leading_buttons(self) -> list[Button]:
        """Return the big buttons: Play, Today and, where it is offered, Rush."""
        _, to = self._, self.navigator.opener
        has_rush, room = self._games.offer_rush, _BESIDE_PLAY + GAP
        middle = trimmed(_LEADING, left=room * has_rush, right=room)
        for_title = (middle.width - 2 * GAP) // LARGE - text.width(_("Play {}").format(""))
        label = _("Play {}").format(title_of(self._selection.next_game.name, _, for_title))
        play, today = _("Shuffle, and deal a new game."), _("A new deal each day, and your streak.")
        row = [
            Button("play", label, self._games.new_game, play, middle, leading=True, scale=LARGE),
            Button("today", _("Today"), to(Route.TODAY), today, _TODAY, scale=LARGE),
        ]
        if has_rush:
            words = _("Three minutes, for as many points as you can get.")
            row.append(Button("rush", _("Rush"), to(Route.RUSH), words, _RUSH, scale=LARGE))
        return row

    def _lesser_buttons(self) -> list[Button]:
        """Return whichever of Resume, Replay and Sign in apply. A new cabinet shows none."""
        _, games, session, row = self._, self._games, self._selection.open_game, []
        if session and session.unfinished:
            words, own = _("Go on with your last game."), self._next_step == "resume"
            row.append(Button("resume", _("Resume"), games.resume, words, leading=own))
        if session and session.way.one_deal and session.game.name in self._selection.offered:
            replay = partial(games.replay, session)
            row.append(Button("replay", _("Replay"), replay, _("Play the same deal again.")))
        if self._roster.offered and self._roster.players:
            name, to_player = self._roster.present_name, self.navigator.opener(Route.PLAYER)
            words = _("Sign out, or set a PIN.") if name else _("For players who have kept a name.")
            row.append(Button("player", name or _("Sign in"), to_player, words, lit=bool(name)))
        return in_a_row(row, _ABOVE_PLAY, GAP, fill=False) if row else []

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
        else:  # a player who comes from attract mode has not seen the title's languages
            to_title = partial(self._games.modes.enter, Mode.TITLE)
            row.append(Button("languages", _("Language"), to_title, _("Choose a language.")))
        return [*self._leading_buttons(), *self._lesser_buttons(), *in_the_bar(row, fill=True)]

    @property
    def _next_step(self) -> str:
        """The id of the button that Start works.

        Start resumes the player's own game, but never the last customer's.
        """
        session = self._selection.open_game
        own = session and session.unfinished and session.may_be_own
        return "resume" if own else "play"

    def home(self) -> Rect | None:
        button = self.button(self._next_step)
        return button.rect if button else None

    def button_for(self, name: str) -> Button | None:
        return super().button_for({"new": "play", "start": self._next_step}.get(name, name))
