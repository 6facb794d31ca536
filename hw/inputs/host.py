"""What the devices ask of the application. Each is called only when its answer is needed."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct
from pygame import Rect

from hw.displays.viewport import UNSCALED, Place, Viewport
from hw.events import Event
from hw.faults import Fault
from hw.settings import Matrix

if TYPE_CHECKING:
    from hw.inputs.device import Device


class Learner:
    """A screen that hears raw input. Where it answers True, the input goes no further."""

    def hears_touch(self, device: "Device", raw: Place | None, landing: bool) -> bool:
        """`raw` is uncalibrated, and None when the finger lifts."""
        return False

    def hears_switch(self, device: "Device", switch: str) -> bool:
        return False

    def trial_matrix(self, device: "Device") -> Matrix | None:
        """A calibration that is in force only while this screen is on top."""
        return None


class Host(Struct):
    emit: Callable[[Event], None]
    report: Callable[[Fault], object]
    stops: Callable[[], Sequence[Rect]] = list
    targets: Callable[[], Sequence[Rect]] = list
    home: Callable[[], tuple[object, Rect | None]] = lambda: (None, None)  # screen and first stop
    takes_text: Callable[[], bool] = bool
    viewport: Callable[[], Viewport] = lambda: UNSCALED
    learned: Callable[[], object] = dict  # the document of hw.inputs.learned
    learner: Callable[[], Learner] = Learner
    held_long: Callable[["Device"], None] = lambda device: None  # a finger or button, for 8 s
    stirred: Callable[[], None] = lambda: None  # a switch has closed that makes no press
    stuck_coins: Callable[[], Sequence[str]] = list  # as last given to the next
    keep_stuck_coins: Callable[[list[str]], None] = lambda names: None
    plugged: Callable[[], None] = lambda: None  # a device has come or gone
