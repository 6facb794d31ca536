"""The application in the test's own process, worked through the control protocol."""

import json
import subprocess
from pathlib import Path

from engine.record import read_record
from hw.events import Named, Typed
from hw.mice import Mice
from kiosk.app import App
from kiosk.config import load
from kiosk.control import Control
from kiosk.ega.canvas import Canvas
from tools.driver import COMMAND, Gestures, Process, until

__all__ = ["COMMAND", "Gestures", "Process", "until"]

SHARED = Path(__file__).parents[2] / "shared" / "data"
WINS = [json.loads(line) for line in (Path(__file__).parent / "data/wins.jsonl").open()]


def win_of(game):
    return next(record for record in WINS if record["game"] == game)


def variant_name(record):
    return "-".join([record["game"], *(f"{k}={v}" for k, v in record["options"].items())])


def flags_for(record):
    options = [f"--option={key}={json.dumps(value)}" for key, value in record["options"].items()]
    return ["--game", record["game"], "--deal", str(record["deal"]), *options]


def run(*arguments, text="", **options):
    """A command with no screen."""
    command = [COMMAND, *map(str, arguments)]
    data = text if isinstance(text, bytes) else text.encode()
    done = subprocess.run(command, input=data, capture_output=True, timeout=120, **options)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr
    return done


class Cabinet(Gestures):
    def __init__(self, data):
        self.data, self.time, self.config = data, 1000.0, None
        self._start()

    def _start(self):
        self.sounds = []
        self.app = App(self.data, lambda: self.time, self._hear, self.config)
        self.canvas = Canvas()
        self.mice = Mice(self.app.handle)
        self._control = Control(self.app, self.mice, self.picture)

    def _hear(self, tune, volume):
        self.sounds.append(tune)

    def configure(self, toml):
        """Starts again with this operator's file."""
        path = self.data.with_name("cabinet.toml")
        path.write_text(toml)
        self.config, problems = load(path)
        assert not problems
        self.restart()

    def export(self):
        until(lambda: self.app.store.settled)
        return json.loads(run("export", "--data", self.data).stdout)

    def think(self):
        """Waits in real time for the solver, and then for the cards."""

        def done():
            self.app.tick()
            coach = getattr(self.app.screens[0], "coach", None)
            return self.app.screen.name != "searching" and not (coach and coach.adviser.thinking)

        until(done)
        return self.settle()

    def restart(self):
        self.close()
        self._start()

    def close(self):
        self.app.shut_down()

    def ask(self, request):
        reply = self._control.answer(json.dumps(request).encode())
        self.draw()
        return reply

    def draw(self):
        """The rectangles that were drawn."""
        self.app.tick()
        return self.canvas.show(self.app.sprites())

    def picture(self):
        self.draw()
        return self.canvas.surface

    def pixels(self):
        return self.picture().get_buffer().raw

    def start(self, game, deal=1, moves=(), options=None, **record):
        start = record or {"deal": deal}
        text = json.dumps({"game": game, "options": options or {}, "moves": moves, **start})
        self.app.dealer.start(read_record(text))

    def begin(self, record):
        """The deal of a record, with none of its moves."""
        self.start(record["game"], record["deal"], options=record["options"])

    def key(self, name):
        self.app.handle(Named(name))

    def type(self, text):
        for character in text:
            self.app.handle(Typed(character))

    def pass_time(self, seconds):
        self.time += seconds
        return self.draw()

    def wait(self, condition):
        for _ in range(2000):
            if condition(state := self.state):
                return state
            self.time += 0.05
        raise AssertionError(f"it never came true: {state}")

    def settle(self):
        return self.wait(lambda state: not state["busy"])

    @property
    def piles(self):
        return self.app.session.play.position.piles
