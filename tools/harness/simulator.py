"""The application in this process, with no devices, on a clock that is turned by hand."""

import json
from collections.abc import Callable, Sequence
from datetime import datetime
from pathlib import Path
from random import Random

import pygame

from engine.record import read_record
from hw.computer import TimeSource
from hw.displays.monitor import Monitor
from hw.events import Named, Typed
from hw.inputs.profile import Profile
from hw.sound.speech import Utterance
from hw.sound.tunes import Tune
from kiosk.app.application import Application
from kiosk.model.cabinet import Cabinet
from kiosk.model.machine.clock import Clock
from kiosk.model.play.session import Session
from kiosk.model.play.ways import HandedIn
from kiosk.rig.gestures import Gestures, Json, until
from kiosk.screens.table.screen import TableScreen
from kiosk.settings.mistakes import OperatorFile
from kiosk.ui.ega.canvas import Canvas
from kiosk.ui.screen import Screen


class Simulator(Gestures):
    """Played by the control socket's gestures. Its date stands still, and its chance is seeded."""

    DATE = datetime(2027, 3, 1, 12)

    def __init__(self, data: Path, file: OperatorFile | None = None) -> None:
        self.data, self.file, self.time = data, file or OperatorFile(), 1000.0
        self.date, self.chance = self.DATE, Random(1)
        self.time_source = TimeSource.SYSTEM
        self.helper: Path | None = None
        self.monitor, self.card_name = Monitor(), ""
        self._start()

    def _start(self) -> None:
        self.sounds: list[Tune] = []
        self.speech: list[str] = []
        self.music: list[Tune | None] = []
        clock = Clock(lambda: self.time, lambda: self.date, lambda: self.time_source)
        self.model = Cabinet(self.data, self.file, clock, self.chance, self.helper)
        self.app = Application(self.model, self, self.monitor)
        self.canvas, self.mice = Canvas(), self.app.mice
        self._answer = self.app.control(self.picture)
        self._plug_in()

    def _plug_in(self) -> None:
        """Attaches the coin switch that `key("coin")` stands for."""
        self.app.hub.attach(Profile("Coin switch", "panel", "usb", "coin", {"coin": "coin"}))

    def play(self, tune: Tune, volume: float) -> None:
        """As the application's loudspeaker, it only lists the tunes."""
        self.sounds.append(tune)

    def say(self, utterance: Utterance, volume: float) -> None:
        self.speech.append(utterance.words)

    def accompany(self, tune: Tune | None, volume: float) -> None:
        self.music.append(tune)

    @property
    def top(self) -> Screen:
        return self.app.navigator.top

    @property
    def session(self) -> Session | None:
        return self.model.open_games.current

    def restart(self) -> None:
        self.close()
        self._start()

    def close(self) -> None:
        self.app.close()

    def ask(self, request: Json) -> Json:
        reply = self._answer(json.dumps(request).encode())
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
        self.model.dealer.start(HandedIn(read_record(json.dumps(record))), confirmed=True)

    def key(self, name: str) -> None:
        self.app.handle(Named(name))

    def type(self, text: str) -> None:
        for character in text:
            self.app.handle(Typed(character))

    def pass_time(self, seconds: float) -> list[pygame.Rect]:
        self.time += seconds
        return self.draw()

    def wait(self, condition: Callable[[Json], object], seconds: float = 100) -> Json:
        for _ in range(round(seconds / 0.05)):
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
            table = self.app.navigator.stack[0]
            thinking = isinstance(table, TableScreen) and table.coach.thinking
            return self.top.name != "searching" and not thinking

        until(done)
        return self.settle()
