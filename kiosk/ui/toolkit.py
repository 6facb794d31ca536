"""The services that every screen uses, whatever part of the cabinet it shows."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from kiosk.i18n.translator import Translator
from kiosk.settings.player import PlayerSettings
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
        self.inputs = 0  # how many input events there have been

    def tick(self) -> None:
        self.now = self._seconds()

    def note_arrival(self) -> None:
        """Note that an input event has come, so that background work stands back for it."""
        self.last_input = self._seconds()

    def note_input(self) -> None:
        self.inputs += 1


class Notice:
    """A message that stays in the help line until the next press."""

    def __init__(self) -> None:
        self.words, self.warns = "", False
        self.count = 0  # of messages so far, by which a repeated one can be told from the last

    def show(self, words: str) -> None:
        self.words, self.warns = words, False
        self.count += 1

    def warn(self, words: str) -> None:
        """Show the message as a warning, for a refusal or bad news."""
        self.show(words)
        self.warns = True


class Toolkit(Struct, frozen=True):
    """The UI services that each screen is given, beside the parts of the model that it uses."""

    navigator: Navigator[Any]
    mouse: Mouse
    clock: FrameClock
    translator: Translator
    sounds: Sounds
    notice: Notice
    settings: Callable[[], PlayerSettings]  # the Setup in force
    scans: Callable[[], bool]  # whether the pointer steps for one or two switches
    shown_name: Callable[[str], str]  # a name as the operator lets score tables show it
