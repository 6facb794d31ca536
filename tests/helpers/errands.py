"""The other end of the game's errands, on a real socket. tests/vm runs the image's own script."""

import socket
import tempfile
from pathlib import Path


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
        return self._link.recv(999).decode().strip()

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
