"""The callbacks through which devices reach the application, each called only when needed."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from pygame import Rect

from hw.events import Event
from hw.faults import Fault
from hw.inputs.profile import Profile
from hw.settings import Matrix
from hw.viewport import UNSCALED, Place, Viewport


class RawListener:
    """A screen that receives raw input. Input for which it returns True goes no further."""

    def hears_touch(self, device: Profile, raw: Place | None, landing: bool) -> bool:
        """Receive a touch, and return True to consume it.

        `raw` is uncalibrated, and is None when the finger lifts. `landing` marks a new touch.
        """
        return False

    def hears_switch(self, device: Profile, switch: str) -> bool:
        """Receive the press of a switch, and return True to consume it."""
        return False

    def trial_matrix(self, device: Profile) -> Matrix | None:
        """Return a touch calibration to use only while this screen is on top, if any."""
        return None


class Host(Struct):
    """The application as the devices see it: where events go, and what is on the screen.

    `targets` gives the rectangles that can be clicked, and `stops` those that a stick steps among.
    """

    emit: Callable[[Event], None]
    report: Callable[[Fault], object]
    stops: Callable[[], Sequence[Rect]] = list
    targets: Callable[[], Sequence[Rect]] = list
    # The screen on top, and the stop at which a stick starts on it.
    home: Callable[[], tuple[object, Rect | None]] = lambda: (None, None)
    takes_text: Callable[[], bool] = bool
    viewport: Callable[[], Viewport] = lambda: UNSCALED
    calibrations: Callable[[], object] = dict  # the document of hw.inputs.calibration
    raw_listener: Callable[[], RawListener] = RawListener
    # Called when a finger or a button has been held for 8 seconds.
    held_long: Callable[[Profile], None] = lambda device: None
    note_activity: Callable[[], None] = lambda: None  # called for input that makes no press
    lingers: Callable[[], bool] = bool  # whether a finger rests by need, so no long press counts
    scan_seconds: Callable[[float], float] = float  # the scanning pace, given the usual one
    guarded: Callable[[], bool] = bool  # whether there is a price or a PIN
    # The closed and the stuck coin switches, as last given to `keep_coin_switches`.
    coin_switches: Callable[[], tuple[list[str], list[str]]] = lambda: ([], [])
    keep_coin_switches: Callable[[list[str], list[str]], None] = lambda closed, stuck: None
    # The window's rectangle on the desktop, as last given to `keep_window`.
    window: Callable[[], Rect | None] = lambda: None
    keep_window: Callable[[Rect], None] = lambda rect: None
