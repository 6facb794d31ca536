"""The application and a full-HD screen in memory, with a stopwatch on each event."""

import time
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from random import Random

from engine.moves import Move
from engine.play import Play
from hw.displays.framebuffer import Framebuffer
from hw.displays.monitor import Monitor
from hw.events import LEFT, Pointer
from hw.settings import DisplaySettings
from hw.sound.speech import Utterance
from hw.sound.tunes import Tune
from kiosk.app.application import Application
from kiosk.model.cabinet import Cabinet
from kiosk.model.machine.clock import Clock
from kiosk.model.play.ways import HandedIn
from kiosk.settings.mistakes import OperatorFile
from kiosk.ui.ega.canvas import Canvas, Point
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


class Testbed:
    """An application that is played by mouse gestures, on a simulated clock.

    The gesture methods give the milliseconds of CPU time that each of their events took.
    """

    def __init__(self, folder: Path, data: str) -> None:
        self.now = 0.0
        self.cabinet = Cabinet(
            folder / data, OperatorFile(), Clock(lambda: self.now, datetime.now), Random(1)
        )
        self.app = Application(self.cabinet, Silence(), Monitor())
        self.canvas = Canvas()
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

    def point(self, at: Point, held: bool) -> float:
        """Send a pointer event, and return the milliseconds of CPU from the event to the pixels."""
        self.now += FRAME
        start = time.thread_time()
        self.app.handle(Pointer(*at, frozenset([LEFT] * held)))
        self.draw()
        return 1000 * (time.thread_time() - start)

    def middle(self, target: str) -> Point:
        """Return the centre of the target with this id."""
        targets = self.app.navigator.top.targets()
        return next(each.rect.center for each in targets if each.id == target)

    def click(self, target: str) -> Iterator[float]:
        """Click a target, yielding the cost of the move, the press and the release."""
        at = self.middle(target)
        yield from (self.point(at, held) for held in (False, True, False))

    def drag(self, source: str, target: str) -> Iterator[float]:
        """Drag from one target to another, yielding the cost of each event."""
        (x, y), (to_x, to_y) = self.middle(source), self.middle(target)
        yield from (self.point((x, y), held) for held in (False, True))
        for step in range(1, 9):
            yield self.point((x + (to_x - x) * step // 8, y + (to_y - y) * step // 8), True)
        yield self.point((to_x, to_y), False)

    def make(self, move: Move) -> Iterator[float]:
        """Make a move by clicking or dragging, yielding the cost of each event."""
        if move.verb == "carry":
            yield from self.drag(move.source + f":{move.size}" * (move.size > 1), move.target)
        elif move.verb == "turn":
            has_waste = any(each.id == "waste" for each in self.app.navigator.top.targets())
            yield from self.drag("stock", "waste") if has_waste else self.click("stock")
        else:
            for target in move.piles or ["redeal"]:
                yield from self.click(target)

    def close(self) -> None:
        self.app.close()
        self.display.close()
