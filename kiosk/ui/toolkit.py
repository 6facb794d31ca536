"""The services that every screen uses, whatever part of the cabinet it shows."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from kiosk.i18n.translator import Translator
from kiosk.ui.mouse import Mouse
from kiosk.ui.navigator import Navigator
from kiosk.ui.sounds import Sounds

FRAME = 1 / 60  # seconds from one picture of an animation to the next


class FrameClock:
    """The time of the current frame.

    `now` changes only on `tick`, so that all parts of a picture agree on the time.
    """

    def __init__(self, seconds: Callable[[], float]) -> None:
        self._seconds = seconds
        self.now = self.started = self.last_input = seconds()

    def tick(self) -> None:
        self.now = self._seconds()

    def note_input(self) -> None:
        self.last_input = self._seconds()


class Notice:
    """A message that stays in the help line until the next press."""

    def __init__(self) -> None:
        self.words, self.warns = "", False

    def show(self, words: str) -> None:
        self.words, self.warns = words, False

    def warn(self, words: str) -> None:
        """Show the message as a warning, for a refusal or bad news."""
        self.words, self.warns = words, True


class Toolkit(Struct, frozen=True):
    """The UI services that each screen is given, beside the parts of the model that it uses."""

    navigator: Navigator[Any]
    mouse: Mouse
    clock: FrameClock
    translator: Translator
    sounds: Sounds
    notice: Notice
