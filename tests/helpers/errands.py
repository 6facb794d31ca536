"""The other end of the game's errands, on a real socket. tests/vm runs the image's own script."""

import shutil
import socket
import tempfile
from pathlib import Path

from kiosk.commands.config import load

EXAMPLE = Path(__file__).parents[2] / "docs" / "cabinet.example.toml"


def new_card(cabinet, lost=False):
    """Starts again with no store, and with the file that an image comes with, or as it is now."""
    cabinet.close()
    shutil.rmtree(cabinet.data)
    if lost:
        cabinet.data.mkdir()
        (cabinet.data / "store-lost").touch()
    else:
        shutil.copy(EXAMPLE, path := cabinet.data.with_name("cabinet.toml"))
        cabinet.file = load(path)
    cabinet._start()


class Helper:
    def __init__(self, cabinet):
        self._folder, self._cabinet = tempfile.TemporaryDirectory(), cabinet
        cabinet.helper = Path(self._folder.name) / "errand"
        self._server = socket.create_server(str(cabinet.helper), family=socket.AF_UNIX)
        self._server.setblocking(False)

    def request(self):
        """The one that waits, if any."""
        self._cabinet.draw()
        try:
            self._link = self._server.accept()[0]
        except BlockingIOError:
            return None
        line, _, self.body = self._link.recv(1 << 17).partition(b"\n")
        return line.decode().strip()

    def configure(self):
        """Takes the operator's file that the game sends, and starts the game again with it."""
        assert self.request() == f"configure {len(self.body)}"
        self.say("end configured")
        self._cabinet.configure(self.body)

    def say(self, *lines):
        """The last of an errand begins with `end`."""
        self._link.sendall("".join(f"{line}\n" for line in lines).encode())
        if lines[-1].startswith("end"):
            # Closing alone ends nothing while a solver that is being started holds a copy.
            self._link.shutdown(socket.SHUT_RDWR)
            self._link.close()
        for _ in range(2):
            self._cabinet.draw()

    def close(self):
        self._server.close()
        self._folder.cleanup()
