"""Recordings in evemu's text format, old and new."""

from collections.abc import Iterable
from itertools import count
from math import isfinite
from pathlib import Path
from typing import NamedTuple

from hw.inputs import codes
from hw.inputs.description import Axis, Description

MOST_LINES, _LONGEST_LINE = 1_000_000, 4096
_MOST_BYTES = 128  # of one bit mask
_LIMIT = 2**31


class RecordingError(Exception):
    """A recording cannot be used. The message says why."""


class RecordedEvent(NamedTuple):
    time: float
    type: int
    code: int
    value: int


class Recording(NamedTuple):
    description: Description
    events: list[RecordedEvent]


def _bits(mask: bytes) -> frozenset[int]:
    """Return the numbers of the bits that are set in a little-endian mask."""
    number = int.from_bytes(mask[:_MOST_BYTES], "little")
    return frozenset(bit for bit in range(number.bit_length()) if number >> bit & 1)


def _value(text: str) -> int:
    """Parse a signed 32-bit integer, or raise ValueError."""
    if not -_LIMIT <= (value := int(text)) < _LIMIT:
        raise ValueError
    return value


class _Reader:
    """A parser that collects one device's description and events, line by line."""

    def __init__(self) -> None:
        self.name, self.model = "", Description("").model
        self.events: list[RecordedEvent] = []
        self.axes: dict[int, Axis] = {}
        self.masks: dict[int | str, bytearray] = {}

    def take(self, line: str) -> None:
        """Parse one line, or raise ValueError if it is not in evemu's format."""
        match line.partition("#")[0].split():
            case ["E:", time, kind, code, value] if isfinite(float(time)):
                event = RecordedEvent(float(time), int(kind, 16), int(code, 16), _value(value))
                self.events.append(event)
            case ["N:", *words]:
                self._begin_description(" ".join(words))
            case ["I:", _, maker, product, *_]:
                self.model = f"{int(maker, 16):04x}:{int(product, 16):04x}"
            case ["P:", *mask]:
                self.masks.setdefault("P", bytearray()).extend(bytes.fromhex("".join(mask)))
            case ["B:", kind, *mask]:
                whole = self.masks.setdefault(int(kind, 16), bytearray())
                whole.extend(bytes.fromhex("".join(mask)))
            case ["A:", code, low, high, *_]:  # the rest are fuzz, flat and, if newer, resolution
                self.axes[int(code, 16)] = Axis(_value(low), _value(high))
            case [] | ["L:" | "S:", *_]:
                pass
            case _:
                raise ValueError

    def _begin_description(self, name: str) -> None:
        """Start a device's description, or raise RecordingError if it is a second device.

        A file of events may repeat the description that came before it, and then replaces it.
        """
        if self.name and (name != self.name or self.events):
            raise RecordingError("describes a second device; give one at a time")
        if self.name:
            self.axes, self.masks = {}, {}
        self.name = name

    def description(self) -> Description:
        """Return the description, adding any keys and relative axes that only the events show."""
        keys, relative, properties = (
            _bits(bytes(self.masks.get(each, b""))) for each in (codes.EV_KEY, codes.EV_REL, "P")
        )
        keys |= {event.code for event in self.events if event.type == codes.EV_KEY}
        relative |= {event.code for event in self.events if event.type == codes.EV_REL}
        return Description(self.name, keys, relative, self.axes, properties, self.model)


def read_recording(paths: Iterable[Path | str]) -> Recording:
    """Read one device's description and events, from one file or two."""
    reader = _Reader()
    for path in paths:
        with Path(path).open(encoding="utf-8-sig", errors="replace") as file:
            for number in count(1):
                if not (line := file.readline(_LONGEST_LINE)):
                    break
                if number > MOST_LINES:
                    raise RecordingError(f"{path} has more than {MOST_LINES} lines")
                try:
                    reader.take(line)
                except RecordingError as error:
                    raise RecordingError(f"{path} {error}") from None
                except ValueError:
                    raise RecordingError(f"{path}, line {number}: not in evemu's format") from None
    if not reader.masks and not reader.axes:
        raise RecordingError("the recording does not describe its device; add its .desc file")
    return Recording(reader.description(), reader.events)
