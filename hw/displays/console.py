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
    """Return the active virtual console's number, or None if our terminal is not a console."""
    with suppress(OSError), Path("/dev/tty").open("wb", buffering=0) as terminal:
        return int(struct.unpack("3H", fcntl.ioctl(terminal, _VT_GETSTATE, bytes(6)))[0])
    return None


def bring_to_front(console: int) -> None:
    """Ask the kernel to switch to a virtual console.

    The kernel switches a moment later, and only if the present console is in text mode.
    """
    with suppress(OSError), Path("/dev/tty").open("wb", buffering=0) as terminal:
        fcntl.ioctl(terminal, _VT_ACTIVATE, console)


class Console:
    """A virtual console that is held in graphics mode, so that its text stays off the screen."""

    def __init__(self) -> None:
        """Take our own terminal if it is a console, or else the active one, or raise OSError."""
        try:
            self._take("/dev/tty")
        except OSError:
            self._take("/dev/tty0")

    def _take(self, path: str) -> None:
        """Open a terminal and put it in graphics mode."""
        self._terminal = os.open(path, os.O_WRONLY | os.O_NOCTTY)
        try:
            fcntl.ioctl(self._terminal, _KDSETMODE, _GRAPHICS)
        except OSError:
            os.close(self._terminal)
            raise

    def close(self) -> None:
        """Put the console back in text mode, and discard what was typed on it."""
        with suppress(OSError, termios.error):  # the terminal may have been hung up
            fcntl.ioctl(self._terminal, _KDSETMODE, _TEXT)
            termios.tcflush(self._terminal, termios.TCIFLUSH)  # typed on ungrabbed keyboards
        os.close(self._terminal)
