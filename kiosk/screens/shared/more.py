"""The buttons that a public cabinet keeps out of a stranger's way."""

from functools import partial

from msgspec.structs import replace

from kiosk.ui.buttons import Action, Button
from kiosk.ui.dialog import Dialog
from kiosk.ui.geometry import grid, rows_for
from kiosk.ui.measures import BUTTON_HEIGHT, GAP
from kiosk.ui.toolkit import Toolkit


class MoreDialog(Dialog):
    """A dialog with more buttons, each of which closes it and then acts on the screen beneath."""

    name = "more"
    grows = False
    _COLUMNS = 3

    def __init__(self, ui: Toolkit, buttons: list[Button]) -> None:
        super().__init__(ui)
        self.topic = ui.navigator.top.topic
        self._offered = [
            replace(
                each,
                action=each.action and partial(self._run, each.action),
                icon="",
                quiet=False,
                leading=False,
            )
            for each in buttons
        ]
        rows = rows_for(len(buttons), self._COLUMNS) + 1
        self.size = 440, rows * (BUTTON_HEIGHT + GAP) + 46

    def _run(self, action: Action) -> None:
        self.navigator.close()
        action()

    def heading(self) -> str:
        return self._("More")

    def choices(self) -> list[Button]:
        words = self._("Close this page.")
        return [Button("back", self._("Back"), self.navigator.close, words, leading=True)]

    def buttons(self) -> list[Button]:
        room, columns = self.room, self._COLUMNS
        first = room.move_to(size=((room.width + GAP) // columns - GAP, BUTTON_HEIGHT)).move(0, GAP)
        places = grid(first, len(self._offered), columns, (GAP, GAP))
        return [*super().buttons(), *map(Button.at, self._offered, places)]
