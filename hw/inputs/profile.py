"""What a device is taken for, and what its switches mean."""

from collections.abc import Mapping
from typing import NamedTuple

from hw.settings import Matrix

_SETUP_SCREENS = {"touch": "calibration"} | dict.fromkeys(
    ("pad", "keyboard", "encoder", "buttons", "remote"), "mapping"
)


class Profile(NamedTuple):
    name: str
    kind: str
    port: str = ""
    identity: str = ""  # without one it cannot be calibrated or mapped
    layout: Mapping[str, str] = {}  # the role of each switch that it has
    matrix: Matrix | None = None
    moves: bool = False  # it moves the pointer by other means than switches
    types: bool = False  # it has letters and hot keys, whatever else it is
    bounces: bool = False
    tells_all: bool = False  # each reading has every switch, even the first
    guarded_layout: Mapping[str, str] = {}  # the roles that differ where there is a price or a PIN
    axes: Mapping[int, float] = {}  # those worth showing in a switch test, as they rest

    @property
    def setup_screen(self) -> str | None:
        """The name of the screen on which it can be calibrated or mapped."""
        return _SETUP_SCREENS.get(self.kind) if self.identity else None
