"""What the devices ask of the application. Each is called only when its answer is needed."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from pygame import Rect

from hw.events import Event
from hw.faults import Fault
from hw.inputs.profile import Profile
from hw.settings import Matrix
from hw.viewport import UNSCALED, Place, Viewport


class RawListener:
    """A screen that hears raw input. Where it answers True, the input goes no further."""

    def hears_touch(self, device: Profile, raw: Place | None, landing: bool) -> bool:
        """`raw` is uncalibrated, and None when the finger lifts."""
        return False

    def hears_switch(self, device: Profile, switch: str) -> bool:
        return False

    def trial_matrix(self, device: Profile) -> Matrix | None:
        """A calibration that is in force only while this screen is on top."""
        return None


class Host(Struct):
    """The application as the devices see it: where events go, and what is on the screen."""

    emit: Callable[[Event], None]
    report: Callable[[Fault], object]
    stops: Callable[[], Sequence[Rect]] = list
    targets: Callable[[], Sequence[Rect]] = list
    home: Callable[[], tuple[object, Rect | None]] = lambda: (None, None)  # screen and first stop
    takes_text: Callable[[], bool] = bool
    viewport: Callable[[], Viewport] = lambda: UNSCALED
    calibrations: Callable[[], object] = dict  # the document of hw.inputs.calibration
    raw_listener: Callable[[], RawListener] = RawListener
    held_long: Callable[[Profile], None] = lambda device: None  # a finger or button, for 8 s
    note_activity: Callable[[], None] = lambda: None  # a switch has closed that makes no press
    guarded: Callable[[], bool] = bool  # there is a price or a PIN
    coin_switches: Callable[[], tuple[list[str], list[str]]] = lambda: ([], [])  # as last kept
    keep_coin_switches: Callable[[list[str], list[str]], None] = lambda closed, stuck: None
