"""The Linux framebuffer, mapped into memory."""

import fcntl
import mmap
import os
import struct
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import NamedTuple

from pygame import Surface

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
    width: int
    height: int
    bits: int
    stride: int
    masks: tuple[int, ...]  # red, green, blue, alpha
    start: int = 0


def layout_from(variable: bytes, fixed: bytes) -> Layout:
    """Reads the kernel's two descriptions of a framebuffer."""
    fields = _VARIABLE.unpack(variable)
    width, height, _, _, left, top, bits = fields[:7]
    masks = tuple((1 << fields[at + 1]) - 1 << fields[at] for at in (8, 11, 14, 17))
    stride = _FIXED.unpack_from(fixed)[-1]
    return Layout(width, height, bits, stride, masks, top * stride + left * bits // 8)


class Framebuffer(Display):
    def __init__(self, settings: DisplaySettings, report: Callable[[Fault], None]) -> None:
        self._settings, self._path = settings, Path(settings.device)
        with ExitStack() as stack:
            try:
                self._open(stack, report)
            except PermissionError:
                raise DisplayError(f"{self._path}: no permission; join the group video") from None
            except (OSError, ValueError) as error:
                cause = error.strerror if isinstance(error, OSError) else error
                raise DisplayError(f"{self._path}: {cause}") from None
            self._opened = stack.pop_all()
        width, height, bits, *_ = self._layout
        self.description = f"framebuffer {self._path}, {width}x{height}, {bits} bits a pixel"
        super().__init__((width, height), settings)

    def _open(self, stack: ExitStack, report: Callable[[Fault], None]) -> None:
        self._file = stack.enter_context(self._path.open("r+b", buffering=0))
        self._read_layout()  # so that the console is left alone if this is no framebuffer
        if self._path.is_char_device():
            try:
                stack.enter_context(closing(Console()))
            except OSError as error:
                report(Fault(Trouble.CONSOLE_SHOWS, f"{error.filename}: {error.strerror}"))
            self._light()
        self._layout = layout = self._read_layout()
        if layout.bits not in (16, 24, 32):
            raise ValueError(f"it has {layout.bits} bits a pixel, and needs 16, 24 or 32")
        if layout.stride < layout.width * layout.bits // 8:
            raise ValueError("its stride is less than a row of pixels")
        self._blank((1, 1))  # ValueError, for colours that SDL cannot make
        length = layout.start + layout.stride * layout.height
        self._memory = stack.enter_context(mmap.mmap(self._file.fileno(), length))

    def _read_layout(self) -> Layout:
        if given := self._settings.layout:
            return Layout(*given, _RGB565 if given[2] == 16 else _RGB888)
        variable = fcntl.ioctl(self._file, _GET_VARIABLE, bytes(_VARIABLE.size))
        return layout_from(variable, fcntl.ioctl(self._file, _GET_FIXED, bytes(128)))

    def _light(self) -> None:
        """A DRM driver keeps a screen with no console on it dark until its mode is set."""
        with suppress(OSError):
            mode = [
                *_VARIABLE.unpack(fcntl.ioctl(self._file, _GET_VARIABLE, bytes(_VARIABLE.size)))
            ]
            mode[_ACTIVATE] = _FORCE
            fcntl.ioctl(self._file, _PUT_VARIABLE, _VARIABLE.pack(*mode))
        with suppress(OSError):
            fcntl.ioctl(self._file, _BLANK, 0)

    def _blank(self, size: tuple[int, int]) -> Surface:
        return Surface(size, 0, self._layout.bits, self._layout.masks)

    def _put(self, pieces: Iterable[Piece], clear: bool) -> None:
        _, _, bits, stride, _, start = self._layout
        if clear:
            self._clear()
        for image, place in pieces:
            pixels, pitch = image.get_buffer().raw, image.get_pitch()
            at, length = start + place.y * stride + place.x * bits // 8, place.width * bits // 8
            for row in range(0, pitch * place.height, pitch or 1):
                self._memory[at : at + length] = pixels[row : row + length]
                at += stride

    def _clear(self) -> None:
        black = self._blank((self._layout.width, 1))
        black.fill("black")
        row = black.get_buffer().raw[: self._layout.width * self._layout.bits // 8]
        for at in range(self._layout.start, len(self._memory), self._layout.stride):
            self._memory[at : at + len(row)] = row

    def poll(self) -> None:
        """While a machine boots, its real driver replaces the firmware's framebuffer."""
        with suppress(OSError):
            same = os.path.samestat(self._path.stat(), os.fstat(self._file.fileno()))
            if same and self._read_layout() == self._layout:
                return
        raise DisplayError(f"{self._path} has changed")

    def close(self) -> None:
        self._clear()
        self._opened.close()
