"""Clients of the control socket: one for a running cabinet, and one that starts its own."""

import base64
import json
import os
import socket
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from io import BufferedRWPair
from pathlib import Path
from typing import Any, Self

from kiosk.rig.gestures import Gestures, Json, until

COMMAND = str(Path(sys.executable).with_name("cabinet"))


class Client(Gestures):
    """A connection to a cabinet's control socket. It waits `seconds` for the socket to open."""

    def __init__(self, path: Path | str, seconds: float = 60) -> None:
        self.path, self._seconds = Path(path), seconds
        try:
            self._stream = until(self._connect, seconds)
        except TimeoutError:
            raise TimeoutError(f"no cabinet is listening on {path}") from None

    def _connect(self) -> BufferedRWPair | None:
        with socket.socket(socket.AF_UNIX) as client:
            client.settimeout(self._seconds)
            return None if client.connect_ex(str(self.path)) else client.makefile("rwb")

    def ask(self, request: Json) -> Json:
        """Send one request and return the reply, or raise ConnectionError."""
        self._stream.write(json.dumps(request).encode() + b"\n")
        self._stream.flush()
        if not (reply := self._stream.readline()):
            raise ConnectionError("the cabinet has stopped")
        return dict(json.loads(reply))

    def screenshot(self) -> bytes:
        """Return the screen as a PNG."""
        return base64.b64decode(self.ask({"ask": "screenshot"})["png"])

    def close(self) -> None:
        with suppress(OSError):
            self._stream.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()


class Process(Client):
    """The `cabinet` command, started on a data folder with these flags, and a client of it.

    `env` adds to the environment, and the other options go to `subprocess.Popen`.
    """

    def __init__(
        self,
        data: Path | str,
        *flags: object,
        env: Mapping[str, str] | None = None,
        command: Sequence[str | Path] = (COMMAND,),
        **options: Any,
    ) -> None:
        self._folder = tempfile.TemporaryDirectory()  # a socket's path must be short
        path, self._log = Path(self._folder.name, "control"), Path(self._folder.name, "log")
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [*command, "--data", data, "--control", path, *map(str, flags)],
                env={**os.environ, **(env or {})},
                stderr=log,
                **options,
            )
        super().__init__(path)

    def _connect(self) -> BufferedRWPair | None:
        if self.process.poll() is not None:
            raise RuntimeError(f"the cabinet did not start: {self.stderr}")
        return super()._connect()

    @property
    def stderr(self) -> str:
        """All that the cabinet has logged."""
        return self._log.read_text()

    def kill(self) -> None:
        """Kill the cabinet as a power cut would. Raise RuntimeError if it logged a traceback."""
        self.process.kill()
        self.process.wait()
        super().close()
        logged = self.stderr if self._log.exists() else ""
        self._folder.cleanup()
        if "Traceback" in logged:
            raise RuntimeError(logged)

    def close(self) -> None:
        """Stop the cabinet in good order, so that all is saved."""
        self.process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(self._seconds)
        self.kill()
