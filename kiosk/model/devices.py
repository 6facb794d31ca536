"""What the cabinet remembers about its own input devices."""

from collections.abc import Mapping

from msgspec.structs import replace

from hw.inputs.calibration import DeviceCalibration, calibration_in, with_calibrations
from kiosk.storage.schema import DEVICES, FAULTS, FaultLog
from kiosk.storage.store import Store


class DeviceMemory:
    """Touch calibrations, button mappings, and the coin switches that are stuck."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def calibrations(self) -> object:
        """All of them, as hw.inputs.calibration reads them."""
        return self._store.get(DEVICES, None)

    def is_calibrated(self, identity: str) -> bool:
        return calibration_in(self.calibrations(), identity) != DeviceCalibration()

    def calibrate(self, devices: Mapping[str, DeviceCalibration]) -> None:
        """By their identities. A blank calibration forgets the one before."""
        self._store.put(DEVICES, with_calibrations(self.calibrations(), devices))

    def stuck_coins(self) -> list[str]:
        return self._store.get(FAULTS, FaultLog()).stuck_coins

    def keep_stuck_coins(self, names: list[str]) -> None:
        with self._store.transaction(wait=False):
            self._store.put(FAULTS, replace(self._store.get(FAULTS, FaultLog()), stuck_coins=names))
