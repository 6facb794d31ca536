"""Where each input event goes: to the model, to a screen of its own, or to the screen on top."""

from collections.abc import Callable
from math import dist, inf
from typing import NamedTuple

from hw.events import LEFT, RIGHT, Event, Named, Pointer, Typed
from kiosk.model.machine.modes import Mode, Modes
from kiosk.model.operator.pin import ServicePin
from kiosk.screens.routes import Route
from kiosk.screens.shared.hardware import HardwareControls
from kiosk.screens.shared.help_line import HelpLine
from kiosk.ui.buttons import Action
from kiosk.ui.ega.canvas import Point
from kiosk.ui.mouse import Press
from kiosk.ui.navigator import Navigator
from kiosk.ui.screen import Screen
from kiosk.ui.toolkit import Toolkit

_DOUBLE_SECONDS, _DOUBLE_REACH = 0.35, 16  # the most between a double click's two presses
_WARY_SECONDS, _WARY_REACH = 0.8, 40  # the same for a press on a new screen, where games cost money


class _EarlierPress(NamedTuple):
    """A press that may turn out to be the first half of a double click."""

    time: float = -inf
    at: Point = (0, 0)
    screen: Screen | None = None
    button: str = LEFT


class InputRouter:
    """The router that turns pointer events into presses and drags, and acts on named buttons."""

    def __init__(
        self,
        ui: Toolkit,
        modes: Modes,
        pin: ServicePin,
        help_line: HelpLine,
        hardware: HardwareControls,
        quit_program: Action,
    ) -> None:
        self._ui, self._mouse = ui, ui.mouse
        self._navigator: Navigator[Screen] = ui.navigator
        self._modes, self._help_line, self._hardware = modes, help_line, hardware
        self._pin, self._quit = pin, quit_program
        self._earlier = _EarlierPress()
        self.is_wary: Callable[[], bool] = bool  # whether a stray press could spend a credit

    def handle(self, event: Event) -> None:
        """Route one input event, and count it as activity."""
        self._modes.note_activity()
        match event:
            case Pointer():
                self._point(event)
            case Named(name):
                self._press_named(name)
            case Typed(character):
                if not self._navigator.top.takes_text:
                    self._navigator.cancel_press()
                    self._help_line.dismiss()
                self._navigator.top.typed(character)

    def _press_named(self, name: str) -> None:
        """Act on a named button that works on any screen, or else pass it to the top screen."""
        self._navigator.cancel_press()
        self._help_line.dismiss()
        if name in ("service", "unlock") and self._modes.current is not Mode.SERVICE:
            self._open_service(asks=name == "unlock" and self._pin.required)
        elif name == "exit" and self._modes.privileged:
            self._quit()
        elif open_screen := self._opener(name):
            open_screen()
        else:
            self._navigator.top.key(name)

    def _open_service(self, asks: bool) -> None:
        """Enter the service menu, or with `asks` open the screen that asks for its PIN.

        Only the `unlock` button asks, since it is the service button of a device that a player may
        be holding.
        """
        if not asks:
            self._modes.enter(Mode.SERVICE)
        elif self._navigator.top.name != "pin" and self._navigator.top.may_be_covered:
            if self._modes.current in (Mode.TITLE, Mode.ATTRACT):
                self._modes.enter(Mode.MENU)
            self._navigator.open(Route.UNLOCK)

    def _opener(self, name: str) -> Action | None:
        """Return the action for a button that opens its own screen from anywhere.

        Return None for any other button, or if that screen is open already or may not open now.
        """
        is_open = any(screen.name == name for screen in self._navigator.stack)
        if is_open or self._modes.current is Mode.ATTRACT or not self._navigator.top.may_be_covered:
            return None
        if name == "help":
            return self._navigator.opener(Route.HELP)
        buttons = self._hardware.setup_buttons(self._ui) if self._modes.privileged else []
        return next((button.action for button in buttons if button.id == name), None)

    def _point(self, pointer: Pointer) -> None:
        """Begin, drag, release or cancel a press, according to the pointer's new state."""
        mouse, screen = self._mouse, self._navigator.top
        before, mouse.pointer = mouse.pointer, pointer
        if pointer.cancel:
            self._navigator.cancel_press()
        elif press := mouse.press:
            press.at = mouse.at
            press.reach = max(press.reach, dist(press.at, press.origin))
            if press.moved:
                screen.drag(press)
            if press.button not in pointer.buttons:
                mouse.press = None
                screen.release(press)
        elif pointer.buttons and not before.buttons:
            self._begin_press(pointer, screen)

    def _begin_press(self, pointer: Pointer, screen: Screen) -> None:
        """Send a new press to the screen, marked if it completes a double click.

        The second half of a double click never reaches a screen that the first has opened.
        """
        mouse, now, earlier = self._mouse, self._ui.clock.now, self._earlier
        button = LEFT if LEFT in pointer.buttons else RIGHT
        by_hand = not (pointer.scripted or pointer.stepped or (pointer.keyed and button == RIGHT))
        near = button == earlier.button and dist(mouse.at, earlier.at) <= _DOUBLE_REACH
        repeats = by_hand and near and now - earlier.time <= _DOUBLE_SECONDS
        hasty = dist(mouse.at, earlier.at) <= _WARY_REACH and now - earlier.time <= _WARY_SECONDS
        first = by_hand and not repeats
        self._earlier = _EarlierPress(now, mouse.at, screen, button) if first else _EarlierPress()
        if screen is not earlier.screen and (repeats or (by_hand and hasty and self.is_wary())):
            return
        self._help_line.dismiss()
        target = screen.target_at(mouse.at)
        on = target.id if target else None
        mouse.press = Press(button, mouse.at, mouse.at, on, repeats, pointer.drags, pointer.keyed)
        screen.press(mouse.press)
