"""What is asked before a game is given up, or anything else is done that cannot be undone."""

from typing import TYPE_CHECKING

from hw.events import LEFT
from kiosk.language import _
from kiosk.screens.base import Action, Button, Press
from kiosk.screens.dialog import Dialog

if TYPE_CHECKING:
    from kiosk.app import App


class Leave(Dialog):
    name = "leave"
    topic = "table"

    def heading(self) -> str:
        return _("Leave this game?")

    def words(self) -> list[str]:
        return [_("The right button leaves. The left one plays on.")]

    def choices(self) -> list[Button]:
        return [
            Button("cancel", _("Play on"), self.app.close, _("Back to the cards.")),
            Button("leave", _("Leave"), self.app.dealer.leave, _("The game counts as played.")),
        ]

    def click(self, press: Press) -> None:
        self.push("cancel" if press.button == LEFT else "leave")


class Confirm(Dialog):
    name = "confirm"
    topic = "table"

    def __init__(self, app: "App", action: Action) -> None:
        super().__init__(app)
        self._action = action

    def heading(self) -> str:
        return _("Give up this game?")

    def words(self) -> list[str]:
        if price := self.app.till.price:
            return [
                _("The game on the table will be gone."),
                _("Credits for a new one: {}").format(price),
            ]
        return [_("You are in the middle of a game. It will count as played, and not won.")]

    def key(self, name: str) -> None:
        """Start has asked the question, so a second press of it must not be the answer."""

    def choices(self) -> list[Button]:
        return [
            Button("cancel", _("Keep it"), self.app.close, _("Nothing changes.")),
            Button("accept", _("Give up"), self._action, _("Clear the table and deal.")),
        ]


class Sure(Dialog):
    """Says what an action will cost, and does it on Accept."""

    name = "sure"
    topic = "service"

    def __init__(self, app: "App", heading: str, words: str, action: Action) -> None:
        super().__init__(app)
        self._heading, self._words, self._action = heading, words, action

    def heading(self) -> str:
        return self._heading

    def words(self) -> list[str]:
        return [self._words]

    def choices(self) -> list[Button]:
        return [
            Button("cancel", _("Cancel"), self.app.close),
            Button("accept", _("Accept"), self._accept),
        ]

    def _accept(self) -> None:
        self.app.close()
        self._action()
