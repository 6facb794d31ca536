"""The one place where the main loop sleeps, until a descriptor is ready or a timeout ends."""

import selectors
import signal
import socket
from collections import deque
from collections.abc import Callable
from contextlib import suppress


class Reactor:
    """A selector that runs callbacks for ready file descriptors and for other threads."""

    def __init__(self) -> None:
        self._takes_signals = False
        self._selector = selectors.DefaultSelector()
        self._calls: deque[Callable[[], object]] = deque()
        self._wake_reader, self._wake_writer = socket.socketpair()
        self._wake_writer.setblocking(False)
        self.watch(self._wake_reader.fileno(), lambda: self._wake_reader.recv(4096))

    def watch(self, descriptor: int, ready: Callable[[], object], write: bool = False) -> None:
        """Call `ready` whenever the descriptor is readable, or writable if `write` is set."""
        self.forget(descriptor)
        events = selectors.EVENT_WRITE if write else selectors.EVENT_READ
        self._selector.register(descriptor, events, ready)

    def forget(self, descriptor: int) -> None:
        """Stop watching a descriptor, if it is being watched."""
        with suppress(KeyError):
            self._selector.unregister(descriptor)

    def wait(self, seconds: float | None) -> bool:
        """Sleep until there is work or the time is up, then run the callbacks that are due.

        Return False if the time ran out with nothing to do.
        """
        ready = self._selector.select(seconds)
        for key, _ in ready:
            # An earlier callback may have closed this descriptor.
            if self._selector.get_map().get(key.fd) is key:
                key.data()
        for _ in range(len(self._calls)):
            self._calls.popleft()()
        return bool(ready)

    def call(self, action: Callable[[], object]) -> None:
        """Queue an action for the thread that calls `wait`. Any thread may call this."""
        self._calls.append(action)
        self.wake()

    def wake(self) -> None:
        """Make `wait` return early. Any thread may call this."""
        with suppress(OSError):
            self._wake_writer.send(b"!")

    def on_stop_signal(self, stop: Callable[[], None]) -> None:
        """Call `stop` and end the wait on SIGINT, SIGTERM or SIGHUP.

        SIGHUP is left alone if it is already ignored, as it is under nohup.
        """
        signal.set_wakeup_fd(self._wake_writer.fileno())
        self._takes_signals = True
        for name in "SIGINT", "SIGTERM", "SIGHUP":
            number = getattr(signal, name, None)
            under_nohup = name == "SIGHUP" and number and signal.getsignal(number) == signal.SIG_IGN
            if number and not under_nohup:
                signal.signal(number, lambda *_: stop())

    def close(self) -> None:
        if self._takes_signals:  # or a second signal would be written to a closed socket
            signal.set_wakeup_fd(-1)
        self._selector.close()
        self._wake_reader.close()
        self._wake_writer.close()
