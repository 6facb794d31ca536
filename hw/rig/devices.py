"""Scripted evdev devices: in this process, or in the kernel through uinput."""

from abc import ABC, abstractmethod
from contextlib import suppress
from itertools import count

from hw.events import HEIGHT, WIDTH
from hw.inputs import codes as c
from hw.inputs.description import Description
from hw.inputs.device import Device
from hw.inputs.event_decoder import EventDecoder
from hw.inputs.hub import Hub

RawEvent = tuple[int, int, int]  # type, code, value


class ScriptedDevice(ABC):
    """The base of the scripted devices, which turns a test's actions into evdev events."""

    def __init__(self, description: Description) -> None:
        self.description = description
        self._tracking_ids = count()
        self._fingers: dict[int, tuple[int, int]] = {}
        self.plug()

    @abstractmethod
    def plug(self) -> None: ...

    @abstractmethod
    def _write(self, event: RawEvent) -> None:
        """Deliver one event."""

    def unplug(self) -> None:
        self._fingers.clear()

    def send(self, *events: RawEvent) -> None:
        """Send these events as one report."""
        for event in *events, (c.EV_SYN, c.SYN_REPORT, 0):
            self._write(event)

    def key(self, code: int, down: bool) -> None:
        self.send((c.EV_KEY, code, int(down)))

    def tap(self, *codes: int) -> None:
        """Press these keys in order, and release them in reverse."""
        for code in codes:
            self.key(code, True)
        for code in codes[::-1]:
            self.key(code, False)

    def axis(self, code: int, value: int) -> None:
        self.send((c.EV_ABS, code, value))

    def move(self, dx: int, dy: int) -> None:
        self.send((c.EV_REL, c.REL_X, dx), (c.EV_REL, c.REL_Y, dy))

    def raw_at(self, x: int, y: int) -> tuple[int, int]:
        """Return the raw coordinates of a pixel, if the picture spans the device's whole range."""
        across, down = self.description.axes[c.ABS_X], self.description.axes[c.ABS_Y]
        return (
            round(across.low + (x + 0.5) / WIDTH * (across.high - across.low)),
            round(down.low + (y + 0.5) / HEIGHT * (down.high - down.low)),
        )

    def touch(self, x: int, y: int, finger: int = 0) -> None:
        """Put a finger down at a pixel, or move it there."""
        self.touch_raw(*self.raw_at(x, y), finger)

    def touch_raw(self, x: int, y: int, finger: int = 0) -> None:
        """Put a finger down at the device's raw coordinates, or move it there."""
        landing = [] if finger in self._fingers else [next(self._tracking_ids) % 65536]
        self._fingers[finger] = x, y
        slot = [(c.EV_ABS, c.ABS_MT_TRACKING_ID, each) for each in landing]
        self._send_fingers(finger, *slot, (c.EV_ABS, c.ABS_MT_X, x), (c.EV_ABS, c.ABS_MT_Y, y))

    def lift(self, finger: int = 0) -> None:
        del self._fingers[finger]
        self._send_fingers(finger, (c.EV_ABS, c.ABS_MT_TRACKING_ID, -1))

    def _send_fingers(self, finger: int, *in_slot: RawEvent) -> None:
        """Report the fingers in the device's own protocol. Only type B sends `in_slot`."""
        events: list[RawEvent] = []
        if c.ABS_MT_SLOT in self.description.axes:
            events = [(c.EV_ABS, c.ABS_MT_SLOT, finger), *in_slot]
        elif c.ABS_MT_X in self.description.axes:
            for _, (x, y) in sorted(self._fingers.items()):
                events += (c.EV_ABS, c.ABS_MT_X, x), (c.EV_ABS, c.ABS_MT_Y, y)
                events.append((c.EV_SYN, c.SYN_MT_REPORT, 0))
        for x, y in [*self._fingers.values()][:1]:
            events += (c.EV_ABS, c.ABS_X, x), (c.EV_ABS, c.ABS_Y, y)
        button = c.BTN_TOUCH if c.BTN_TOUCH in self.description.keys else c.BTN_LEFT
        self.send(*events, (c.EV_KEY, button, int(bool(self._fingers))))


class FakeDevice(ScriptedDevice):
    """A device in this process, whose events go through the real decoder into a hub."""

    def __init__(self, description: Description, hub: Hub) -> None:
        self._hub = hub
        super().__init__(description)

    def plug(self) -> None:
        profile = self._hub.profile(self.description)
        self.device: Device = self._hub.attach(profile)
        self._decoder = EventDecoder(self.description, profile.kind, self._hub.settings.keymap)

    def unplug(self) -> None:
        super().unplug()
        self._hub.detach(self.device)

    def _write(self, event: RawEvent) -> None:
        for reading in self._decoder.feed(*event):
            self.device.update(reading, self._hub.timers.clock())


class UinputDevice(ScriptedDevice):
    """A real node in /dev/input, at `path`, for any process to read."""

    def plug(self) -> None:
        import evdev

        own = self.description
        axes = [
            (code, evdev.AbsInfo(axis.value, axis.low, axis.high, 0, 0, 0))
            for code, axis in own.axes.items()
        ]
        able = {c.EV_KEY: [*own.keys], c.EV_REL: [*own.relative], c.EV_ABS: axes}
        self._uinput = evdev.UInput(
            {kind: codes for kind, codes in able.items() if codes},  # type: ignore[misc]
            own.name,
            phys=own.port or "rig",
            input_props=[*own.properties],
        )
        self.path = str(self._uinput.device.path)

    def unplug(self) -> None:
        super().unplug()
        with suppress(OSError):
            self._uinput.close()

    def _write(self, event: RawEvent) -> None:
        self._uinput.write(*event)
