"""Finds the first finger in the three ways that a touchscreen can report it."""

from collections.abc import Set
from math import dist

from hw.inputs import codes
from hw.inputs.description import Description

Place = tuple[float, float]

_OVERSHOOT = 0.1  # of an axis; further out than this, a sample is nonsense
_LEAP = 0.06  # of the screen; a resistive panel's sample that leaps further must be confirmed
_FADING = 0.6  # pressure is fading when it falls below this share of the last sample's
_MOST_FINGERS = 64


class Fingers:
    """The base of the trackers that follow the first finger on a device.

    `place` is where that finger is. After it has lifted, any fingers still down are ignored.
    """

    _codes = codes.ABS_MT_X, codes.ABS_MT_Y

    def __init__(self, description: Description) -> None:
        self.place: Place | None = None
        self._axes = [description.axes[code] for code in self._codes]
        self._values = {code: axis.value for code, axis in description.axes.items()}

    def _scaled(self, x: int, y: int) -> Place | None:
        """Scale raw coordinates to fractions of the axes, or return None if far out of range."""
        place = self._axes[0].fraction(x), self._axes[1].fraction(y)
        return place if all(-_OVERSHOOT <= each <= 1 + _OVERSHOOT for each in place) else None

    def _sample(self) -> Place | None:
        """Return the latest place that the device has sent, or None if there is no valid one."""
        return self._scaled(*(self._values[code] for code in self._codes))

    def feed(self, code: int, value: int) -> None:
        """Take a new value of an absolute axis."""
        self._values[code] = value

    def end_contact(self) -> None:
        """Handle SYN_MT_REPORT, which ends one contact in a type A report."""

    def report(self, keys: Set[int]) -> list[Place | None]:
        """Return the first finger's places since the last report. None means that it is up."""
        self.place = self._sample() or self.place
        return [self.place]

    def forget(self) -> None:
        """Ignore the fingers that are down now, as is needed after events were lost."""
        self.place = None


class Hover(Fingers):
    """An absolute pointer, such as a tablet, which has a place even when nothing is pressed."""

    _codes = codes.ABS_X, codes.ABS_Y


class Single(Hover):
    """A single-touch screen, such as a resistive one, whose stray samples are filtered out.

    A sample that leaps far is held back until the next one confirms it. If the finger lifts
    instead, the leap counts unless the pressure was fading.
    """

    def __init__(self, description: Description) -> None:
        super().__init__(description)
        self._button = codes.BTN_TOUCH if codes.BTN_TOUCH in description.keys else codes.BTN_LEFT
        self._leap: Place | None = None
        self._pressure = 0
        self._faded = self._ignoring = False

    def report(self, keys: Set[int]) -> list[Place | None]:
        leap, self._leap = self._leap, None
        if self._button not in keys:
            self.place, self._ignoring = None, False
            return [leap, None] if leap and not self._faded else [None]
        sample, pressure = self._sample(), self._values.get(codes.ABS_PRESSURE, 0)
        if sample and not self._ignoring:
            step = dist(sample, self.place or sample)
            if step <= _LEAP or (leap and dist(sample, leap) < step):
                self.place, self._pressure = sample, pressure
            else:
                self._leap, self._faded = sample, pressure < self._pressure * _FADING
        return [self.place]

    def forget(self) -> None:
        self.place, self._leap, self._ignoring = None, None, True


class Anonymous(Fingers):
    """A multi-touch screen of type A, where each report lists all contacts in any order."""

    def __init__(self, description: Description) -> None:
        super().__init__(description)
        self._has_button = codes.BTN_TOUCH in description.keys
        self._contacts: list[Place | None] = []
        self._fresh = self._ignoring = False
        self._count = 0

    def feed(self, code: int, value: int) -> None:
        super().feed(code, value)
        self._fresh |= code in self._codes

    def end_contact(self) -> None:
        if self._fresh and len(self._contacts) < _MOST_FINGERS:
            self._contacts.append(self._sample())
        self._fresh = False

    def report(self, keys: Set[int]) -> list[Place | None]:
        self.end_contact()
        contacts, self._contacts = self._contacts, []
        if not contacts or (self._has_button and codes.BTN_TOUCH not in keys):
            self.place, self._ignoring = None, False
        elif not self._ignoring and (sound := [each for each in contacts if each]):
            last = self.place or sound[0]
            self.place = min(sound, key=lambda each: dist(each, last))
            if len(contacts) < self._count and dist(self.place, last) > _LEAP:
                self.forget()  # the finger that lifted was the first one
        self._count = len(contacts)
        return [self.place]

    def forget(self) -> None:
        self.place, self._ignoring = None, True


class Slotted(Fingers):
    """A multi-touch screen of type B, where each contact has a slot and only changes are sent."""

    def __init__(self, description: Description) -> None:
        super().__init__(description)
        self._slots: dict[tuple[int, int], int] = {}
        self._down: dict[int, int] = {}  # the tracking id in each slot
        self._first: int | None = None
        self._passed: list[Place | None] = []

    def feed(self, code: int, value: int) -> None:
        super().feed(code, value)
        slot = self._values[codes.ABS_MT_SLOT] % _MOST_FINGERS
        if code in self._codes:
            self._slots[slot, code] = value
        elif code == codes.ABS_MT_TRACKING_ID and value != self._down.get(slot):
            self._down.pop(slot, None)
            if slot == self._first:
                self._passed = [self._sample() or self.place, None]
                self.place = self._first = None
            if value >= 0:
                self._first = self._first if self._down else slot
                self._down[slot] = value

    def _sample(self) -> Place | None:
        if self._first is None:
            return None
        # A value that the slot had before we opened the device is not sent again.
        x = self._slots.get((self._first, codes.ABS_MT_X), self._values.get(codes.ABS_X, 0))
        y = self._slots.get((self._first, codes.ABS_MT_Y), self._values.get(codes.ABS_Y, 0))
        return self._scaled(x, y)

    def report(self, keys: Set[int]) -> list[Place | None]:
        passed, self._passed = self._passed, []
        return passed + super().report(keys)

    def forget(self) -> None:
        self.place, self._first, self._down, self._passed = None, None, {}, []


def fingers_of(description: Description, kind: str) -> Fingers | None:
    """Return the finger tracker that suits a device, or None if it reports no place."""
    axes = description.axes.keys()
    if kind not in ("touch", "touchpad", "tablet"):
        return None
    if kind != "tablet" and description.has_fingers:
        return (Slotted if codes.ABS_MT_SLOT in axes else Anonymous)(description)
    if axes >= {codes.ABS_X, codes.ABS_Y}:
        return (Hover if kind == "tablet" else Single)(description)
    return None
