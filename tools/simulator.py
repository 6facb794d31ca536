"""The application in this process, with no devices, on a clock that is turned by hand."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path

import pygame

from engine.record import read_record
from hw.events import Named, Typed
from hw.mice import Mice
from hw.speaker import Tune
from kiosk.app import App
from kiosk.config import Config
from kiosk.control import Control
from kiosk.ega.canvas import Canvas
from tools.driver import Gestures, Json, until


class Simulator(Gestures):
    def __init__(self, data: Path, config: Config | None = None) -> None:
        self.data, self.config, self.time = data, config, 1000.0
        self._start()

    def _start(self) -> None:
        self.sounds: list[Tune] = []
        self.app = App(self.data, lambda: self.time, self._hear, self.config)
        self.canvas = Canvas()
        self.mice = Mice(self.app.handle)
        self._control = Control(self.app, self.mice, self.picture)

    def _hear(self, tune: Tune, volume: float) -> None:
        self.sounds.append(tune)

    def restart(self) -> None:
        self.close()
        self._start()

    def close(self) -> None:
        self.app.shut_down()

    def ask(self, request: Json) -> Json:
        reply = self._control.answer(json.dumps(request).encode())
        self.draw()
        return reply

    def draw(self) -> list[pygame.Rect]:
        """The rectangles that were drawn."""
        self.app.tick()
        return self.canvas.show(self.app.sprites())

    def picture(self) -> pygame.Surface:
        self.draw()
        return self.canvas.surface

    def start(self, game: str, deal: int = 1, moves: Sequence[str] = (), **record: object) -> None:
        """Puts this record on the table."""
        record = {"game": game, "moves": moves, **record}
        record |= {} if "piles" in record else {"deal": deal}
        self.app.dealer.start(read_record(json.dumps(record)))

    def key(self, name: str) -> None:
        self.app.handle(Named(name))

    def type(self, text: str) -> None:
        for character in text:
            self.app.handle(Typed(character))

    def pass_time(self, seconds: float) -> list[pygame.Rect]:
        self.time += seconds
        return self.draw()

    def wait(self, condition: Callable[[Json], object]) -> Json:
        for _ in range(2000):
            if condition(state := self.state):
                return state
            self.time += 0.05
        raise AssertionError(f"it never came true: {state}")

    def settle(self) -> Json:
        return self.wait(lambda state: not state["busy"])

    def think(self) -> Json:
        """Waits in real time for the solver, and then for the cards."""

        def done() -> bool:
            self.app.tick()
            coach = getattr(self.app.screens[0], "coach", None)
            return self.app.screen.name != "searching" and not (coach and coach.adviser.thinking)

        until(done)
        return self.settle()
