"""How a window behaves among a desktop's other programs, and where it opens."""

import os

import pygame
from pygame import Rect

from hw.displays.base import DisplayError
from hw.displays.sdl import start_sdl
from hw.events import HEIGHT, WIDTH

APP_ID = "solitaire-cabinet"  # by which a desktop matches the window to its launcher entry
HEADLESS_DRIVERS = "offscreen", "dummy"

_HINTS = {
    "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",  # or Windows blurs the picture
    "SDL_VIDEO_WAYLAND_WMCLASS": APP_ID,
    "SDL_APP_NAME": "Solitaire Cabinet",  # in the desktop's list of sounds
    "SDL_ENABLE_SCREEN_KEYBOARD": "0",  # names have keys of their own on the screen
    "SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS": "0",
}
# SDL's defaults suit a game that has the machine to itself. These leave the desktop alone.
_AS_A_GUEST = {
    "SDL_VIDEO_ALLOW_SCREENSAVER": "1",
    "SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR": "0",  # or KDE turns off its effects for all windows
}
_FURNITURE = 64  # pixels of height for a title bar and a panel
_LEAST_FILL = 0.8  # a scale of 1 is used only if it is this much of the scale that would fit
_GRIP = 100  # pixels of a window's top edge that must be on the desktop, to drag it by


def start_desktop(takes_over: bool = False) -> str:
    """Start SDL on a desktop and return the name of its driver.

    Only a cabinet that `takes_over` keeps the screen saver and the lock away. SDL silently falls
    back on drivers that need no desktop. Raise DisplayError if it has done so, unless
    SDL_VIDEODRIVER asked for that driver.
    """
    for name, value in (_HINTS if takes_over else _HINTS | _AS_A_GUEST).items():
        os.environ.setdefault(name, value)
    os.environ["SDL_VIDEO_X11_WMCLASS"] = APP_ID  # pygame has set it to the name of the program
    driver = start_sdl()
    if driver in (*HEADLESS_DRIVERS, "KMSDRM") and driver != os.environ.get("SDL_VIDEODRIVER"):
        pygame.display.quit()
        raise DisplayError("neither DISPLAY nor WAYLAND_DISPLAY leads to a desktop")
    if driver == "x11":  # X11 can draw without OpenGL, which would cost 90 MiB
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    return driver


def first_size(desktop: tuple[int, int], rotation: int) -> tuple[int, int]:
    """Return the largest size that fits the desktop, at a whole scale unless that is too small."""
    width, height = (HEIGHT, WIDTH) if rotation % 180 else (WIDTH, HEIGHT)
    scale = min(desktop[0] / width, (desktop[1] - _FURNITURE) / height)
    if scale >= 2 or int(scale) >= _LEAST_FILL * scale:
        scale = int(scale)
    return int(width * scale), int(height * scale)


def is_within_reach(place: Rect, screens: list[tuple[int, int]]) -> bool:
    """Return whether a remembered window fits the screens, one of which may have gone since."""
    widths, heights = zip(*screens, strict=True)
    desktops = Rect(0, 0, sum(widths), max(heights)), Rect(0, 0, max(widths), sum(heights))
    top_edge = place.move_to(height=_FURNITURE // 2)
    return any(
        0 < place.width <= each.width
        and 0 < place.height <= each.height
        and top_edge.clip(each).width >= min(_GRIP, place.width)
        for each in desktops
    )
