"""The Linux framebuffer, mapped into memory."""

import errno
import fcntl
import mmap
import os
import struct
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from pygame import Surface
from pygame.image import frombuffer

from hw.displays.backlight import OFF, ON
from hw.displays.base import Display, DisplayError, Piece
from hw.displays.console import Console
from hw.faults import Fault, Trouble
from hw.settings import DisplaySettings

_GET_VARIABLE, _PUT_VARIABLE, _GET_FIXED, _BLANK = 0x4600, 0x4601, 0x4602, 0x4611
_VARIABLE = struct.Struct("40I")  # fb_var_screeninfo
_FIXED = struct.Struct("16sL4I3HI")  # fb_fix_screeninfo, as far as line_length
_ACTIVATE, _FORCE = 21, 128
_RGB565, _RGB888 = (0xF800, 0x7E0, 0x1F, 0), (0xFF0000, 0xFF00, 0xFF, 0)


class Layout(NamedTuple):
    """A framebuffer's size and pixel format. `stride` and `start` are in bytes."""

    width: int
    height: int
    bits: int
    stride: int
    masks: tuple[int, ...]  # red, green, blue, alpha
    start: int = 0


def layout_from(variable: bytes, fixed: bytes) -> Layout:
    """Build a Layout from the kernel's fb_var_screeninfo and fb_fix_screeninfo."""
    fields = _VARIABLE.unpack(variable)
    width, height, _, _, left, top, bits = fields[:7]
    masks = tuple((1 << fields[at + 1]) - 1 << fields[at] for at in (8, 11, 14, 17))
    stride = _FIXED.unpack_from(fixed)[-1]
    return Layout(width, height, bits, stride, masks, top * stride + left * bits // 8)


def _read_layout(file: BinaryIO, settings: DisplaySettings) -> Layout:
    """Return the layout from the settings or else the kernel. Raise ValueError if unusable."""
    if given := settings.layout:
        layout = Layout(*given, _RGB565 if given[2] == 16 else _RGB888)
    else:
        variable = fcntl.ioctl(file, _GET_VARIABLE, bytes(_VARIABLE.size))
        layout = layout_from(variable, fcntl.ioctl(file, _GET_FIXED, bytes(128)))
    if layout.bits not in (16, 24, 32):
        raise ValueError(f"it has {layout.bits} bits a pixel, and needs 16, 24 or 32")
    if layout.stride < layout.width * layout.bits // 8:
        raise ValueError("its stride is less than a row of pixels")
    return layout


@contextmanager
def _as_display_error(path: str) -> Iterator[None]:
    """Turn an OSError or ValueError into a DisplayError that names the path and the cause."""
    try:
        yield
    except PermissionError:
        raise DisplayError(f"{path}: no permission; join the group video") from None
    except OSError as error:
        cause = "it is no framebuffer" if error.errno == errno.ENOTTY else error.strerror
        raise DisplayError(f"{path}: {cause}") from None
    except ValueError as error:
        raise DisplayError(f"{path}: {error}") from None


def probe_layout(settings: DisplaySettings) -> Layout:
    """Return the framebuffer's layout without changing the screen, or raise DisplayError."""
    with _as_display_error(settings.device), Path(settings.device).open("r+b", buffering=0) as file:
        return _read_layout(file, settings)


class Framebuffer(Display):
    """A display that writes straight into a framebuffer device's memory."""

    repeats_rows = True

    def __init__(self, settings: DisplaySettings, report: Callable[[Fault], object]) -> None:
        self._settings, self._path = settings, Path(settings.device)
        self._gone = False
        probe_layout(settings)  # fails before the console is taken, if this is no framebuffer
        with _as_display_error(settings.device), ExitStack() as stack:
            self._file = stack.enter_context(self._path.open("r+b", buffering=0))
            if self._path.is_char_device():
                try:
                    stack.enter_context(closing(Console()))
                except OSError as error:
                    report(Fault(Trouble.CONSOLE_SHOWS, f"/dev/tty0: {error.strerror}"))
                self._unblank()
            self._layout = layout = _read_layout(self._file, settings)
            self._blank((1, 1))  # raises ValueError if SDL cannot make this pixel format
            length = layout.start + layout.stride * layout.height
            if self._path.is_file() and self._path.stat().st_size < length:
                raise ValueError(f"the file must be at least {length} bytes long")
            self._memory = stack.enter_context(mmap.mmap(self._file.fileno(), length))
            self._opened = stack.pop_all()
        super().__init__((layout.width, layout.height), settings)

    def _unblank(self) -> None:
        """Turn the screen on, by setting its mode again and unblanking it.

        A DRM driver keeps a screen with no console on it dark until its mode is set.
        """
        with suppress(OSError):
            mode = [
                *_VARIABLE.unpack(fcntl.ioctl(self._file, _GET_VARIABLE, bytes(_VARIABLE.size)))
            ]
            mode[_ACTIVATE] = _FORCE
            fcntl.ioctl(self._file, _PUT_VARIABLE, _VARIABLE.pack(*mode))
        with suppress(OSError):
            fcntl.ioctl(self._file, _BLANK, 0)

    def _power(self, on: bool) -> None:
        with suppress(OSError):
            fcntl.ioctl(self._file, _BLANK, ON if on else OFF)

    def _blank(self, size: tuple[int, int]) -> Surface:
        return Surface(size, 0, self._layout.bits, self._layout.masks)

    def _put(self, pieces: Iterable[Piece], clear: bool) -> None:
        _, _, bits, stride, _, start = self._layout
        if clear:
            self._clear()
        for image, place in pieces:
            if not place:
                continue
            # The screen and the piece are both treated as images of one byte a pixel, so that SDL
            # copies the rows. Screen rows that repeat one row of the piece lie side by side in
            # the screen's image.
            repeats, top = place.height // image.height, start + place.y * stride
            rows = memoryview(self._memory)[top : top + stride * place.height]
            screen = frombuffer(rows, (stride * repeats, image.height), "P")
            piece = frombuffer(image.get_buffer().raw, (image.get_pitch(), image.height), "P")
            used = 0, 0, place.width * bits // 8, image.height
            for repeat in range(repeats):
                screen.blit(piece, (repeat * stride + place.x * bits // 8, 0), used)

    def _clear(self) -> None:
        black = self._blank((self._layout.width, 1))
        black.fill("black")
        row = black.get_buffer().raw[: self._layout.width * self._layout.bits // 8]
        for at in range(self._layout.start, len(self._memory), self._layout.stride):
            self._memory[at : at + len(row)] = row

    def poll(self) -> None:
        """Raise DisplayError if the framebuffer has been replaced or its layout has changed.

        This happens during boot, when the real driver replaces the firmware's framebuffer.
        """
        with suppress(OSError, ValueError):
            same = os.path.samestat(self._path.stat(), os.fstat(self._file.fileno()))
            if same and _read_layout(self._file, self._settings) == self._layout:
                return
        self._gone = True
        raise DisplayError(f"{self._path} has changed")

    def close(self) -> None:
        if not self._gone:  # writing to memory that its driver has given up is SIGBUS
            self._clear()
        self._opened.close()
