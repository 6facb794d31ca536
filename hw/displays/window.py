"""A desktop window, which has its own mouse, touch and keys."""

from contextlib import suppress
from functools import cached_property

import pygame
from pygame import Rect

from hw.displays.base import Badge
from hw.displays.desktop import HEADLESS_DRIVERS, first_size, is_within_reach, start_desktop
from hw.displays.sdl import SdlDisplay, start_sdl
from hw.events import HEIGHT, WIDTH, Named
from hw.inputs import codes, layouts
from hw.inputs.hub import Hub
from hw.inputs.profile import Profile
from hw.inputs.reading import Reading, key
from hw.settings import DisplaySettings
from hw.viewport import Viewport

_BUTTONS = {pygame.BUTTON_LEFT: codes.BTN_LEFT, pygame.BUTTON_RIGHT: codes.BTN_RIGHT}
_SETTLING = 0.5  # seconds after the window was last moved or resized, when its place is stored
_HIDING = dict.fromkeys([pygame.WINDOWHIDDEN, pygame.WINDOWMINIMIZED], True) | dict.fromkeys(
    [pygame.WINDOWSHOWN, pygame.WINDOWRESTORED, pygame.WINDOWMAXIMIZED], False
)
_BY_PLACE = {pygame.KSCAN_1 + at: codes.KEY_1 + at for at in range(10)}  # the row of digits
_BY_PLACE[122] = codes.KEY_UNDO  # pygame has no name for it
_KEYS = {
    pygame.K_UP: codes.KEY_UP,
    pygame.K_DOWN: codes.KEY_DOWN,
    pygame.K_LEFT: codes.KEY_LEFT,
    pygame.K_RIGHT: codes.KEY_RIGHT,
    pygame.K_SPACE: codes.KEY_SPACE,
    pygame.K_RETURN: codes.KEY_ENTER,
    pygame.K_KP_ENTER: codes.KEY_KPENTER,
    pygame.K_ESCAPE: codes.KEY_ESC,
    pygame.K_LCTRL: codes.KEY_LEFTCTRL,
    pygame.K_RCTRL: codes.KEY_RIGHTCTRL,
    pygame.K_LSHIFT: codes.KEY_LEFTSHIFT,
    pygame.K_RSHIFT: codes.KEY_RIGHTSHIFT,
    pygame.K_RALT: codes.KEY_RIGHTALT,
    pygame.K_F1: codes.KEY_F1,
    pygame.K_F2: codes.KEY_F2,
    pygame.K_F3: codes.KEY_F3,
    pygame.K_F5: codes.KEY_F5,
}


def _character(event: pygame.Event, takes_text: bool) -> str:
    """Return the character that a key event types, or "". For a hot key, return its letter."""
    if event.key == pygame.K_BACKSPACE:
        return "\b"
    # A layout with no Latin letters has its hot keys where an American keyboard does.
    code = event.key if 0 < event.key < 128 else pygame.K_a + event.scancode - pygame.KSCAN_A
    letter = chr(code) if pygame.K_a <= code <= pygame.K_z else ""
    if event.mod & pygame.KMOD_CTRL and not event.mod & pygame.KMOD_RALT:
        return letter
    typed = str(event.unicode) if event.unicode.isprintable() else ""
    if takes_text:
        return typed
    return "" if event.mod & (pygame.KMOD_LALT | pygame.KMOD_GUI) else letter or typed


