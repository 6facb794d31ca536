"""The application and a full-HD screen in memory, with a stopwatch on each event."""

import time
from datetime import datetime
from pathlib import Path
from random import Random

import msgspec

from engine.play import Play
from hw.displays.framebuffer import Framebuffer
from hw.displays.monitor import Monitor
from hw.events import Pointer
from hw.settings import DisplaySettings
from hw.sound.speech import Utterance
from hw.sound.tunes import Tune
from kiosk.app.application import Application
from kiosk.model.cabinet import Cabinet
from kiosk.model.machine.clock import Clock
from kiosk.model.play.ways import HandedIn
from kiosk.rig.gestures import Gestures, Json, Place
from kiosk.settings.mistakes import OperatorFile
from kiosk.ui.ega.canvas import Canvas
from kiosk.ui.toolkit import FRAME

SIZE = 1920, 1080


class Silence:
    """A loudspeaker that plays nothing."""

    card_name = ""

    def play(self, tune: Tune, volume: float) -> None:
        pass

    def say(self, utterance: Utterance, volume: float) -> None:
        pass

    def accompany(self, tune: Tune | None, volume: float) -> None:
        pass


class Testbed(Gestures):
    """An application that is played by mouse gestures, on a simulated clock.

    `times` has the milliseconds of CPU time that each event took, from the event to the pixels.
    """

    drag_steps = 8

    def __init__(self, folder: Path, data: str) -> None:
        self.now, self.times = 0.0, list[float]()
        self.cabinet = Cabinet(
            folder / data, OperatorFile(), Clock(lambda: self.now, datetime.now), Random(1)
        )
        self.app = Application(self.cabinet, Silence(), Monitor())
        self.canvas = Canvas()
        self._answer = self.app.control(lambda: self.canvas.surface)
        (memory := folder / "screen").write_bytes(bytes(4 * SIZE[0] * SIZE[1]))
        settings = DisplaySettings(device=str(memory), layout=(*SIZE, 32, 4 * SIZE[0]))
        self.display = Framebuffer(settings, print)

    def start(self, play: Play) -> None:
        self.cabinet.dealer.start(HandedIn(play), confirmed=True)

    def draw(self) -> None:
        self.app.tick()
        self.display.show(self.canvas.surface, self.canvas.show(self.app.sprites()))

    def settle(self) -> None:
        """Advance the clock and draw until the cards stop moving."""
        self.draw()
        while self.app.busy:
            self.now += 3 * FRAME
            self.draw()

    def ask(self, request: Json) -> Json:
        return self._answer(msgspec.json.encode(request))

    def point(self, at: Place, *buttons: str) -> Json:
        """Send a pointer event as a device would, and note what it cost."""
        event = Pointer(*self.middle(at), frozenset(buttons))
        self.now += FRAME
        start = time.thread_time()
        self.app.handle(event)
        self.draw()
        self.times.append(1000 * (time.thread_time() - start))
        return {}

    def close(self) -> None:
        self.app.close()
        self.display.close()
