"""One connected device: it turns its readings into motion, buttons and named events."""

from collections.abc import Iterator, Mapping
from functools import partial

from hw.events import LEFT, RIGHT, Named
from hw.inputs import codes, keyboard, layouts, matrix
from hw.inputs.calibration import DeviceCalibration, calibration_in
from hw.inputs.context import InputContext
from hw.inputs.profile import Profile
from hw.inputs.reading import Reading
from hw.inputs.stick import WAYS
from hw.inputs.touch import Touch
from hw.inputs.touchpad import Touchpad
from hw.settings import COIN_SWITCHES
from hw.viewport import Place

BOUNCE = 0.010  # a switch that closes again sooner than this was never open
LONG_HOLD = 8.0
JAMMED = 60.0
_TURN = 200  # counts of motion that take an axis in the switch test once across
_MOST_STEPS = 8  # for one reading of a spinner
_MOUSE_BUTTONS = {"primary": LEFT, "secondary": RIGHT}


class Device:
    """A connected device's held switches and unspent motion, and the events that follow."""

    def __init__(self, context: InputContext, profile: Profile) -> None:
        self.profile = profile
        self.held: dict[str, float] = {}  # and since when
        self.axes = dict(profile.axes)
        self.has_spoken = False
        self._host, self._mice, self._timers = context.host, context.mice, context.timers
        self._settings, self._stick, self._coins = context.settings, context.stick, context.coins
        self._touch, self._touchpad = Touch(context), Touchpad(context.mice)
        self._touched = False
        self._roles: dict[str, str] = {}  # as they were when each was pressed
        self._opened: dict[str, float] = {}  # switches that may yet be bouncing
        self._spare = 0.0, 0.0  # motion too small for a pixel or a step

    @property
    def _calibration(self) -> DeviceCalibration:
        return calibration_in(self._host.calibrations(), self.profile.identity)

    @property
    def kind(self) -> str:
        mapped = self._calibration.buttons
        return "encoder" if mapped and self.profile.kind != "pad" else self.profile.kind

    @property
    def layout(self) -> Mapping[str, str]:
        mapped = self._calibration.buttons
        if mapped:
            return {**layouts.MOUSE, **mapped}
        guarded = self.profile.guarded_layout if self._host.guarded() else {}
        return {**self.profile.layout, **guarded} if guarded else self.profile.layout

    def _coin_switches(self) -> Iterator[str]:
        yield from (switch for switch, role in self.layout.items() if role in COIN_SWITCHES)

    def await_coin_switches(self) -> None:
        """Gives it time to say that a coin switch, last known to be closed, still is."""
        not_held = (switch for switch in self._coin_switches() if switch not in self.held)
        self._coins.expect(self.profile, not_held, self.has_spoken)

    @property
    def _types(self) -> bool:
        return (self.profile.types or self.kind == "keyboard") and not self._calibration.buttons

    def update(self, reading: Reading, at: float = 0) -> None:
        """`at` is when it happened, by any clock: a slow frame must not merge two coin pulses."""
        if reading.lost:
            self.let_go(keep=reading.held)
        self.axes |= {code: reading.axes[code] for code in reading.axes.keys() & self.axes.keys()}
        if self.profile.kind == "touch":
            self._touch_at(reading.place)
        elif self.profile.kind == "touchpad":
            if any(motion := self._touchpad.update(reading.place, reading.held, at)):
                self._move(*motion)
        elif reading.place:
            self._mice.move(*self._on_picture(reading.place))
        if any(reading.motion):
            self._move(*reading.motion)
        for switch in self.held.keys() - reading.held - self._opened.keys():
            self._open(switch, at)
        for switch in sorted(
            reading.held, key=lambda each: (self.layout.get(each) not in WAYS, each)
        ):
            self._close(switch, reading, at)
        self.has_spoken = True
        self.await_coin_switches()
        if self._types:
            for event in keyboard.of_text(reading.typed, reading.held):
                self._host.emit(event)

    def let_go(self, keep: frozenset[str] = frozenset()) -> None:
        """Ends every press with no click. Those in `keep` do nothing more until pressed anew."""
        self._mice.drop(self)
        self._touch.let_go()
        self._touchpad.let_go()
        self._touched = False
        self._timers.cancel(self)
        self._coins.lose(self.profile, self._coin_switches())
        self._roles = {
            switch: role
            for switch, role in self._roles.items()
            if role not in _MOUSE_BUTTONS and (role not in COIN_SWITCHES or switch in self._opened)
        }
        for switch in self.held.keys() - keep:
            self._release(switch)

    # Places and motion

    def _on_screen(self, raw: Place) -> Place:
        known = self._calibration.matrix or self.profile.matrix
        calibration = (
            self._host.raw_listener().trial_matrix(self.profile) or known or matrix.IDENTITY
        )
        return matrix.apply(calibration, raw)

    def _on_picture(self, raw: Place) -> tuple[int, int]:
        return self._host.viewport().to_picture(self._on_screen(raw))

    def _touch_at(self, raw: Place | None) -> None:
        was, self._touched = self._touched, raw is not None
        if was != self._touched:
            self._time_hold(self._touched)
        if (was or raw) and self._host.raw_listener().hears_touch(self.profile, raw, not was):
            self._touch.spend()
        elif raw and not was and self._host.viewport().on_a_band(self._on_screen(raw)):
            self._touch.spend()  # a finger that follows the rules must not press the buttons
            self._host.note_activity()
        self._touch.update(raw and self._on_picture(raw))

    def _move(self, dx: float, dy: float) -> None:
        for code, counts in (codes.ABS_X, dx), (codes.ABS_Y, dy):
            self.axes[code] = (self.axes.get(code, 0.5) + counts / _TURN) % 1
        if self.profile.kind == "spinner":
            turned = self._spare[0] + dx + dy
            steps = int(turned / self._settings.spinner_counts)
            self._spare = turned - steps * self._settings.spinner_counts, 0
            for _ in range(min(abs(steps), _MOST_STEPS)):
                self._stick.step("next" if steps > 0 else "previous")
        else:
            speed = self._settings.speed
            dx, dy = self._spare[0] + dx * speed, self._spare[1] + dy * speed
            self._spare = dx - int(dx), dy - int(dy)
            self._mice.move(self._mice.pointer.x + int(dx), self._mice.pointer.y + int(dy))

    # Switches

    def _open(self, switch: str, at: float) -> None:
        if self.profile.bounces or self._roles.get(switch) in COIN_SWITCHES:
            self._opened[switch] = at
            self._timers.after((self, switch), BOUNCE, partial(self._release, switch))
            self._note_wavering(switch, closed=False)
        else:
            self._release(switch)

    def _close(self, switch: str, reading: Reading, at: float) -> None:
        if switch in self._opened:
            if abs(at - self._opened.pop(switch)) < BOUNCE:
                self._timers.cancel((self, switch))
                self._note_wavering(switch, closed=True)
            else:
                self._release(switch)
        if switch not in self.held:
            self.held[switch] = self._timers.clock()
            if not reading.lost:
                self._press(switch, reading)

    def _note_wavering(self, switch: str, closed: bool) -> None:
        if self._roles.get(switch) in COIN_SWITCHES:
            self._coins.waver(self.profile, switch, closed)

    def _press(self, switch: str, reading: Reading) -> None:
        role = self.layout.get(switch, "")
        if self.profile.kind != "touch":
            self._time_hold(role not in (*COIN_SWITCHES, *WAYS) and switch.startswith("key"))
        if self._host.raw_listener().hears_switch(self.profile._replace(kind=self.kind), switch):
            return
        if self._types and (
            event := keyboard.of_key(switch, reading.held, self._host.takes_text())
        ):
            self._host.emit(event)
            return
        self._roles[switch] = role = self._scanned(role)
        if role in ("primary", "start") and not self.profile.moves:
            self._stick.claim()
        if role in WAYS:
            self._stick.push((self, switch), role)
        elif role in _MOUSE_BUTTONS:
            self._timers.after((self, switch, JAMMED), JAMMED, partial(self._give_up_on, switch))
            self._hold_buttons()
        elif role in COIN_SWITCHES:
            self._coins.close(self.profile, switch, role)
        elif role:
            self._host.emit(Named(role))
        if role in ("", *WAYS) and self.profile.kind not in ("touch", "tablet", "touchpad"):
            self._host.note_activity()

    def _scanned(self, role: str) -> str:
        """Switch scanning changes what the two buttons do, except those of a mouse."""
        if role not in _MOUSE_BUTTONS or self.profile.moves or self._stick.scanning() == "off":
            return role
        if self._stick.scanning() == "two":
            return "next" if role == "secondary" else role
        resting = self._stick.resting
        self._stick.scan()
        return "" if resting else "primary"

    def _release(self, switch: str) -> None:
        del self.held[switch]
        self._opened.pop(switch, None)
        for timer in (self, switch), (self, switch, JAMMED):
            self._timers.cancel(timer)
        if self.profile.kind != "touch":
            self._time_hold(False)
        self._stick.release((self, switch))
        role = self._roles.pop(switch, "")
        if role in COIN_SWITCHES:
            self._coins.open(self.profile, switch)
        elif role in _MOUSE_BUTTONS:
            self._hold_buttons()
            if self._stick.scanning() == "one":
                self._stick.scan()

    def _hold_buttons(self) -> None:
        buttons = filter(None, map(_MOUSE_BUTTONS.get, self._roles.values()))
        scans = not self.profile.moves and self._stick.scanning() != "off"
        self._mice.hold(self, buttons, drags=self.profile.kind != "remote" and not scans)

    def _give_up_on(self, switch: str) -> None:
        """A jammed button would keep every other device from clicking."""
        if self._roles.pop(switch, None):
            self._mice.drop(self)

    def _time_hold(self, begins: bool) -> None:
        if begins:
            self._timers.after(self, LONG_HOLD, partial(self._host.held_long, self.profile))
        else:
            self._timers.cancel(self)
