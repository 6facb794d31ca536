"""What Quit offers on an image, where there is no desktop to quit to."""

from hw import computer
from kiosk.ui.buttons import Button
from kiosk.ui.dialog import Dialog


class ShutDownDialog(Dialog):
    """A dialog that asks whether to switch the cabinet off."""

    name = "shutdown"

    def heading(self) -> str:
        return self._("Shut down")

    def words(self) -> list[str]:
        return [self._("Your game is kept. Switch the power off and on to play again.")]

    def choices(self) -> list[Button]:
        return [
            Button("cancel", self._("Cancel"), self.navigator.close),
            Button("accept", self._("Shut down"), self._shut_down, leading=True),
        ]

    def _shut_down(self) -> None:
        if cause := computer.power("poweroff"):
            self.notice.warn(self._("The system refused: {}").format(cause))
