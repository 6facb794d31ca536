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

BOUNCE = 0.010  # seconds; a switch that closes again sooner than this has only bounced
LONG_HOLD = 8.0  # seconds before the host is told that a finger or button is being held
JAMMED = 60.0  # seconds before a held mouse button is taken to be jammed
_TURN = 200  # counts of motion that sweep an axis once across in the switch test
_MOST_STEPS = 8  # the most steps that one reading of a spinner can make
_MOUSE_BUTTONS = {"primary": LEFT, "secondary": RIGHT}


class Device:
    """One connected device: its held switches and leftover motion, and the events they cause."""

    def __init__(self, context: InputContext, profile: Profile) -> None:
        self.profile = profile
        self.held: dict[str, float] = {}  # each held switch, and the time when it was pressed
        self.axes = dict(profile.axes)
        self.has_spoken = False
        self._host, self._mice, self._timers = context.host, context.mice, context.timers
        self._settings, self._stick, self._coins = context.settings, context.stick, context.coins
        self._touch, self._touchpad = Touch(context), Touchpad(context.mice)
        self._touched = False
        self._roles: dict[str, str] = {}  # each held switch's role at the time it was pressed
        self._opened: dict[str, float] = {}  # when each switch opened, while it may be bouncing
        self._remainder = 0.0, 0.0  # motion too small for a pixel or a step

    @property
    def _calibration(self) -> DeviceCalibration:
        return calibration_in(self._host.calibrations(), self.profile.identity)

    @property
    def kind(self) -> str:
        """The profile's kind, or "encoder" once any device but a pad has had its buttons mapped."""
        mapped = self._calibration.buttons
        return "encoder" if mapped and self.profile.kind != "pad" else self.profile.kind

    @property
    def layout(self) -> Mapping[str, str]:
        """The role of each switch now, allowing for the operator's mapping and a price or PIN."""
        mapped = self._calibration.buttons
        if mapped:
            return {**layouts.MOUSE, **mapped}
        guarded = self.profile.guarded_layout if self._host.guarded() else {}
        return {**self.profile.layout, **guarded} if guarded else self.profile.layout

    def _coin_switches(self) -> Iterator[str]:
        yield from (switch for switch, role in self.layout.items() if role in COIN_SWITCHES)

    def await_coin_switches(self) -> None:
        """Give the device time to confirm that coin switches last seen closed still are."""
        not_held = (switch for switch in self._coin_switches() if switch not in self.held)
        self._coins.expect(self.profile, not_held, self.has_spoken)

    @property
    def _types(self) -> bool:
        """Whether the device's keys type text and act as hot keys, which a mapping turns off."""
        return (self.profile.types or self.kind == "keyboard") and not self._calibration.buttons

    def update(self, reading: Reading, at: float = 0) -> None:
        """Apply one reading: move the pointer, press and release switches, and type.

        `at` is when the reading happened, in seconds on any clock. Debouncing goes by that time, so
        that a slow frame cannot merge two coin pulses.
        """
        typed = reading.typed
        if typed and not self._host.takes_text():
            typed = keyboard.digit_of(reading.held - self.held.keys()) or typed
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
            for event in keyboard.events_for_text(typed, reading.held):
                self._host.emit(event)

    def let_go(self, keep: frozenset[str] = frozenset()) -> None:
        """End every press with no click.

        Switches in `keep` still count as held, but make no click until they are pressed again.
        """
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
        """Calibrate a raw place, with a matrix on trial if there is one, or else the known one."""
        known = self._calibration.matrix or self.profile.matrix
        calibration = (
            self._host.raw_listener().trial_matrix(self.profile) or known or matrix.IDENTITY
        )
        return matrix.apply(calibration, raw)

    def _on_picture(self, raw: Place) -> tuple[int, int]:
        """Convert a raw place to a pixel of the picture."""
        return self._host.viewport().to_picture(self._on_screen(raw))

    def _touch_at(self, raw: Place | None) -> None:
        """Handle a touchscreen's finger at a raw place, or its lifting if `raw` is None.

        The touch makes no click if a raw listener takes it, or if it lands on a band.
        """
        was, self._touched = self._touched, raw is not None
        if was != self._touched:
            self._time_long_hold(self._touched)
        if (was or raw) and self._host.raw_listener().hears_touch(self.profile, raw, not was):
            self._touch.cancel()
        elif raw and not was and self._host.viewport().on_a_band(self._on_screen(raw)):
            self._touch.cancel()  # a finger that traces the rules on a band must press nothing
            self._host.note_activity()
        self._touch.update(raw and self._on_picture(raw))

    def _move(self, dx: float, dy: float) -> None:
        """Turn relative motion into a spinner's steps, or into movement of the pointer."""
        for code, counts in (codes.ABS_X, dx), (codes.ABS_Y, dy):
            self.axes[code] = (self.axes.get(code, 0.5) + counts / _TURN) % 1
        if self.profile.kind == "spinner":
            turned = self._remainder[0] + dx + dy
            steps = int(turned / self._settings.spinner_counts)
            self._remainder = turned - steps * self._settings.spinner_counts, 0
            for _ in range(min(abs(steps), _MOST_STEPS)):
                self._stick.step("next" if steps > 0 else "previous")
        else:
            speed = self._settings.speed
            dx, dy = self._remainder[0] + dx * speed, self._remainder[1] + dy * speed
            self._remainder = dx - int(dx), dy - int(dy)
            self._mice.move(self._mice.pointer.x + int(dx), self._mice.pointer.y + int(dy))

    # Switches

    def _open(self, switch: str, at: float) -> None:
        """Release a switch that has opened, after a delay if it may be bouncing."""
        if self.profile.bounces or self._roles.get(switch) in COIN_SWITCHES:
            self._opened[switch] = at
            self._timers.after((self, switch), BOUNCE, partial(self._release, switch))
            self._note_raw_change(switch, closed=False)
        else:
            self._release(switch)

    def _close(self, switch: str, reading: Reading, at: float) -> None:
        """Handle a switch that is closed, and press it unless it was held or only bounced."""
        if switch in self._opened:
            if abs(at - self._opened.pop(switch)) < BOUNCE:
                self._timers.cancel((self, switch))
                self._note_raw_change(switch, closed=True)
            else:
                self._release(switch)
        if switch not in self.held:
            self.held[switch] = self._timers.clock()
            if not reading.lost:
                self._press(switch, reading)

    def _note_raw_change(self, switch: str, closed: bool) -> None:
        """Pass on a change that is not yet debounced, if the switch is a coin switch."""
        if self._roles.get(switch) in COIN_SWITCHES:
            self._coins.note_raw_change(self.profile, switch, closed)

    def _press(self, switch: str, reading: Reading) -> None:
        """Carry out a newly pressed switch's role, unless a raw listener or typing takes it."""
        role = self.layout.get(switch, "")
        if self.profile.kind != "touch":
            self._time_long_hold(role not in (*COIN_SWITCHES, *WAYS) and switch.startswith("key"))
        if self._host.raw_listener().hears_switch(self.profile._replace(kind=self.kind), switch):
            return
        if self._types and (
            event := keyboard.event_for_key(switch, reading.held, self._host.takes_text())
        ):
            self._host.emit(event)
            return
        self._roles[switch] = role = self._apply_scanning(role)
        if role in ("primary", "start") and not self.profile.moves:
            self._stick.assume_stepping()
        if role in WAYS:
            self._stick.push((self, switch), role)
        elif role in _MOUSE_BUTTONS:
            self._timers.after((self, switch, JAMMED), JAMMED, partial(self._cancel_jammed, switch))
            self._hold_buttons()
        elif role in COIN_SWITCHES:
            self._coins.close(self.profile, switch, role)
        elif role:
            self._host.emit(Named(role))
        if role in ("", *WAYS) and self.profile.kind not in ("touch", "tablet", "touchpad"):
            self._host.note_activity()

    def _apply_scanning(self, role: str) -> str:
        """Return the role that a pressed button has under switch scanning.

        With two switches, the secondary button steps to the next stop. With one, a press restarts
        the scan, and also clicks unless the scan was resting. A mouse's buttons are not affected.
        """
        if role not in _MOUSE_BUTTONS or self.profile.moves or self._stick.scanning() == "off":
            return role
        if self._stick.scanning() == "two":
            return "next" if role == "secondary" else role
        resting = self._stick.resting
        self._stick.scan()
        return "" if resting else "primary"

    def _release(self, switch: str) -> None:
        """Forget a held switch, and end whatever its press began."""
        del self.held[switch]
        self._opened.pop(switch, None)
        for timer in (self, switch), (self, switch, JAMMED):
            self._timers.cancel(timer)
        if self.profile.kind != "touch":
            self._time_long_hold(False)
        self._stick.release((self, switch))
        role = self._roles.pop(switch, "")
        if role in COIN_SWITCHES:
            self._coins.open(self.profile, switch)
        elif role in _MOUSE_BUTTONS:
            self._hold_buttons()
            if self._stick.scanning() == "one":
                self._stick.scan()

    def _hold_buttons(self) -> None:
        """Tell the shared pointer which mouse buttons this device now holds."""
        buttons = filter(None, map(_MOUSE_BUTTONS.get, self._roles.values()))
        scans = not self.profile.moves and self._stick.scanning() != "off"
        drags = self.profile.kind != "remote" and not scans
        keyed = self._types and bool(self._roles.keys() - layouts.MOUSE.keys())
        if buttons:
            self._mice.note_button()
        self._mice.hold(self, buttons, drags=drags, keyed=keyed)

    def _cancel_jammed(self, switch: str) -> None:
        """Cancel the press of a jammed button, which would stop all other devices clicking."""
        if self._roles.pop(switch, None):
            self._mice.drop(self)

    def _time_long_hold(self, begins: bool) -> None:
        """Start or cancel the timer that tells the host of a long hold."""
        if begins:
            self._timers.after(self, LONG_HOLD, partial(self._host.held_long, self.profile))
        else:
            self._timers.cancel(self)
