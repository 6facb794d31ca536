"""The one place where the program sleeps: until a descriptor is ready or a time is up."""

import selectors
import signal
import socket
from collections import deque
from collections.abc import Callable
from contextlib import suppress


class Reactor:
    def __init__(self) -> None:
        self._selector = selectors.DefaultSelector()
        self._calls: deque[Callable[[], object]] = deque()
        self._bell, self._ringer = socket.socketpair()
        self._ringer.setblocking(False)
        self.watch(self._bell.fileno(), lambda: self._bell.recv(4096))

    def watch(self, descriptor: int, ready: Callable[[], object], write: bool = False) -> None:
        """Calls `ready` whenever the descriptor can be read, or else written."""
        self.forget(descriptor)
        events = selectors.EVENT_WRITE if write else selectors.EVENT_READ
        self._selector.register(descriptor, events, ready)

    def forget(self, descriptor: int) -> None:
        with suppress(KeyError):
            self._selector.unregister(descriptor)

    def wait(self, seconds: float | None) -> bool:
        """False if the time ran out with nothing to do."""
        ready = self._selector.select(seconds)
        for key, _ in ready:
            if self._selector.get_map().get(key.fd) is key:  # an earlier one may have closed it
                key.data()
        for _ in range(len(self._calls)):
            self._calls.popleft()()
        return bool(ready)

    def call(self, action: Callable[[], object]) -> None:
        """From any thread: has the waiting thread do this."""
        self._calls.append(action)
        self.wake()

    def wake(self) -> None:
        """Ends the wait, from any thread."""
        with suppress(OSError):
            self._ringer.send(b"!")

    def on_stop_signal(self, stop: Callable[[], None]) -> None:
        signal.set_wakeup_fd(self._ringer.fileno())
        for name in "SIGINT", "SIGTERM", "SIGHUP":
            number = getattr(signal, name, None)
            under_nohup = name == "SIGHUP" and number and signal.getsignal(number) == signal.SIG_IGN
            if number and not under_nohup:
                signal.signal(number, lambda *_: stop())

    def close(self) -> None:
        self._selector.close()
        self._bell.close()
        self._ringer.close()
