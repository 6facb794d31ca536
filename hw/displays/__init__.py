"""Chooses and opens a display. Each back end is imported only when it is tried."""

import os
import sys
from pathlib import Path

from hw.displays.base import Badge, Display, DisplayError
from hw.inputs.hub import Hub
from hw.settings import DisplaySettings

_SPI_SCREEN = Path("/dev/spi-screen")  # made by the udev rules in 70-cabinet.rules
_TREE = Path("/sys/firmware/devicetree/base")
_SPIDEV = b"dh2228fv"  # the overlay's "compatible" name, which makes the kernel's spidev bind


def _has_spi_screen() -> bool:
    """Return whether there is an SPI screen for us to drive through spidev.

    The device tree shows the screen even before udev has named it. A screen that another driver
    handles does not count.
    """
    drivers = _TREE.glob("soc/spi*/ili9486*/compatible")
    return _SPI_SCREEN.exists() or any(_SPIDEV in each.read_bytes() for each in drivers)


def backends(settings: DisplaySettings) -> list[str]:
    """Return the names of the back ends to try, best first.

    A desktop session never falls back on the console.
    """
    if settings.backend != "auto":
        return [settings.backend]
    if os.environ.get("SDL_VIDEODRIVER", "").lower() == "kmsdrm":
        return ["kms"]
    desktop = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")))
    if desktop or sys.platform != "linux":
        return ["window"]
    return ["spi"] if _has_spi_screen() else ["framebuffer", "kms"]


def describe(backend: str, settings: DisplaySettings) -> str:
    """Describe the display that a back end would use, without drawing on it.

    Raise DisplayError if the back end finds none.
    """
    if backend == "window":
        from hw.displays.desktop import start_desktop

        return f"SDL's {start_desktop()} driver"
    _need_linux()
    if backend == "spi":
        if not _SPI_SCREEN.exists():
            raise DisplayError(f"{_SPI_SCREEN}: No such file or directory")
        return f"an ILI9486 on {_SPI_SCREEN}"
    if backend == "kms":
        from hw.displays.sdl import start_kms

        start_kms()
        return "SDL's KMSDRM driver"
    from hw.displays.framebuffer import probe_layout

    width, height, bits, *_ = probe_layout(settings)
    return f"{settings.device}, {width}x{height}, {bits} bits a pixel"


def _need_linux() -> None:
    if sys.platform != "linux":
        raise DisplayError("it needs Linux")


def open_display(settings: DisplaySettings, hub: Hub, badge: Badge, locked: bool) -> Display:
    """Open the first back end that works, or raise DisplayError with each one's reason.

    A window sends its own mouse and key input to the hub. If the window is `locked`, F11 does not
    toggle full screen.
    """
    reasons = []
    for backend in backends(settings):
        try:
            if backend == "window":
                from hw.displays.window import Window

                return Window(settings, hub, badge, locked)
            _need_linux()
            if backend == "spi":
                from hw.displays.spi import open_spi_screen

                return open_spi_screen(_SPI_SCREEN, settings)
            if backend == "kms":
                from hw.displays.sdl import Kms

                return Kms(settings)
            from hw.displays.framebuffer import Framebuffer

            return Framebuffer(settings, hub.host.report)
        except DisplayError as error:
            reasons.append(f"{backend}: {error}")
    raise DisplayError(f"no display ({'; '.join(reasons)})")
