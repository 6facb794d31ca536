"""Where each input event goes: to the model, to a screen of its own, or to the screen on top."""

from hw.events import Event, Named, Pointer, Typed
from kiosk.app.presses import Presses
from kiosk.model.cabinet import Cabinet
from kiosk.model.machine.modes import Mode
from kiosk.screens.routes import Route
from kiosk.screens.shared.hardware import HardwareControls
from kiosk.screens.shared.help_line import HelpLine
from kiosk.ui.buttons import Action
from kiosk.ui.navigator import Navigator
from kiosk.ui.screen import Screen
from kiosk.ui.toolkit import Toolkit


class InputRouter:
    """The router that passes pointer events on to `presses`, and acts on keys and named buttons."""

    def __init__(
        self,
        ui: Toolkit,
        model: Cabinet,
        help_line: HelpLine,
        hardware: HardwareControls,
        quit_program: Action,
    ) -> None:
        self._ui = ui
        self._navigator: Navigator[Screen] = ui.navigator
        self._modes, self._help_line, self._hardware = model.modes, help_line, hardware
        self._pin, self._quit = model.pin, quit_program
        self._presses = Presses(ui, help_line.dismiss, lambda: model.dealer.charges)

    def handle(self, event: Event) -> None:
        """Route one input event, and count it as activity."""
        self._modes.note_activity()
        match event:
            case Pointer():
                self._presses.point(event)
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
