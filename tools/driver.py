"""Works a cabinet through its control socket, by the gestures that docs/interfaces.md promises."""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from io import BufferedRWPair
from pathlib import Path
from typing import Any, TypeVar

COMMAND = str(Path(sys.executable).with_name("cabinet"))

Json = dict[str, Any]
Place = str | tuple[int, int]  # a target's id, or a point
_T = TypeVar("_T")

_FACE_UP_STOCK = "kingnace", "calculation"


def until(condition: Callable[[], _T | None], seconds: float = 120, pause: float = 0.002) -> _T:
    """Asks again and again, until the condition holds."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(pause)  # only to leave the processor to whatever is awaited
    return result


class Gestures(ABC):
    @abstractmethod
    def ask(self, request: Json) -> Json: ...

    def wait(self, condition: Callable[[Json], object]) -> Json:
        return until(lambda: state if condition(state := self.state) else None)

    @property
    def state(self) -> Json:
        return self.ask({"ask": "state"})

    @property
    def screen(self) -> str:
        return str(self.state["screen"])

    @property
    def moves(self) -> list[str]:
        return list(self.state["record"]["moves"])

    @property
    def targets(self) -> dict[str, list[int]]:
        return {target["id"]: target["rect"] for target in self.state["targets"]}

    def middle(self, place: Place) -> tuple[int, int]:
        if not isinstance(place, str):
            return place
        x, y, width, height = self.targets[place]
        return x + width // 2, y + height // 2

    def point(self, at: Place, *buttons: str) -> Json:
        return self.ask({"pointer": self.middle(at), "buttons": buttons})

    def click(self, *places: Place, button: str = "left") -> None:
        """Clicks each place in turn, going by way of More for a button that is behind it."""
        for place in places:
            if isinstance(place, str) and place not in (ids := self.targets) and "more" in ids:
                self.click("more")
            at = self.middle(place)
            self.point(at, button)
            self.point(at)

    def drag(self, source: Place, target: Place, button: str = "left") -> None:
        start, end = self.middle(source), self.middle(target)
        self.point(start, button)
        self.point(end, button)
        self.point(end)

    def choose(self, game: str) -> None:
        """Goes from the main options to a game's page, looking through the families for it."""
        self.click("games")
        for family in [name for name in self.targets if name.startswith("family-")]:
            if game not in self.targets:
                self.click(family)
                if game not in self.targets:
                    self.click("back")
        self.click(game)

    def gesture(self, move: str) -> None:
        match move.split():
            case ["turn"] if self.state["record"]["game"] in _FACE_UP_STOCK:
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

    def win(self, record: Json) -> None:
        """Plays on by a winning record, until the game is won or finishes itself."""
        line, made = record["moves"], self.moves
        while len(made) < len(line) and made == line[: len(made)]:
            count = len(made) + 1
            self.gesture(line[count - 1])
            made = self._moves_once(count)
            assert made[:count] == line[:count]
        self.wait(lambda state: state["screen"] == "won")

    def _moves_once(self, count: int) -> list[str]:
        state = self.wait(lambda state: len(state["record"]["moves"]) >= count)
        return list(state["record"]["moves"])


class Process(Gestures):
    """The real command."""

    def __init__(
        self,
        data: Path,
        *flags: str | Path,
        env: Mapping[str, str] | None = None,
        command: Sequence[str | Path] = (COMMAND,),
        **options: Any,
    ) -> None:
        self._folder = tempfile.TemporaryDirectory()  # a socket's path must be short
        self.path = Path(self._folder.name) / "control"
        self._log = Path(self._folder.name) / "log"
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [*command, "--data", data, "--control", self.path, *flags],
                env={**os.environ, **(env or {})},
                stderr=log,
                **options,
            )
        self._stream = until(self._connect)

    def _connect(self) -> BufferedRWPair | None:
        assert self.process.poll() is None, self.stderr
        with socket.socket(socket.AF_UNIX) as client:
            client.settimeout(60)
            return None if client.connect_ex(str(self.path)) else client.makefile("rwb")

    @property
    def stderr(self) -> str:
        return self._log.read_text()

    def ask(self, request: Json) -> Json:
        self._stream.write(json.dumps(request).encode() + b"\n")
        self._stream.flush()
        if not (reply := self._stream.readline()):
            raise ConnectionError(f"the cabinet is gone: {self.stderr}")
        return dict(json.loads(reply))

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
        if self._log.exists():
            stderr = self.stderr
            with suppress(OSError):
                self._stream.close()
            self._folder.cleanup()
            assert "Traceback" not in stderr, stderr
