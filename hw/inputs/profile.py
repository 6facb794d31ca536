"""How a device is treated, and what its switches mean."""

from collections.abc import Mapping
from typing import NamedTuple

from hw.settings import Matrix

_SETUP_SCREENS = {"touch": "calibration"} | dict.fromkeys(
    ("pad", "keyboard", "encoder", "buttons", "remote"), "mapping"
)


class Profile(NamedTuple):
    """The kind, layout and traits that have been decided for one device."""

    name: str
    kind: str
    port: str = ""
    identity: str = ""  # without one it cannot be calibrated or mapped
    layout: Mapping[str, str] = {}  # the role of each switch that it has
    matrix: Matrix | None = None
    moves: bool = False  # it moves the pointer by other means than switches
    types: bool = False  # it has letters and hot keys, whatever else it is
    bounces: bool = False  # its switches need debouncing
    reports_all: bool = False  # every reading, even the first, gives the state of every switch
    guarded_layout: Mapping[str, str] = {}  # the roles that differ where there is a price or a PIN
    axes: Mapping[int, float] = {}  # the axes that the switch test shows, at their resting values

    @property
    def setup_screen(self) -> str | None:
        """The name of the screen that calibrates or maps this device, or None if none does."""
        return _SETUP_SCREENS.get(self.kind) if self.identity else None
