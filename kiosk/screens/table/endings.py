"""The dialogs that say that a game is won or lost."""

from collections.abc import Iterator
from functools import partial
from math import inf

from pygame import Rect

from kiosk.model.session import Session
from kiosk.model.setup import PlayerSetup
from kiosk.screens.common import name_button
from kiosk.screens.game_controls import GameControls
from kiosk.screens.table import celebration
from kiosk.screens.table.advice import REWIND_HELP
from kiosk.screens.table.layouts import title_of
from kiosk.screens.wording import move_count
from kiosk.ui import sounds
from kiosk.ui.buttons import Action, Button, in_a_row
from kiosk.ui.cards import PlacedCard
from kiosk.ui.dialog import Dialog
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.formats import duration
from kiosk.ui.geometry import below, trimmed
from kiosk.ui.measures import BUTTON_HEIGHT
from kiosk.ui.mouse import Press
from kiosk.ui.toolkit import FRAME, Toolkit

_EXTRA_ROW = BUTTON_HEIGHT + 2


class EndingDialog(Dialog):
    """A finished game's figures and high score, and the ways on from it."""

    topic = "table"
    size = 420, 150

    def __init__(
        self,
        ui: Toolkit,
        session: Session,
        setup: PlayerSetup,
        games: GameControls,
        undo: Action | None,
    ) -> None:
        """`undo` is None where no move can be taken back."""
        super().__init__(ui)
        self.session, self.setup, self._games, self._undo = session, setup, games, undo

    def figures(self) -> list[str]:
        _, session = self._, self.session
        figures = [move_count(len(session.play.moves), _)]
        if self.setup.settings.time_counter:
            figures.append(_("Time {}").format(duration(session.seconds)))
        if session.game.scored:
            figures.append(_("Score {}").format(session.play.position.score))
        lines = [" • ".join(figures)]
        if (place := session.place) and (row := session.progress.score):
            lines.append(_("A high score: place {}!").format(place))
            if row.name:
                lines.append(_("Signed: {}").format(row.name))
            elif session.signable:
                lines.append(_("Choose Name to sign it."))
        return lines

    def after_closing(self, action: Action | None) -> Action | None:
        def both() -> None:
            self.navigator.close()
            assert action
            action()

        return action and both

    def choices(self) -> list[Button]:
        _, games, undo = self._, self._games, self.after_closing(self._undo)
        replay = partial(games.replay, self.session)
        return [
            *([name_button(self.ui, self.setup.settings.name)] if self.session.signable else ()),
            Button("new", _("New game"), games.new_game, _("Shuffle, and deal a new game.")),
            Button("replay", _("Replay"), replay, _("Play the same deal again.")),
            Button("undo", _("Undo move"), undo, _("Take back the last move.")),
            Button("menu", _("Menu"), games.leave, _("The main options.")),
        ]

    def home(self) -> Rect | None:
        """Never New game, which a press meant for the last card would pay for."""
        button = self.button("name") or self.button("menu")
        return button.rect if button else None

    def back(self) -> None:
        """There is nothing to go back to."""


class LostDialog(EndingDialog):
    """For a game with no move left. Where hints are allowed, it offers the way back."""

    name = emblem = "lost"
    size = 420, 166

    def __init__(
        self,
        ui: Toolkit,
        session: Session,
        setup: PlayerSetup,
        games: GameControls,
        undo: Action | None,
        rewind: Action | None,
    ) -> None:
        super().__init__(ui, session, setup, games, undo)
        self._rewind = self.after_closing(rewind)
        self.sounds.play(sounds.LOST)

    def heading(self) -> str:
        return self._("No more moves")

    def words(self) -> list[str]:
        return [self._("This game is lost."), *self.figures()]

    @property
    def room(self) -> Rect:
        return trimmed(super().room, bottom=_EXTRA_ROW if self._rewind else 0)

    def buttons(self) -> list[Button]:
        if not self._rewind:
            return super().buttons()
        rewind = Button(
            "rewind", self._("Where did I go wrong?"), self._rewind, self._(REWIND_HELP)
        )
        return in_a_row([rewind], below(self.room, BUTTON_HEIGHT), fill=False) + super().buttons()


class WonDialog(EndingDialog):
    """For a win. The celebration runs behind it, until any press."""

    name = "won"
    emblem = "trophy"

    def __init__(
        self,
        ui: Toolkit,
        session: Session,
        setup: PlayerSetup,
        games: GameControls,
        undo: Action | None,
        cards: list[PlacedCard],
    ) -> None:
        super().__init__(ui, session, setup, games, undo)
        self._cards = cards
        self._began = self.clock.now if setup.settings.movement else -inf
        self.sounds.play(sounds.WON)

    def heading(self) -> str:
        return self._("You won!")

    def words(self) -> list[str]:
        _, session = self._, self.session
        words = [_("{} is solved. Well played!").format(title_of(session.game.name, _))]
        words += self.figures()
        if session.progress.assisted and not session.place:
            words.append(_("Hints and Cheat bar a high score."))
        return words

    @property
    def busy(self) -> bool:
        return self.clock.now < self._began + celebration.SECONDS

    @property
    def due(self) -> float:
        return self.clock.now + FRAME if self.busy else inf

    def press(self, press: Press) -> None:
        self._began = -inf

    def key(self, name: str) -> None:
        self._began = -inf
        super().key(name)

    def picture(self) -> Iterator[Sprite]:
        if self.busy:
            time = self.clock.now - self._began
            yield from celebration.frame(time, self._cards, self.setup.settings)
        yield from super().picture()
