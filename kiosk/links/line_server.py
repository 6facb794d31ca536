"""A Unix socket server that answers each line with a line of JSON. No client can block it."""

import json
import os
import socket
from collections.abc import Callable
from pathlib import Path

from hw.reactor import Reactor

MAX_LINE = 4096
MAX_CLIENTS = 64

Answer = Callable[[bytes], object]


class LineServer:
    """A listening socket that replies to each line with the result of `answer`, as JSON."""

    def __init__(self, path: Path, reactor: Reactor, answer: Answer) -> None:
        """Listen at `path`, for this user only. Raise OSError if that is not possible."""
        if not hasattr(socket, "AF_UNIX"):
            raise OSError("this system has no Unix sockets")
        self._path, self._reactor, self._answer = path, reactor, answer
        self._clients: list[_Client] = []
        _remove_if_dead(path)
        self._listener = socket.socket(socket.AF_UNIX)
        mask = os.umask(0o177)
        try:
            self._listener.bind(str(path))
        except OSError:
            self._listener.close()
            raise
        finally:
            os.umask(mask)
        self._listener.listen()
        self._listener.setblocking(False)
        reactor.watch(self._listener.fileno(), self._accept)

    def _accept(self) -> None:
        """Accept a client, and drop the oldest one if there are too many."""
        try:
            connection, _ = self._listener.accept()
        except OSError:
            return
        self._clients = [client for client in self._clients if client.open]
        if len(self._clients) >= MAX_CLIENTS:
            self._clients.pop(0).close()
        self._clients.append(_Client(connection, self._reactor, self._answer))

    def close(self) -> None:
        for client in self._clients:
            client.close()
        self._reactor.forget(self._listener.fileno())
        self._listener.close()
        self._path.unlink(missing_ok=True)


def _remove_if_dead(path: Path) -> None:
    """Delete the socket at `path` if nothing listens on it, as after a cabinet was killed."""
    if path.is_socket():
        with socket.socket(socket.AF_UNIX) as probe:
            try:
                probe.connect(str(path))
            except ConnectionRefusedError:
                path.unlink()


class _Client:
    """One client's connection.

    A client gets at most one reply per turn of the loop, and nothing more is read from it until
    that reply has been sent.
    """

    def __init__(self, connection: socket.socket, reactor: Reactor, answer: Answer) -> None:
        self._socket, self._reactor, self._answer = connection, reactor, answer
        self._received = self._unsent = b""
        self._skipping = False  # True while discarding the rest of a line that was too long
        self.open = True
        connection.setblocking(False)
        reactor.watch(connection.fileno(), self._serve)

    @property
    def _has_work(self) -> bool:
        """Whether a reply is waiting to be sent, or a whole line to be answered."""
        return bool(self._unsent) or b"\n" in self._received

    def _serve(self) -> None:
        """Read, answer and send as far as is possible without blocking."""
        try:
            if not self._has_work:
                self._receive()
            if not self._unsent:
                self._unsent = self._next_reply()
            if self._unsent:
                self._unsent = self._unsent[self._socket.send(self._unsent) :]
        except BlockingIOError:
            pass
        except (OSError, EOFError):
            self.close()
            return
        self._reactor.watch(self._socket.fileno(), self._serve, write=self._has_work)

    def _receive(self) -> None:
        """Read what has arrived. Raise EOFError once the client has ended and nothing is left."""
        data = self._socket.recv(65536)
        if not data and not self._received:
            raise EOFError
        data = data or b"\n"
        if self._skipping:
            _, newline, data = data.partition(b"\n")
            self._skipping = not newline
        self._received += data

    def _next_reply(self) -> bytes:
        """Consume the next line and return its reply, or b"" if it is blank or incomplete."""
        line, newline, rest = self._received.partition(b"\n")
        if not newline and len(line) <= MAX_LINE:
            return b""
        self._received, self._skipping = rest, not newline
        if len(line) > MAX_LINE:
            reply: object = {"error": f"request too large: the limit is {MAX_LINE} bytes"}
        elif line.strip():
            reply = self._answer(line)
        else:
            return b""
        return json.dumps(reply).encode() + b"\n"

    def close(self) -> None:
        if self.open:
            self.open = False
            self._reactor.forget(self._socket.fileno())
            self._socket.close()
