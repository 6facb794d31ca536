"""Keeps the text console off the screen."""

import fcntl
import os
import termios
from contextlib import suppress

_KDSETMODE, _TEXT, _GRAPHICS = 0x4B3A, 0, 1


class Console:
    def __init__(self) -> None:
        """Takes our own terminal if that is a console, or else the one in front; or OSError."""
        try:
            self._take("/dev/tty")
        except OSError:
            self._take("/dev/tty0")

    def _take(self, path: str) -> None:
        self._terminal = os.open(path, os.O_WRONLY | os.O_NOCTTY)
        try:
            fcntl.ioctl(self._terminal, _KDSETMODE, _GRAPHICS)
        except OSError:
            os.close(self._terminal)
            raise

    def close(self) -> None:
        with suppress(OSError, termios.error):  # it may have been hung up
            fcntl.ioctl(self._terminal, _KDSETMODE, _TEXT)
            termios.tcflush(self._terminal, termios.TCIFLUSH)  # keys of a device not grabbed
        os.close(self._terminal)