class Window(SdlDisplay):
    """A desktop window, which attaches its mouse, touch and keyboard to the hub as devices."""

    console = False

    def __init__(self, settings: DisplaySettings, hub: Hub, badge: Badge, locked: bool) -> None:
        self.polled = start_desktop(locked and settings.fullscreen) not in HEADLESS_DRIVERS
        self._hub, self._locked, self._full = hub, locked, settings.fullscreen
        self._desktop = pygame.display.get_desktop_sizes()[0]
        self._badge = badge
        super().__init__(self._open(settings.rotation), settings)
        self._buttons: set[str] = set()
        self._keys: set[str] = set()
        self._touching = False
        self._mouse, self._finger, self._keyboard = (
            hub.attach(Profile(f"window's {kind}", kind, layout=layouts.USUAL, moves=self.polled))
            for kind in ("mouse", "touch", "keyboard")
        )

    def _open(self, rotation: int) -> tuple[int, int]:
        """Open the window, full screen or where it last was, and return its size."""
        title, icon = self._badge
        pygame.display.set_caption(title)
        pygame.display.set_icon(icon)
        if self._full:
            return self._set_mode(self._desktop, pygame.FULLSCREEN)
        if not self.polled:  # nobody sees it, so scaling would be wasted
            return self._set_mode((HEIGHT, WIDTH) if rotation % 180 else (WIDTH, HEIGHT), 0)
        place = self._hub.host.window()
        if not (place and is_within_reach(place, pygame.display.get_desktop_sizes())):
            return self._set_mode(first_size(self._desktop, rotation), pygame.RESIZABLE)
        size = self._set_mode(place.size, pygame.RESIZABLE)
        with suppress(pygame.error):  # Wayland lets no program place its window
            pygame.display.set_window_position(place.topleft)
        return size

    def _remember(self) -> None:
        """Have the window's size and place stored, if they are new."""
        self._hub.timers.cancel(self)
        if self.polled and not self._full and pygame.display.get_surface():
            place = Rect(pygame.display.get_window_position(), pygame.display.get_window_size())
            if place != self._hub.host.window():
                self._hub.host.keep_window(place)

    def close(self) -> None:
        self._remember()
        super().close()

    @cached_property
    def descriptor(self) -> int | None:
        """The file descriptor of the X11 connection, or None under any other driver.

        pygame gives only Xlib's pointer to the connection, so Xlib is asked through ctypes.
        """
        if pygame.display.get_driver() != "x11":
            return None
        from ctypes import CDLL, c_void_p, py_object, pythonapi

        pythonapi.PyCapsule_GetPointer.restype = c_void_p
        capsule = py_object(pygame.display.get_wm_info()["display"])
        connection = c_void_p(pythonapi.PyCapsule_GetPointer(capsule, b"display"))
        return int(CDLL("libX11.so.6").XConnectionNumber(connection))

    def poll(self) -> None:
        for event in pygame.event.get():
            if self._screen.size != self.viewport.size:
                self.viewport = Viewport(self._screen.size, self.viewport.picture)
                self.stale = True
            if event.type in (pygame.WINDOWMOVED, pygame.WINDOWSIZECHANGED):
                self._hub.timers.after(self, _SETTLING, self._remember)
            if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
                self._point(event)
            elif event.type == pygame.KEYUP and event.key == pygame.K_F11:
                self._toggle_full_screen()
            elif event.type in (pygame.KEYDOWN, pygame.KEYUP):
                self._key(event)
            elif event.type == pygame.WINDOWFOCUSLOST:
                self._let_go()
            elif event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
                self.stale = True
            elif event.type in _HIDING:
                self.hidden, self.stale = _HIDING[event.type], True
            elif event.type == pygame.QUIT:
                self._hub.host.emit(Named("exit"))

    def _toggle_full_screen(self) -> None:
        """Switch between a window and full screen, unless the window is locked.

        A new window is made, because one that leaves full screen keeps the screen's size.
        """
        if not self._locked:
            self._let_go()
            self.close()
            vars(self).pop("descriptor", None)
            start_sdl()
            self._full, picture = not self._full, self.viewport.picture
            self.viewport, self.stale = Viewport(self._open(picture.rotation), picture), True

    def _point(self, event: pygame.Event) -> None:
        """Pass one of SDL's mouse events to the window's mouse or touch device."""
        (x, y), (width, height) = event.pos, self.viewport.size
        place = (x + 0.5) / width, (y + 0.5) / height
        down = event.type == pygame.MOUSEBUTTONDOWN
        if event.touch:  # SDL reports the first finger as a mouse, with this flag set
            self._touching = down or (self._touching and event.type == pygame.MOUSEMOTION)
            self._finger.update(Reading(place=place if self._touching else None))
            return
        if code := _BUTTONS.get(getattr(event, "button", 0)):
            (self._buttons.add if down else self._buttons.discard)(key(code))
        self._mouse.update(Reading(frozenset(self._buttons), place=place))

    def _key(self, event: pygame.Event) -> None:
        """Pass one of SDL's key events to the window's keyboard device."""
        down = event.type == pygame.KEYDOWN
        if code := _BY_PLACE.get(event.scancode) or _KEYS.get(event.key):
            (self._keys.add if down else self._keys.discard)(key(code))
        elif down:
            self._hub.host.note_activity()
        typed = _character(event, self._hub.host.takes_text()) if down else ""
        self._keyboard.update(Reading(frozenset(self._keys), typed=typed))

    def _let_go(self) -> None:
        """End every press of the window's devices, with no click."""
        self._buttons, self._keys, self._touching = set(), set(), False
        for device in self._mouse, self._finger, self._keyboard:
            device.let_go()
