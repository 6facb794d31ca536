"""What the screens need of the hardware. The main loop supplies it."""

from collections.abc import Callable

from msgspec import Struct

from hw.inputs.hub import DeviceView
from hw.inputs.profile import Profile
from hw.settings import Picture
from hw.viewport import UNSCALED, Viewport
from kiosk.i18n.translator import N_
from kiosk.screens.routes import Route
from kiosk.ui.buttons import Button
from kiosk.ui.toolkit import Toolkit

_SETUP_SCREENS = [
    ("calibration", Route.CALIBRATION, N_("Touch"), N_("Calibrate the touchscreen.")),
    ("mapping", Route.MAPPING, N_("Buttons"), N_("Teach the game your stick and buttons.")),
]


class HardwareControls(Struct):
    """The screens' access to the connected devices, the display, the lamps and the sound."""

    devices: Callable[[], list[DeviceView]] = list
    profiles: Callable[[], list[Profile]] = list
    counts_coins: Callable[[], bool] = lambda: True
    viewport: Callable[[], Viewport] = lambda: UNSCALED
    adjust: Callable[[Picture], None] = lambda picture: None
    has_outputs: Callable[[], bool] = bool
    step_counter: Callable[[], None] = lambda: None
    # Returns the name of the sound card last played on, if the game chooses the card itself.
    sound_card: Callable[[], str] = str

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
