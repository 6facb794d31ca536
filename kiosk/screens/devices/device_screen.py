"""The base class of the calibration and mapping screens."""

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

PATIENCE = 20  # seconds without input after which the screen gives up


class DeviceScreen(Screen, RawListener):
    """A screen that sets a device up by listening to its raw input.

    The screen closes by itself after a while, because the device may be unable to close it.
    """

    has_bar = False

    def __init__(
        self, ui: Toolkit, hardware: HardwareControls, memory: DeviceMemory, modes: Modes
    ) -> None:
        super().__init__(ui)
        self.hardware, self._memory, self._modes = hardware, memory, modes
        self._deadline = 0.0
        self.begin()

    def begin(self) -> None:
        """Start, or start again, from the first step."""
        raise NotImplementedError

    def time_up(self) -> None:
        """React to the end of the time allowed for a step. By default, close the screen."""
        self.back()

    def allow(self, seconds: float) -> None:
        """Give the user this many seconds for the next step."""
        # Raw input never reaches the application, which usually ticks the clock and notes activity.
        self.clock.tick()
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
        """Store the calibrations, which are keyed by device identity, and close the screen."""
        self._memory.calibrate(calibrations)
        self.back()

    def closing_buttons(self) -> list[Button]:
        """Return the Reset and Cancel buttons.

        Reset forgets what this screen has set for the connected devices.
        """
        own = (each.identity for each in self.hardware.profiles() if each.setup_screen == self.name)
        blank = {each: DeviceCalibration() for each in own if self._memory.is_calibrated(each)}
        return [
            Button("reset", self._("Reset"), partial(self.keep, blank) if blank else None),
            Button("cancel", self._("Cancel"), self.back),
        ]
