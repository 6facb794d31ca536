"""One connected device: it turns its readings into motion, buttons and named events."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from hw.displays.viewport import Place
from hw.events import LEFT, RIGHT, Named
from hw.inputs import codes, keyboard, layouts, matrix
from hw.inputs.coins import TELLING
from hw.inputs.reading import Reading
from hw.inputs.stick import WAYS
from hw.inputs.touch import Touch
from hw.settings import Matrix

if TYPE_CHECKING:
    from hw.inputs.hub import Hub

BOUNCE = 0.010  # a switch that closes again sooner than this was never open
LONG_HOLD = 8.0
JAMMED = 60.0
_TURN = 200  # counts of motion that take an axis in the switch test once across
_MOST_STEPS = 8  # for one reading of a spinner
_SCREENS = {"touch": "calibration"} | dict.fromkeys(
    ("pad", "keyboard", "encoder", "buttons"), "mapping"
)
_MOUSE_BUTTONS = {"primary": LEFT, "secondary": RIGHT}


class Profile(NamedTuple):
    name: str
    kind: str
    port: str = ""
    identity: str = ""  # without one it cannot be calibrated or taught
    layout: Mapping[str, str] = {}  # the role of each switch that it has
    matrix: Matrix | None = None
    moves: bool = False  # it moves the pointer by other means than switches
    bounces: bool = False
    axes: Mapping[int, float] = {}  # those worth showing in a switch test, as they rest


class Device:
    def __init__(self, hub: "Hub", profile: Profile) -> None:
        self.profile = profile
        self.held: dict[str, float] = {}  # and since when
        self.axes = dict(profile.axes)
        self._hub = hub
        self._touch = Touch(hub)
        self._touched = False
        self._roles: dict[str, str] = {}  # as they were when each was pressed
        self._opened: dict[str, float] = {}  # switches that may yet be bouncing
        self._spare = 0.0, 0.0  # motion too small for a pixel or a step

    @property
    def _taught(self) -> Mapping[str, str]:
        return self._hub.lesson(self.profile.identity).buttons

    @property
    def kind(self) -> str:
        return "encoder" if self._taught and self.profile.kind != "pad" else self.profile.kind

    @property
    def layout(self) -> Mapping[str, str]:
        return {**layouts.MOUSE, **self._taught} if self._taught else self.profile.layout

    @property
    def screen_for_it(self) -> str | None:
        """The screen on which it can be set up."""
        return _SCREENS.get(self.profile.kind) if self.profile.identity else None

    @property
    def _types(self) -> bool:
        return self.kind in ("keyboard", "mouse")  # a wireless set is both in one

    def update(self, reading: Reading, at: float = 0) -> None:
        """`at` is when it happened, by any clock: a slow frame must not merge two coin pulses."""
        if reading.lost:
            self.let_go(keep=reading.held)
        self.axes |= {code: reading.axes[code] for code in reading.axes.keys() & self.axes.keys()}
        if self.profile.kind == "touch":
            self._touch_at(reading.place)
        elif reading.place:
            self._hub.mice.move(*self._on_picture(reading.place))
        if any(reading.motion):
            self._move(*reading.motion)
        for switch in self.held.keys() - reading.held - self._opened.keys():
            self._open(switch, at)
        for switch in sorted(
            reading.held, key=lambda each: (self.layout.get(each) not in WAYS, each)
        ):
            self._close(switch, reading, at)
        self._hub.coins.expect(self, TELLING)
        if self._types:
            for event in keyboard.of_text(reading.typed, reading.held):
                self._hub.host.emit(event)

    def let_go(self, keep: frozenset[str] = frozenset()) -> None:
        """Ends every press with no click. Those in `keep` do nothing more until pressed anew."""
        self._hub.mice.drop(self)
        self._touch.let_go()
        self._touched = False
        self._hub.timers.cancel(self)
        self._hub.coins.lose(self)
        self._roles = {
            switch: role
            for switch, role in self._roles.items()
            if role not in _MOUSE_BUTTONS and (role != "coin" or switch in self._opened)
        }
        for switch in self.held.keys() - keep:
            self._release(switch)

    # Places and motion

    def _on_picture(self, raw: Place) -> tuple[int, int]:
        hub = self._hub
        known = hub.lesson(self.profile.identity).matrix or self.profile.matrix
        calibration = hub.host.learner().trial_matrix(self) or known or matrix.IDENTITY
        return hub.host.viewport().to_picture(matrix.apply(calibration, raw))

    def _touch_at(self, raw: Place | None) -> None:
        was, self._touched = self._touched, raw is not None
        if was != self._touched:
            self._time_hold(self._touched)
        if (was or raw) and self._hub.host.learner().hears_touch(self, raw, not was):
            self._touch.spend()
        self._touch.update(raw and self._on_picture(raw))

    def _move(self, dx: float, dy: float) -> None:
        hub = self._hub
        for code, counts in (codes.ABS_X, dx), (codes.ABS_Y, dy):
            self.axes[code] = (self.axes.get(code, 0.5) + counts / _TURN) % 1
        if self.profile.kind == "spinner":
            turned = self._spare[0] + dx + dy
            steps = int(turned / hub.settings.spinner_counts)
            self._spare = turned - steps * hub.settings.spinner_counts, 0
            for _ in range(min(abs(steps), _MOST_STEPS)):
                hub.stick.step("next" if steps > 0 else "previous")
        else:
            speed = hub.settings.speed
            dx, dy = self._spare[0] + dx * speed, self._spare[1] + dy * speed
            self._spare = dx - int(dx), dy - int(dy)
            hub.mice.move(hub.mice.pointer.x + int(dx), hub.mice.pointer.y + int(dy))

    # Switches

    def _open(self, switch: str, at: float) -> None:
        if self.profile.bounces or self._roles.get(switch) == "coin":
            self._opened[switch] = at
            self._hub.timers.after((self, switch), BOUNCE, partial(self._release, switch))
        else:
            self._release(switch)

    def _close(self, switch: str, reading: Reading, at: float) -> None:
        if switch in self._opened:
            if abs(at - self._opened.pop(switch)) < BOUNCE:
                self._hub.timers.cancel((self, switch))
            else:
                self._release(switch)
        if switch not in self.held:
            self.held[switch] = self._hub.timers.clock()
            if not reading.lost:
                self._press(switch, reading)

    def _press(self, switch: str, reading: Reading) -> None:
        hub, role = self._hub, self.layout.get(switch, "")
        if self.profile.kind != "touch":
            self._time_hold(role not in ("coin", *WAYS) and switch.startswith("key"))
        if hub.host.learner().hears_switch(self, switch):
            return
        if self._types and (event := keyboard.of_key(switch, reading.held, hub.host.takes_text())):
            hub.host.emit(event)
            return
        self._roles[switch] = role = self._scanned(role)
        if role in ("primary", "start") and not self.profile.moves:
            hub.stick.claim()
        if role in WAYS:
            hub.stick.push((self, switch), role)
        elif role in _MOUSE_BUTTONS:
            hub.timers.after((self, switch, JAMMED), JAMMED, partial(self._give_up_on, switch))
            self._hold_buttons()
        elif role == "coin":
            hub.coins.close(self, switch)
        elif role:
            hub.host.emit(Named(role))
        if role in ("", *WAYS) and self.profile.kind not in ("touch", "tablet", "touchpad"):
            hub.host.stirred()

    def _scanned(self, role: str) -> str:
        """Switch scanning changes what the two buttons do, except those of a mouse."""
        hub = self._hub
        if role not in _MOUSE_BUTTONS or self.profile.moves or hub.scanning == "off":
            return role
        if hub.scanning == "two":
            return "next" if role == "secondary" else role
        resting = hub.stick.resting
        hub.stick.scan()
        return "" if resting else "primary"

    def _release(self, switch: str) -> None:
        hub = self._hub
        del self.held[switch]
        self._opened.pop(switch, None)
        for timer in (self, switch), (self, switch, JAMMED):
            hub.timers.cancel(timer)
        if self.profile.kind != "touch":
            self._time_hold(False)
        hub.stick.release((self, switch))
        role = self._roles.pop(switch, "")
        if role == "coin":
            hub.coins.open(self, switch)
        elif role in _MOUSE_BUTTONS:
            self._hold_buttons()
            if hub.scanning == "one":
                hub.stick.scan()

    def _hold_buttons(self) -> None:
        self._hub.mice.hold(self, filter(None, map(_MOUSE_BUTTONS.get, self._roles.values())))

    def _give_up_on(self, switch: str) -> None:
        """A jammed button would keep every other device from clicking."""
        if self._roles.pop(switch, None):
            self._hub.mice.drop(self)

    def _time_hold(self, begins: bool) -> None:
        if begins:
            self._hub.timers.after(self, LONG_HOLD, partial(self._hub.host.held_long, self))
        else:
            self._hub.timers.cancel(self)
