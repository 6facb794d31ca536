"""A 3.5-inch SPI screen, driven through spidev, as Debian's kernel has no driver for it.

The screen is an ILI9486 behind a shift register of 16 bits, so each byte of a command travels as a
word.
"""

import struct
import time
from array import array
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from pygame import Rect, Surface

from hw.displays.base import Display, DisplayError, Piece
from hw.inputs.pins import Pins, request_pins
from hw.settings import GpioSettings, Picture

SIZE = 480, 320
DATA_PIN, RESET_PIN = 24, 25  # DATA_PIN is low during a command
_RGB565 = 0xF800, 0x7E0, 0x1F, 0
_LONGEST_WRITE = 4096  # the most bytes that spidev takes at once
_SETTLE = 0.12  # seconds that the chip needs after a reset, and after waking
_WAKE, _DARK, _ON, _COLUMNS, _ROWS, _PIXELS = 0x11, 0x28, 0x29, 0x2A, 0x2B, 0x2C
_FORMAT, _SIXTEEN_BITS = 0x3A, 0x55
_ORDER, _LANDSCAPE_BGR = 0x36, 0x28


class SpiScreen(Display):
    """An ILI9486 screen, which is reset and set up when this object is made."""

    def __init__(self, picture: Picture, bus: BinaryIO, pins: Pins) -> None:
        super().__init__(SIZE, picture)
        self._bus, self._pins, self._failed = bus, pins, False
        for running in False, True:
            pins.light({RESET_PIN: running})
            time.sleep(_SETTLE)
        self._send(_WAKE)
        time.sleep(_SETTLE)
        self._send(_FORMAT, _words([_SIXTEEN_BITS]))
        self._send(_ORDER, _words([_LANDSCAPE_BGR]))
        self._send(_ON)

    def _send(self, command: int, data: bytes = b"") -> None:
        """Send the controller one command and its data."""
        self._pins.light({DATA_PIN: False})
        self._bus.write(_words([command]))
        self._pins.light({DATA_PIN: True})
        for at in range(0, len(data), _LONGEST_WRITE):
            self._bus.write(data[at : at + _LONGEST_WRITE])

    def _power(self, on: bool) -> None:
        with suppress(OSError):
            self._send(_ON if on else _DARK)

    def _blank(self, size: tuple[int, int]) -> Surface:
        return Surface(size, 0, 16, _RGB565)

    def _draw(self, image: Surface, place: Rect) -> None:
        """Send an image to a rectangle of the screen, as big-endian RGB565."""
        raw, pixels = image.get_buffer().raw, array("H")
        for at in range(0, len(raw), image.get_pitch()):
            pixels.frombytes(raw[at : at + 2 * image.width])
        pixels.byteswap()
        self._send(_COLUMNS, _words(struct.pack(">2H", place.left, place.right - 1)))
        self._send(_ROWS, _words(struct.pack(">2H", place.top, place.bottom - 1)))
        self._send(_PIXELS, pixels.tobytes())

    def _put(self, pieces: Iterable[Piece], clear: bool) -> None:
        try:
            if clear:
                self._draw(self._blank(SIZE), Rect((0, 0), SIZE))
            for image, place in pieces:
                if place:
                    self._draw(image, place)
        except OSError:
            self._failed = True

    def poll(self) -> None:
        if self._failed:
            raise DisplayError("the SPI screen cannot be written")

    def close(self) -> None:
        with suppress(OSError):
            self._send(_DARK)
        self._bus.close()
        self._pins.close()


def _words(data: Iterable[int]) -> bytes:
    """Pad each byte to a big-endian 16-bit word, for the shift register."""
    return b"".join(bytes([0, each]) for each in data)


def open_spi_screen(path: Path, picture: Picture) -> SpiScreen:
    """Open the screen's SPI device and its control pins, or raise DisplayError."""
    # The two control lines are requested as lamps, which are plain GPIO outputs.
    lines = GpioSettings(lamp_pins={"start": DATA_PIN, "win": RESET_PIN})
    try:
        return SpiScreen(picture, path.open("r+b", buffering=0), request_pins(lines))
    except OSError as error:
        raise DisplayError(f"{path}: {error.strerror}") from None
