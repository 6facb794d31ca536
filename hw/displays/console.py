"""Keeps the text console off the screen, and switches to another console."""

import fcntl
import os
import struct
import termios
from contextlib import suppress
from pathlib import Path

_KDSETMODE, _TEXT, _GRAPHICS = 0x4B3A, 0, 1
_VT_GETSTATE, _VT_ACTIVATE = 0x5603, 0x5606


def console_in_front() -> int | None:
    """Its number. None if our own terminal is no console."""
    with suppress(OSError), Path("/dev/tty").open("wb", buffering=0) as terminal:
        return int(struct.unpack("3H", fcntl.ioctl(terminal, _VT_GETSTATE, bytes(6)))[0])
    return None


def bring_to_front(console: int) -> None:
    """The kernel does it a moment later, and only while the present one shows text."""
    with suppress(OSError), Path("/dev/tty").open("wb", buffering=0) as terminal:
        fcntl.ioctl(terminal, _VT_ACTIVATE, console)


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
