"""The screens that say that a game is won or lost. Their buttons take the place of the bar."""

from collections.abc import Iterator
from functools import cached_property, partial
from math import inf
from typing import NamedTuple

from pygame import Rect

from kiosk.model.play.session import Session
from kiosk.model.visit.setup import PlayerSetup
from kiosk.screens.shared.buttons import name_button, with_leading_button
from kiosk.screens.shared.game_controls import GameControls
from kiosk.screens.table import celebration
from kiosk.screens.table.advice import REWIND_HELP
from kiosk.screens.table.layouts import title_of
from kiosk.screens.table.placard import placard
from kiosk.screens.table.result import result_lines
from kiosk.screens.table.scene import Scene
from kiosk.ui import sounds
from kiosk.ui.buttons import Action, Button
from kiosk.ui.ega import panels, text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import BLACK, GREY, NAVY, WHITE, YELLOW
from kiosk.ui.ega.sheet import picture
from kiosk.ui.geometry import centred, inset, left_of, top_of, trimmed
from kiosk.ui.measures import BAR, LARGE, LINE, MARGIN, STAGE
from kiosk.ui.mouse import Press
from kiosk.ui.screen import Screen
from kiosk.ui.toolkit import FRAME, Toolkit

_RESULT = centred((440, 150), STAGE)
_TROPHY_WIDTH = 76
_LAST_LOOK = 2  # seconds for which a won table is seen, where there is no celebration


class WaysBack(NamedTuple):
    """The ways back into a finished game. Each is None where it is not offered."""

    undo: Action | None
    rewind: Action | None = None


class EndingScreen(Screen):
    """The base class of the won and lost screens, with the buttons that lead on from a game."""

    topic = "table"
    opaque = goes_back = False

    def __init__(
        self,
        ui: Toolkit,
        session: Session,
        setup: PlayerSetup,
        games: GameControls,
        scene: Scene,
        back: WaysBack,
    ) -> None:
        super().__init__(ui)
        self.session, self.setup, self.scene, self._games = session, setup, scene, games
        self._undo, self._rewind = map(self._after_closing, back)
        self.begin()

    def begin(self) -> None:
        """Start the ending's sound and any animation, as the screen is created."""
        raise NotImplementedError

    def _after_closing(self, action: Action | None) -> Action | None:
        """Wrap `action` so that it closes this screen first. Return None if there is no action."""

        def both() -> None:
            self.navigator.close()
            assert action
            action()

        return action and both

    def _lesser_buttons(self) -> Iterator[Button]:
        """Yield the buttons that follow Play again in the bar."""
        _, replay = self._, partial(self._games.replay, self.session)
        if self.session.signable:
            yield name_button(self.ui, self.setup.name)
        if self._rewind:
            yield Button("rewind", _("Where did I go wrong?"), self._rewind, _(REWIND_HELP))
        yield Button("undo", _("Undo"), self._undo, _("Take back the last move."))
        yield Button("replay", _("Same deal"), replay, _("Play the same deal again."))
        yield Button("menu", _("Menu"), self._games.leave, _("The main options."))

    def buttons(self) -> list[Button]:
        label, words = self._("Play again"), self._("Shuffle, and deal a new game.")
        again = Button("new", label, self._games.new_game, words)
        return with_leading_button(again, *self._lesser_buttons())

    def picture(self) -> Iterator[Sprite]:
        yield panels.block(BAR, GREY)

    def home(self) -> Rect | None:
        """Start a stick on Play again only if games are free.

        A late press that was meant for the last card must not spend a credit.
        """
        button = self.button("new") if self._games.are_free else None
        button = button or self.button("name") or self.button("menu")
        return button.rect if button else None


class LostScreen(EndingScreen):
    """The ending of a game with no move left, which says why and keeps all the cards in sight."""

    name = "lost"

    def begin(self) -> None:
        self.sounds.play(sounds.LOST)

    def shown(self) -> None:
        vars(self).pop("_placard", None)  # rebuild it, as the score may have been signed

    def announcement(self) -> str:
        return self._(self.session.game.why_lost(self.session.play.position))

    @cached_property
    def _placard(self) -> list[Sprite]:
        lines = result_lines(self.session, self.setup, self._)
        return placard(self._("Game over"), lines, self.scene)

    def picture(self) -> Iterator[Sprite]:
        yield from super().picture()
        yield from self._placard


class WonScreen(EndingScreen):
    """The ending of a won game: a celebration, which any press cuts short, and then the result."""

    name = "won"

    def begin(self) -> None:
        self._began, self._celebrates = self.clock.now, self.setup.settings.movement
        self._result_at = self._began + (celebration.SECONDS if self._celebrates else _LAST_LOOK)
        self.sounds.play(sounds.WON)

    def caption(self) -> str:
        return self._("{} is solved. Well played!").format(title_of(self.session.game.name, self._))

    @property
    def busy(self) -> bool:
        return self._celebrates and self.clock.now < self._result_at

    @property
    def due(self) -> float:
        if self.busy:
            return self.clock.now + FRAME
        return self._result_at if self.clock.now < self._result_at else inf

    def press(self, press: Press) -> None:
        self._result_at = -inf

    def key(self, name: str) -> None:
        self._result_at = -inf
        super().key(name)

    def picture(self) -> Iterator[Sprite]:
        yield from super().picture()
        if self.busy:
            time = self.clock.now - self._began
            yield from celebration.frame(time, self.scene.cards, self.setup.settings)
        elif self.clock.now >= self._result_at:
            yield from self._result()

    def _result(self) -> Iterator[Sprite]:
        """Draw the panel with the trophy and the game's result."""
        room, trophy = inset(_RESULT, 2 * MARGIN), picture("trophy")
        words = trimmed(room, left=_TROPHY_WIDTH)
        head = top_of(words, LARGE * LINE)
        lines = result_lines(self.session, self.setup, self._)
        yield panels.shadow(_RESULT.move(MARGIN, MARGIN))
        yield panels.tray(_RESULT, NAVY)
        yield trophy, centred(trophy.size, left_of(room, _TROPHY_WIDTH)).topleft
        yield text.label(self._("You won!"), head, YELLOW, shadow=BLACK, scale=LARGE)
        yield from text.paragraph("\n".join(lines), trimmed(words, top=head.height), WHITE)
