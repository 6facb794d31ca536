"""What the screens at the end of a game share, and the one for a game that is lost."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from pygame import Rect

from kiosk.model.play.session import Session
from kiosk.model.visit.setup import PlayerSetup
from kiosk.screens.shared.buttons import name_buttons, with_closing_button, with_leading_button
from kiosk.screens.shared.game_controls import GameControls
from kiosk.screens.table.advice import REWIND_HELP
from kiosk.screens.table.count_up import CountUp
from kiosk.screens.table.figure import Figure
from kiosk.screens.table.placard import placard
from kiosk.screens.table.result import next_deal, result_lines
from kiosk.screens.table.scene import Scene
from kiosk.ui import sounds
from kiosk.ui.buttons import Action, Button
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.reading import sentences
from kiosk.ui.screen import Screen
from kiosk.ui.toolkit import Toolkit


class Ending(NamedTuple):
    """A finished game as it lies on the table, with the ways back into it that are offered."""

    session: Session
    setup: PlayerSetup
    scene: Scene
    undo: Action | None
    rewind: Action | None = None


class EndingScreen(Screen):
    """The base class of the won and lost screens, with the buttons that lead on from a game."""

    topic = "table"
    goes_back = False

    def __init__(self, ui: Toolkit, games: GameControls, ending: Ending) -> None:
        super().__init__(ui)
        self.session, self.setup, self.scene = ending[:3]
        self.games, self.figure = games, Figure(self.session.play, self.setup, self._)
        self._undo, self._rewind = map(self._after_closing, (ending.undo, ending.rewind))

    def _after_closing(self, action: Action | None) -> Action | None:
        """Wrap `action` so that it closes this screen first. Return None if there is no action."""

        def both() -> None:
            self.navigator.close()
            assert action
            action()

        return action and both

    def _spoken_result(self) -> list[str]:
        """Return the game's figures for speech. A simple table has none."""
        if (settings := self.setup.settings).simple:
            return []
        return [self.figure.words(), *result_lines(self.session, settings, self._)]

    def _lesser_buttons(self) -> Iterator[Button]:
        """Yield the buttons that follow Play again in the bar."""
        _, replay = self._, partial(self.games.replay, self.session)
        if self.session.signable:
            yield from name_buttons(self.ui, self.setup.name)
        if self._rewind:
            yield Button("rewind", _("Where did I go wrong?"), self._rewind, _(REWIND_HELP))
        yield Button("undo", _("Undo"), self._undo, _("Take back the last move."))
        yield Button("replay", _("Replay"), replay, _("Play the same deal again."))
        yield Button("menu", _("Menu"), self.games.leave, _("The main options."))

    def buttons(self) -> list[Button]:
        label, words = self._("Play again"), self._("Shuffle, and deal a new game.")
        again = Button("new", label, self.games.new_game, words)
        lesser = [*self._lesser_buttons()]
        if self.setup.settings.simple:
            lesser = [each for each in lesser if each.id in ("undo", "menu")]
        if self.games.are_free:
            return with_leading_button(again, *lesser)
        # A finger that is on its way to the table's Undo must not meet a button that costs money.
        lesser.sort(key=lambda each: {"undo": -1, "replay": 1}.get(each.id, 0))
        return with_closing_button(again, *lesser)

    def home(self) -> Rect | None:
        """Start a stick on Play again only if games are free.

        A late press that was meant for the last card must not spend a credit.
        """
        button = self.button("new") if self.games.are_free else None
        button = button or self.button("name") or self.button("menu")
        return button.rect if button else None


class LostScreen(EndingScreen):
    """The ending of a game with no move left, which says why and keeps all the cards in sight."""

    name = "lost"

    def __init__(self, ui: Toolkit, games: GameControls, ending: Ending) -> None:
        super().__init__(ui, games, ending)
        self._count = CountUp(self.clock, self.clock.now, self.setup.settings.movement)
        self._placard: tuple[list[str], list[Sprite]] = [], []
        self.sounds.play(sounds.LOST)

    @property
    def due(self) -> float:
        return self._count.due

    def narration(self) -> str:
        return sentences([self._("Game over"), *self._spoken_result()])

    def announcement(self) -> str:
        return self._(self.session.game.why_lost(self.session.play.position))

    def _lines(self) -> list[str]:
        _, grade = self._, self.games.selection.shuffled(self.session.game).grade
        if self.setup.settings.simple:
            return []
        lines = [self.figure.words(self._count.of(self.figure.value))]
        lines += result_lines(self.session, self.setup.settings, _)
        return [*lines, *next_deal(self.session.game, grade, _)]

    def picture(self) -> Iterator[Sprite]:
        """Draw the cards without the table's labels, so that the placard has room beside them."""
        if (lines := self._lines()) != self._placard[0]:
            heading, fewer = self._("Game over"), (lines[:n] for n in range(len(lines), -1, -1))
            placards = (placard(heading, each, self.scene, bare=True) for each in fewer)
            self._placard = lines, next(filter(None, placards), [])
        yield self.scene.cloth
        yield from self.scene.sprites(None)
        yield from self._placard[1]
