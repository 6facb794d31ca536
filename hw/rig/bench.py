"""A hub with no game behind it, on a clock that is turned by hand."""

from collections.abc import Callable, Sequence

from hw.events import Event, Named, Pointer
from hw.faults import Fault
from hw.inputs.event_decoder import EventDecoder
from hw.inputs.host import Host
from hw.inputs.hub import Hub
from hw.inputs.recording import Recording
from hw.mice import Mice
from hw.settings import DeviceRule, InputSettings
from hw.timers import Timers

_LONGEST_GAP = 60  # seconds of a gap in a recording for which timers, such as repeats, run


class Bench:
    """A hub that records its events and faults, for tests.

    Set `host.stops` and `host.targets` to give it a screen.
    """

    def __init__(
        self,
        settings: InputSettings | None = None,
        rules: Sequence[DeviceRule] = (),
        emit: Callable[[Event], None] | None = None,
    ) -> None:
        self.time = 0.0
        self.events: list[Event] = []
        self.faults: list[Fault] = []
        self.host = Host(emit or self.events.append, self.faults.append)
        timers = Timers(lambda: self.time)
        self.hub = Hub(self.host, Mice(self.host.emit), timers, settings or InputSettings(), rules)

    def pass_time(self, seconds: float) -> None:
        """Advance the clock, running each timer at the time when it is due."""
        end = self.time + seconds
        while self.hub.timers.due <= end:
            self.time = max(self.hub.timers.due, self.time)
            self.hub.timers.run()
        self.time = end

    def play(self, recording: Recording) -> None:
        """Attach a recording's device, play its events starting from now, and detach it."""
        profile = self.hub.profile(recording.description)
        device = self.hub.attach(profile)
        decoder = EventDecoder(recording.description, profile.kind, self.hub.settings.keymap)
        start = self.time
        for time, kind, code, value in recording.events:
            now = max(start + (time - recording.events[0].time), self.time)
            self.pass_time(min(now - self.time, _LONGEST_GAP))
            self.time = now
            readings = decoder.feed(kind, code, value)
            for reading in decoder.resync(set(), {}) if decoder.out_of_step else readings:
                device.update(reading, now)
        self.hub.detach(device)

    @property
    def pointer(self) -> Pointer:
        return self.hub.mice.pointer

    @property
    def named(self) -> list[str]:
        """The names of the named events so far, in order."""
        return [event.name for event in self.events if isinstance(event, Named)]

    def _edges(self) -> list[tuple[Pointer, Pointer]]:
        """Return each pointer event paired with the one before it, as (before, now)."""
        pointers = [event for event in self.events if isinstance(event, Pointer)]
        return [*zip([Pointer(0, 0), *pointers], pointers, strict=False)]

    @property
    def presses(self) -> list[tuple[str, int, int]]:
        """The button and position of each press so far."""
        return [
            (button, now.x, now.y)
            for before, now in self._edges()
            for button in sorted(now.buttons - before.buttons)
        ]

    @property
    def releases(self) -> list[tuple[str, int, int]]:
        """The button and position of each click or drop so far. A cancelled press has none."""
        return [
            (button, now.x, now.y)
            for before, now in self._edges()
            for button in sorted(before.buttons - now.buttons)
            if not now.cancel
        ]
