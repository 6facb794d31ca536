"""What the screens need of the hardware."""

from hw.displays.monitor import Monitor
from hw.inputs.hub import DeviceView, Hub
from hw.inputs.profile import Profile
from hw.outputs.bank import Outputs
from kiosk.i18n.translator import N_
from kiosk.screens.routes import Route
from kiosk.ui.buttons import Button
from kiosk.ui.sounds import Loudspeaker
from kiosk.ui.toolkit import Toolkit

_SETUP_SCREENS = [
    ("calibration", Route.CALIBRATION, N_("Touch"), N_("Calibrate the touchscreen.")),
    ("mapping", Route.MAPPING, N_("Buttons"), N_("Teach the game your stick and buttons.")),
]


class HardwareControls:
    """The screens' access to the connected devices, the display, the lamps and the sound."""

    def __init__(self, hub: Hub, outputs: Outputs, monitor: Monitor, speaker: Loudspeaker) -> None:
        self._hub, self.outputs, self.monitor, self.speaker = hub, outputs, monitor, speaker

    def devices(self) -> list[DeviceView]:
        """Return a snapshot of every connected device, for the switch test."""
        return self._hub.devices()

    def profiles(self) -> list[Profile]:
        """Return what each connected device is taken for."""
        return [device.profile for device in self._hub.attached]

    @property
    def counts_coins(self) -> bool:
        """Whether a coin would be heard now."""
        return self._hub.counts_coins

    @property
    def is_deaf(self) -> bool:
        """Whether the game has a screen of its own, but as yet no device to play with."""
        display = self.monitor.display
        return bool(display and display.console) and not self._hub.attached

    @property
    def has_touch(self) -> bool:
        return any(each.kind == "touch" and each.identity for each in self.profiles())

    def setup_buttons(self, ui: Toolkit) -> list[Button]:
        """Return the buttons for calibration and mapping, each only if a device needs it."""
        _, wanted = ui.translator, {profile.setup_screen for profile in self.profiles()}
        return [
            Button(name, _(label), ui.navigator.opener(route), _(purpose))
            for name, route, label, purpose in _SETUP_SCREENS
            if name in wanted
        ]
