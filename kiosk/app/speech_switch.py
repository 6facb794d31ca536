"""The ways in which a player who cannot see switches speech on: a key, or a long press."""

from math import inf

from msgspec.structs import replace

from hw.events import Event, Named, Pointer
from kiosk.model.visit.setup import PlayerSetup
from kiosk.ui import sounds
from kiosk.ui.toolkit import Toolkit

_HOLD = 1.5  # seconds
_BEGINS_ON = "title", "attract"
_ENDS_ON = "title", "menu"  # a longer hold has opened another screen, and keeps its own meaning


class SpeechSwitch:
    """The watcher of a press on the title. A tone says that letting go will start speech."""

    def __init__(self, ui: Toolkit, setup: PlayerSetup) -> None:
        self._ui, self._setup = ui, setup
        self.due, self._is_armed = inf, False  # `due` is the time of the tone

    def hear(self, event: Event) -> None:
        """Look at an event before the screens get it."""
        top, held = self._ui.navigator.top.name, self._ui.mouse.pointer.buttons
        if event == Named("speech"):
            self._setup.change(speech=not self._setup.settings.speech)
        elif isinstance(event, Pointer) and not event.buttons:
            if self._is_armed and top in _ENDS_ON and not event.cancel:
                self._setup.change(speech=True)
            self.due, self._is_armed = inf, False
        elif isinstance(event, Pointer) and not held and top in _BEGINS_ON:
            self.due = inf if self._setup.settings.steady else self._ui.clock.now + _HOLD

    def tick(self) -> None:
        if self._ui.clock.now >= self.due:
            self.due, self._is_armed = inf, True
            self._ui.sounds.play(sounds.GO, replace(self._setup.settings, sound=True))
