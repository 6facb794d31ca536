"""A GPIO chip's pins, through libgpiod. The kernel debounces them, and times each edge."""

import errno
import os
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from typing import NamedTuple, Protocol

from hw.settings import GpioSettings

_DEBOUNCE = timedelta(milliseconds=5)  # a quarter of the shortest coin pulse
_QUEUE = 1024  # edges that the kernel keeps through a stall; it allows no more
_HEADER = "pinctrl-"  # how the label of a Raspberry Pi's own chip begins


class Edge(NamedTuple):
    """One opening or closing of a switch, with the kernel's timestamp."""

    pin: int
    closed: bool
    at: float  # seconds


class Pins(Protocol):
    """The pins of one [[gpio]] table. Each method may raise OSError if the chip is gone."""

    chip: str

    def fileno(self) -> int:
        """Return a file descriptor that is readable while edges are waiting."""

    def closed(self) -> set[int]:
        """Return the pins whose switches are closed now."""

    def edges(self) -> list[Edge]:
        """Read the waiting edges, oldest first."""

    def light(self, lamps: Mapping[int, bool]) -> None:
        """Turn each of these output pins on or off."""

    def close(self) -> None: ...


def request_pins(settings: GpioSettings) -> Pins:
    """Claim the pins from the kernel, or raise an OSError whose `strerror` is fit to be shown."""
    uses = Counter([*settings.pins.values(), *settings.lamp_pins.values()])
    for number in (number for number, count in uses.items() if count > 1):
        raise OSError(errno.EINVAL, f"pin {number} is named twice")
    try:
        return _KernelPins(settings)
    except ImportError:
        raise OSError(errno.ENOPKG, "the Python package gpiod 2 is not installed") from None


def _find_chip(wanted: str) -> str:
    """Return the device path of the chip that `wanted` names, by path or start of its label.

    Labels are offered because chips' numbers change from one kernel to the next. If `wanted` is
    empty, choose a Raspberry Pi's own chip, or else the first.
    """
    import gpiod

    if os.sep in wanted:
        return wanted
    labels = {}
    for path in sorted(Path("/dev").glob("gpiochip*")):
        with gpiod.Chip(str(path)) as chip:
            labels[chip.get_info().label] = str(path)
    found = [path for label, path in labels.items() if label.startswith(wanted or _HEADER)]
    if found := found or ([] if wanted else [*labels.values()]):
        return found[0]
    raise OSError(errno.ENOENT, f"there is no chip {wanted}".strip())


class _KernelPins:
    """Real pins, requested through libgpiod."""

    def __init__(self, settings: GpioSettings) -> None:
        import gpiod
        from gpiod import line

        self.chip, self._switches = _find_chip(settings.chip), [*settings.pins.values()]
        self._levels = line.Value.INACTIVE, line.Value.ACTIVE
        switch = gpiod.LineSettings(
            direction=line.Direction.INPUT,
            edge_detection=line.Edge.BOTH,
            bias=line.Bias.PULL_UP,
            active_low=True,
            debounce_period=_DEBOUNCE,
        )
        lamp = gpiod.LineSettings(direction=line.Direction.OUTPUT, active_low=settings.active_low)
        wanted = dict.fromkeys(self._switches, switch)
        wanted |= dict.fromkeys(settings.lamp_pins.values(), lamp)
        with gpiod.Chip(self.chip) as chip:
            for number in wanted:
                if number >= chip.get_info().num_lines:
                    raise OSError(errno.EINVAL, f"{self.chip} has no pin {number}")
                if (info := chip.get_line_info(number)).used:
                    raise OSError(errno.EBUSY, f"pin {number} is in use by {info.consumer}")
            self._request = chip.request_lines(dict(wanted.items()), "solitaire-cabinet", _QUEUE)

    def fileno(self) -> int:
        return self._request.fd

    def closed(self) -> set[int]:
        return {pin for pin in self._switches if self._request.get_value(pin) == self._levels[1]}

    def edges(self) -> list[Edge]:
        return [
            Edge(
                each.line_offset, each.event_type == each.Type.RISING_EDGE, each.timestamp_ns / 1e9
            )
            for each in self._request.read_edge_events()
        ]

    def light(self, lamps: Mapping[int, bool]) -> None:
        self._request.set_values({pin: self._levels[lit] for pin, lit in lamps.items()})

    def close(self) -> None:
        with suppress(OSError):
            self._request.release()
