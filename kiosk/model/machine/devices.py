"""What the cabinet remembers about its own input devices and its window."""

from collections.abc import Mapping

from msgspec.structs import replace

from hw.inputs.calibration import DeviceCalibration, calibration_in, with_calibrations
from kiosk.storage.schema import DEVICES, FAULTS, WINDOW, FaultLog
from kiosk.storage.store import Store


class DeviceMemory:
    """The stored touch calibrations, button mappings, coin switches' states and window's place."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def calibrations(self) -> object:
        """Return every device's calibration, in the form that hw.inputs.calibration reads."""
        return self._store.get(DEVICES, None)

    def is_calibrated(self, identity: str) -> bool:
        return calibration_in(self.calibrations(), identity) != DeviceCalibration()

    def calibrate(self, devices: Mapping[str, DeviceCalibration]) -> None:
        """Store calibrations, keyed by device identity. A blank one erases the earlier one."""
        self._store.put(DEVICES, with_calibrations(self.calibrations(), devices))

    def coin_switches(self) -> tuple[list[str], list[str]]:
        """Return the coin switches that were last seen closed, and those that were stuck."""
        log = self._store.get(FAULTS, FaultLog())
        return log.closed_coins, log.stuck_coins

    def keep_coin_switches(self, closed: list[str], stuck: list[str]) -> None:
        """Store which coin switches are closed and which are stuck, for the next start."""
        log = self._store.get(FAULTS, FaultLog())
        with self._store.transaction(wait=False):
            self._store.put(FAULTS, replace(log, closed_coins=closed, stuck_coins=stuck))

    def window(self) -> tuple[int, int, int, int] | None:
        """Return the left, top, width and height that the window last had, if it was ever moved."""
        return self._store.get(WINDOW, None)

    def keep_window(self, place: tuple[int, int, int, int]) -> None:
        with self._store.transaction(wait=False):
            self._store.put(WINDOW, place)
