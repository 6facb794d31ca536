"""Two ways to work a cabinet through the control protocol, and the gestures that both share."""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from engine.record import read_record
from hw.events import Named, Typed
from hw.mice import Mice
from kiosk.app import App
from kiosk.control import Control
from kiosk.ega.canvas import Canvas

COMMAND = str(Path(sys.executable).with_name("cabinet"))
SHARED = Path(__file__).parents[2] / "shared" / "data"
WINS = [json.loads(line) for line in (Path(__file__).parent / "data/wins.jsonl").open()]
FACE_UP_STOCK = "kingnace", "calculation"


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


def until(condition, seconds=60):
    """Asks again, as fast as the other process answers, until the condition holds."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never came true"
        os.sched_yield()
    return result


class Gestures:
    """Needs only `ask`."""

    @property
    def state(self):
        return self.ask({"ask": "state"})

    @property
    def screen(self):
        return self.state["screen"]

    @property
    def moves(self):
        return self.state["record"]["moves"]

    @property
    def targets(self):
        return {target["id"]: target["rect"] for target in self.state["targets"]}

    def middle(self, target):
        if not isinstance(target, str):
            return target
        x, y, width, height = self.targets[target]
        return x + width // 2, y + height // 2

    def point(self, at, *buttons):
        return self.ask({"pointer": self.middle(at), "buttons": buttons})

    def click(self, *targets, button="left"):
        for target in targets:
            at = self.middle(target)
            self.point(at, button)
            self.point(at)

    def drag(self, source, target, button="left"):
        start, end = self.middle(source), self.middle(target)
        self.point(start, button)
        self.point(end, button)
        self.point(end)

    def gesture(self, move):
        match move.split():
            case ["turn"] if self.state["record"]["game"] in FACE_UP_STOCK:
                self.drag("stock", "waste")
            case ["turn"]:
                self.click("stock")
            case ["redeal"]:
                self.click("redeal")
            case ["take", *piles]:
                self.click(*piles)
            case [source, target]:
                self.drag(source, target)
            case [source, target, size]:
                self.drag(f"{source}:{size}", target)

    def win(self, record):
        """Plays on by a winning record, until the game is won or finishes itself."""
        for number in range(len(self.moves), len(record["moves"])):
            self.gesture(record["moves"][number])
            state = self.wait(lambda state, number=number: len(state["record"]["moves"]) > number)
            assert state["record"]["moves"][: number + 1] == record["moves"][: number + 1]
            if len(state["record"]["moves"]) > number + 1:
                break
        self.wait(lambda state: state["screen"] == "won")


class Cabinet(Gestures):
    def __init__(self, data):
        self.data, self.time = data, 1000.0
        self._start()

    def _start(self):
        self.sounds = []
        self.app = App(self.data, lambda: self.time, lambda tune, volume: self.sounds.append(tune))
        self.canvas = Canvas()
        self.mice = Mice(self.app.handle)
        self._control = Control(self.app, self.mice, self.picture)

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
        self.app.start(read_record(text))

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


class Process(Gestures):
    def __init__(self, data, *flags, env=None, command=(COMMAND,), **options):
        self._folder = tempfile.TemporaryDirectory()  # a socket's path must be short
        self.path = Path(self._folder.name) / "control"
        self._log = Path(self._folder.name) / "log"
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [*command, "--data", data, "--control", self.path, *flags],
                env=os.environ | (env or {}),
                stderr=log,
                **options,
            )
        self._stream = until(self._connect)

    def _connect(self):
        assert self.process.poll() is None, self.stderr
        with socket.socket(socket.AF_UNIX) as client:
            client.settimeout(60)
            return client.connect_ex(str(self.path)) == 0 and client.makefile("rwb")

    @property
    def stderr(self):
        return self._log.read_text()

    def ask(self, request):
        self._stream.write(json.dumps(request).encode() + b"\n")
        self._stream.flush()
        reply = self._stream.readline()
        assert reply, self.stderr
        return json.loads(reply)

    def wait(self, condition):
        return until(lambda: condition(state := self.state) and state)

    def kill(self):
        self.process.kill()
        self.process.wait()
        if self._log.exists():
            stderr = self.stderr
            self._stream.close()
            self._folder.cleanup()
            assert "Traceback" not in stderr
