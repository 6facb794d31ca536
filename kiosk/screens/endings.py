"""A game that is won or lost says so."""

from collections.abc import Iterator
from math import inf
from typing import TYPE_CHECKING

from pygame import Rect

from kiosk import sounds
from kiosk.ega.canvas import Sprite
from kiosk.language import _
from kiosk.screens import celebration
from kiosk.screens.base import BUTTON_HEIGHT, FRAME, Button, Press, in_a_row
from kiosk.screens.dialog import Dialog
from kiosk.screens.typing import name_button
from kiosk.wording import duration

if TYPE_CHECKING:
    from kiosk.app import App
    from kiosk.table.screen import Table

_ROW = BUTTON_HEIGHT + 2


class _Ending(Dialog):
    topic = "table"
    size = 420, 150

    def __init__(self, app: "App", table: "Table") -> None:
        super().__init__(app)
        self.table = table

    def figures(self) -> str:
        session = self.table.session
        figures = [_("Moves {}").format(len(session.play.moves))]
        if self.app.settings.time_counter:
            figures.append(_("Time {}").format(duration(session.seconds)))
        if session.game.scored:
            figures.append(_("Score {}").format(session.play.position.score))
        return "\n".join([" • ".join(figures), *self._high_score()])

    def _high_score(self) -> list[str]:
        place, row = self.table.session.place, self.table.session.score
        if not place or not row:
            return []
        signed = _("Signed: {}").format(row.name) if row.name else _("Choose Name to sign it.")
        return [_("A high score: place {}!").format(place), signed]

    def choices(self) -> list[Button]:
        undo = self._undo if self.table.play.moves and self.app.config.cabinet.undo else None
        return [
            *(name_button(self.app) if self.table.session.place else ()),
            Button("new", _("New game"), self.app.dealer.deal, _("Shuffle, and deal a new game.")),
            Button("replay", _("Replay"), self.app.dealer.replay, _("Play the same deal again.")),
            Button("undo", _("Undo move"), undo, _("Take back the last move.")),
            Button("menu", _("Menu"), self.app.dealer.leave, _("The main options.")),
        ]

    def home(self) -> Rect | None:
        """Never New game, which a press meant for the last card would pay for."""
        button = self.button("name") or self.button("menu")
        return button and button.rect

    def _undo(self) -> None:
        self.app.close()
        self.table.undo()

    def back(self) -> None:
        """There is nothing to go back to."""


class Lost(_Ending):
    name = emblem = "lost"
    size = 420, 166

    def __init__(self, app: "App", table: "Table") -> None:
        super().__init__(app, table)
        app.sound(sounds.LOST)

    @property
    def room(self) -> Rect:
        return super().room.move_to(height=super().room.height - self._way_back * _ROW)

    @property
    def _way_back(self) -> bool:
        return self.app.config.cabinet.hints

    def buttons(self) -> list[Button]:
        if not self._way_back:
            return super().buttons()
        words = _("Go back to the last position that is known to be winnable.")
        rewind = Button("rewind", _("Where did I go wrong?"), self._rewind, words)
        row = self.room.move_to(top=self.room.bottom, height=BUTTON_HEIGHT)
        return in_a_row([rewind], row, fill=False) + super().buttons()

    def _rewind(self) -> None:
        self.app.close()
        self.table.coach.rewind()

    def heading(self) -> str:
        return _("No more moves")

    def words(self) -> list[str]:
        return [_("This game is lost."), self.figures()]


class Won(_Ending):
    name = "won"
    emblem = "trophy"

    def __init__(self, app: "App", table: "Table") -> None:
        super().__init__(app, table)
        self._began = app.now if app.settings.movement else -inf
        app.sound(sounds.WON)

    def heading(self) -> str:
        return _("You won!")

    def words(self) -> list[str]:
        words = [_("{} is solved. Well played!").format(_(self.table.layout.title)), self.figures()]
        if self.table.session.progress.assisted and not self.table.session.place:
            words.append(_("Hints and Cheat bar a high score."))
        return words

    @property
    def busy(self) -> bool:
        return self.app.now < self._began + celebration.SECONDS

    @property
    def due(self) -> float:
        return self.app.now + FRAME if self.busy else inf

    def press(self, press: Press) -> None:
        self._began = -inf

    def key(self, name: str) -> None:
        self._began = -inf
        super().key(name)

    def picture(self) -> Iterator[Sprite]:
        if self.busy:
            cards = self.table.scene.cards
            yield from celebration.frame(self.app.now - self._began, cards, self.app.settings)
        yield from super().picture()
