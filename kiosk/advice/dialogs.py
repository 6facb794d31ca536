"""The warning that comes before any advice, and the wait for a winnable deal."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from engine.game import Game
from engine.play import Play
from kiosk.advice import deals
from kiosk.advice.adviser import Adviser
from kiosk.advice.question import POLL
from kiosk.language import _
from kiosk.screens.base import Action, Button
from kiosk.screens.dialog import Dialog
from kiosk.screens.questions import Sure

if TYPE_CHECKING:
    from kiosk.app import App


class Barred(Sure):
    name = "assist"
    topic = "hints"

    def __init__(self, app: "App", words: str, action: Action) -> None:
        super().__init__(app, _("No high score"), words, action)

    def key(self, name: str) -> None:
        super().key("accept" if name == "hint" else name)


class Searching(Dialog):
    name = "searching"
    topic = "hints"

    def __init__(self, app: "App", game: Game, found: Callable[[Play], object]) -> None:
        super().__init__(app)
        self._game, self._found = game, found
        self._try_another()

    def _try_another(self) -> None:
        self._play = Play(self._game, deals.candidate(self._game, self.app.settings.deals))
        self._adviser = Adviser(self._play)

    def heading(self) -> str:
        return _("One moment")

    def words(self) -> list[str]:
        return [_("Looking for a deal that can be won...")]

    def choices(self) -> list[Button]:
        return [Button("cancel", _("Cancel"), self.app.close)]

    @property
    def due(self) -> float:
        return self.app.now + POLL

    def tick(self) -> None:
        verdict = self._adviser.verdict(0) if self is self.app.screen else None
        if verdict == "winnable":
            self.app.close()
            self._found(self._play)
        elif verdict:
            self._try_another()

    def covered(self) -> None:
        self._adviser.cancel()
