"""What the calibration and mapping screens share."""

from functools import partial
from math import ceil

from hw.inputs.calibration import DeviceCalibration
from hw.inputs.host import RawListener
from kiosk.model.machine.devices import DeviceMemory
from kiosk.model.machine.modes import Modes
from kiosk.screens.shared.hardware import HardwareControls
from kiosk.ui.buttons import Button
from kiosk.ui.screen import Screen
from kiosk.ui.toolkit import Toolkit

PATIENCE = 20  # seconds


class DeviceScreen(Screen, RawListener):
    """A screen that hears raw input. It ends by itself, as its device may be unable to end it."""

    has_bar = False

    def __init__(
        self, ui: Toolkit, hardware: HardwareControls, memory: DeviceMemory, modes: Modes
    ) -> None:
        super().__init__(ui)
        self.hardware, self._memory, self._modes = hardware, memory, modes
        self._deadline = 0.0
        self.begin()

    def begin(self) -> None:
        """Starts from the first step."""
        raise NotImplementedError

    def time_up(self) -> None:
        self.back()

    def allow(self, seconds: float) -> None:
        """Sets the time for the next step."""
        self.clock.tick()  # raw input never reaches the application, which does this
        self._modes.note_activity()
        self._deadline = self.clock.now + seconds

    @property
    def seconds_left(self) -> int:
        return max(ceil(self._deadline - self.clock.now), 1)

    @property
    def due(self) -> float:
        return self._deadline - self.seconds_left + 1

    def tick(self) -> None:
        if self.on_top and self.clock.now >= self._deadline:
            self.time_up()

    def keep(self, calibrations: dict[str, DeviceCalibration]) -> None:
        """Stores these, by their devices' identities, and closes."""
        self._memory.calibrate(calibrations)
        self.back()

    def closing_buttons(self) -> list[Button]:
        """Cancel, and Reset, which forgets what this screen has set for the connected devices."""
        own = (each.identity for each in self.hardware.profiles() if each.setup_screen == self.name)
        blank = {each: DeviceCalibration() for each in own if self._memory.is_calibrated(each)}
        return [
            Button("reset", self._("Reset"), partial(self.keep, blank) if blank else None),
            Button("cancel", self._("Cancel"), self.back),
        ]
