"""Turns evdev events, live or recorded, into readings."""

from collections.abc import Mapping, Set

from hw.inputs import codes
from hw.inputs.description import Description
from hw.inputs.fingers import fingers_of
from hw.inputs.keymaps import Typist
from hw.inputs.reading import Reading, axis, key

# The distances from an axis's middle, as fractions of its range, at which a stick counts as pushed
# and as centred again. The gap between them keeps the stick from chattering.
_PUSHED, _CENTRED = 0.25, 0.18
_STICK = codes.ABS_X, codes.ABS_Y, codes.ABS_HAT0X, codes.ABS_HAT0Y
_SHIFTS = {codes.KEY_LEFTSHIFT, codes.KEY_RIGHTSHIFT}
_MOTION = {codes.REL_X: 0, codes.REL_DIAL: 0, codes.REL_Y: 1}


class EventDecoder:
    """The state of one evdev device, built up from its events."""

    def __init__(self, description: Description, kind: str, keymap: str) -> None:
        self.out_of_step = False  # events were lost, and `resync` is due
        self._description, self._kind, self._typist = description, kind, Typist(keymap)
        self._fingers = fingers_of(description, kind)
        self._has_stick = kind in ("pad", "encoder", "buttons") or "joystick" in description.classes
        self._keys: set[int] = set()
        self._changed: set[int] = set()
        self._axes: dict[int, float] = {}
        self._pushed: dict[int, str] = {}
        self._motion = [0.0, 0.0]
        self._typed = ""
        self._dropping = False

    def feed(self, kind: int, code: int, value: int) -> list[Reading]:
        """Take one evdev event, and return any readings that it completes.

        After SYN_DROPPED, events are discarded up to the next report, which sets `out_of_step`.
        """
        if self._dropping or (kind, code) == (codes.EV_SYN, codes.SYN_DROPPED):
            self.out_of_step = (kind, code) == (codes.EV_SYN, codes.SYN_REPORT)
            self._dropping = not self.out_of_step
        elif (kind, code) == (codes.EV_SYN, codes.SYN_REPORT):
            # At an unplug the kernel itself lets go of every key, in a report that it marks with 1.
            lost = value == 1 and bool(self._changed - self._keys)
            if lost and self._fingers:
                self._fingers.forget()
            return [reading._replace(lost=lost) for reading in self._report()]
        elif (kind, code) == (codes.EV_SYN, codes.SYN_MT_REPORT) and self._fingers:
            self._fingers.end_contact()
        elif kind == codes.EV_KEY and value != 2 and bool(value) != (code in self._keys):
            earlier = self._report() if code in self._changed else []  # down and up in one report
            self._key(code, bool(value))
            return earlier
        elif kind == codes.EV_REL and code in _MOTION:
            self._motion[_MOTION[code]] += value
        elif kind == codes.EV_ABS and code in self._description.axes:
            self._axis(code, value)
        return []

    def resync(self, keys: Set[int], axes: Mapping[int, int]) -> list[Reading]:
        """Adopt the device's present keys and axes after lost events, and return the readings.

        A press that ended among the lost events is cancelled.
        """
        lost = bool(self._keys - keys) or self._kind == "touch"
        self.out_of_step, self._keys = False, set(keys)
        for code, value in axes.items():
            if code <= codes.ABS_MT_SLOT:  # the rest belong to one slot or another
                self._axis(code, value)
        if self._fingers:
            self._fingers.forget()
        return [reading._replace(lost=lost) for reading in self._report()]

    def _key(self, code: int, down: bool) -> None:
        """Record that a key has changed, and what it types if it went down."""
        self._changed.add(code)
        self._keys ^= {code}
        if down:
            self._typed += self._typist.press(code, bool(self._keys & _SHIFTS))

    def _axis(self, code: int, value: int) -> None:
        """Record an axis's value, as a finger's position or as a push of a stick."""
        scale = self._description.axes[code]
        self._axes[code] = scale.fraction(value)
        if self._fingers:
            self._fingers.feed(code, value)
        if self._fingers or not self._has_stick:
            return
        lean = self._axes[code] - 0.5
        if code not in _STICK and (scale.fraction(scale.value) - 0.5) * lean > _CENTRED**2:
            lean = 0  # a trigger rests at one end
        switch = axis(code, "+" if lean > 0 else "-")
        if abs(lean) > (_CENTRED if self._pushed.get(code) == switch else _PUSHED):
            self._pushed[code] = switch
        else:
            self._pushed.pop(code, None)

    def _report(self) -> list[Reading]:
        """Return the readings for the events since the last report, and begin the next.

        There is one reading for each place of the finger. Only the first carries motion and text.
        """
        held = frozenset([*map(key, self._keys), *self._pushed.values()])
        places = self._fingers.report(self._keys) if self._fingers else [None]
        state = Reading(held, axes=dict(self._axes))
        first = state._replace(motion=(self._motion[0], self._motion[1]), typed=self._typed)
        self._motion, self._typed, self._changed = [0, 0], "", set()
        return [(state if n else first)._replace(place=at) for n, at in enumerate(places)]
