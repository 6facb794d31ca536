"""A request to a cabinet image's root helper, which does what the game has no privileges for."""

import socket
from pathlib import Path


class Errand:
    """One request to the root helper, whose reply is read without blocking.

    `over` becomes True when the helper has finished its reply, or could not be reached.
    """

    def __init__(self, path: Path, request: str, body: bytes = b"") -> None:
        self._link, self._rest, self.over = socket.socket(socket.AF_UNIX), b"", False
        self._link.setblocking(False)
        try:
            self._link.connect(str(path))
            self._link.sendall(f"{request}\n".encode() + body)
        except OSError:
            self.close()

    def lines(self) -> list[str]:
        """Return the complete lines of the reply that have arrived since the last call."""
        try:
            more = self._link.recv(65536)
        except BlockingIOError:
            return []
        except OSError:
            more = b""
        if not more:
            self.close()
        *lines, self._rest = (self._rest + more).split(b"\n")
        return [line.decode(errors="replace") for line in lines]

    def close(self) -> None:
        self._link.close()
        self.over = True
