"""How the pointer's states become presses, allowing for hasty, unsteady and unseeing hands."""

from collections.abc import Callable
from math import dist, inf
from typing import NamedTuple

from hw.events import LEFT, RIGHT, Pointer
from kiosk.ui.buttons import Action
from kiosk.ui.ega.canvas import Point
from kiosk.ui.mouse import Press
from kiosk.ui.navigator import Navigator
from kiosk.ui.screen import Screen
from kiosk.ui.toolkit import Toolkit


class _Closeness(NamedTuple):
    """The most seconds and pixels between two presses that belong together."""

    seconds: float
    pixels: int


_DOUBLE_CLICK = _Closeness(0.35, 16)
_HASTY = _Closeness(0.8, 40)  # a press on a new screen, where a stray one could spend a credit
_TREMOR = _Closeness(1, 60)
_DOUBLE_TAP = _Closeness(0.6, 50)  # by a finger that explores


class _Earlier(NamedTuple):
    """When and where a press began or ended, and on which screen."""

    time: float = -inf
    at: Point = (0, 0)
    screen: Screen | None = None
    button: str = LEFT

    def is_within(self, closeness: _Closeness, now: float, at: Point) -> bool:
        return now - self.time <= closeness.seconds and dist(at, self.at) <= closeness.pixels


class Presses:
    """The part that begins, drags, releases and cancels the press on the top screen."""

    def __init__(self, ui: Toolkit, on_press: Action, charges: Callable[[], bool]) -> None:
        """Call `on_press` as each press begins. `charges` says whether games cost money."""
        self._ui, self._mouse, self._on_press, self._charges = ui, ui.mouse, on_press, charges
        self._navigator: Navigator[Screen] = ui.navigator
        self._began = self._ended = self._explored = _Earlier()

    def point(self, pointer: Pointer) -> None:
        """Act on the pointer's new state."""
        mouse, screen, now = self._mouse, self._navigator.top, self._ui.clock.now
        before, mouse.pointer = mouse.pointer, pointer
        if pointer.cancel:
            self._navigator.cancel_press()
        elif press := mouse.press:
            self._go_on(press, screen)
        elif pointer.buttons and not before.buttons:
            self._begin(pointer, screen)
        elif before.buttons and not pointer.buttons and self._explores(pointer, screen):
            self._explored = _Earlier(now, mouse.at, screen)

    def _explores(self, pointer: Pointer, screen: Screen) -> bool:
        """Return whether a finger only has things spoken, unless it taps twice."""
        return pointer.hidden and self._ui.settings().speech and screen.has_bar

    def _go_on(self, press: Press, screen: Screen) -> None:
        """Follow a press to its release. For an unsteady hand it stays where it began."""
        mouse = self._mouse
        if not (self._ui.settings().steady or self._explores(mouse.pointer, screen)):
            press.at = mouse.at
            press.reach = max(press.reach, dist(press.at, press.origin))
        if press.moved:
            screen.drag(press)
        if press.button not in mouse.pointer.buttons:
            mouse.press, self._ended = None, _Earlier(self._ui.clock.now, press.origin, screen)
            screen.release(press)

    def _begin(self, pointer: Pointer, screen: Screen) -> None:
        """Send a new press to the screen, unless it was not meant."""
        mouse, now, settings = self._mouse, self._ui.clock.now, self._ui.settings()
        button, at = LEFT if LEFT in pointer.buttons else RIGHT, mouse.at
        if explores := self._explores(pointer, screen):
            first, self._explored = self._explored, _Earlier()
            if first.screen is not screen or not first.is_within(_DOUBLE_TAP, now, at):
                return
            at = first.at
        if settings.steady and not pointer.scripted and self._ended.is_within(_TREMOR, now, at):
            return
        is_esc = pointer.keyed and button == RIGHT
        by_hand = not (pointer.scripted or pointer.stepped or is_esc or explores)
        earlier = self._began if by_hand and button == self._began.button else _Earlier()
        repeats = earlier.is_within(_DOUBLE_CLICK, now, at)
        self._began = _Earlier(now, at, screen, button) if by_hand and not repeats else _Earlier()
        is_hasty = earlier.is_within(_HASTY, now, at) and not screen.shows_game and self._charges()
        if screen is not earlier.screen and (repeats or is_hasty):
            return  # it was meant for the screen that the first press has closed
        self._on_press()
        target = screen.target_at(at)
        drags = pointer.drags and not (settings.steady or explores)
        mouse.press = Press(
            button, at, at, target.id if target else None, repeats, drags, pointer.keyed
        )
        screen.press(mouse.press)
