"""A scripted GPIO chip, in this process."""

import errno
import socket
from collections.abc import Callable, Mapping

from hw.inputs.pins import Edge
from hw.settings import GpioSettings


class ScriptedGpio:
    """Stands in for the kernel: give `request` to `hw.inputs.gpio.Gpio`. `lit` has the lamps."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self.clock = clock
        self.lit: set[int] = set()
        self.switches: set[int] = set()
        self._present = True
        self._pins: _ScriptedPins | None = None

    def request(self, settings: GpioSettings) -> "_ScriptedPins":
        if not self._present:
            raise OSError(errno.ENOENT, "there is no chip")
        self._pins = _ScriptedPins(self)
        return self._pins

    def closed(self, *pins: int) -> None:
        """Joins these pins to ground, and opens the rest."""
        changed, self.switches = self.switches ^ {*pins}, {*pins}
        if self._pins and changed:
            self._pins.queue([Edge(pin, pin in pins, self.clock()) for pin in sorted(changed)])

    def unplug(self) -> None:
        self._present, self.switches = False, set()
        if self._pins:
            self._pins.fail()
        self._pins = None

    def plug(self) -> None:
        self._present = True


class _ScriptedPins:
    chip = "rig"

    def __init__(self, gpio: ScriptedGpio) -> None:
        self._gpio, self._gone = gpio, False
        self._edges: list[Edge] = []
        self._bell, self._ringer = socket.socketpair()

    def queue(self, edges: list[Edge]) -> None:
        if not self._edges and not self._gone:
            self._ringer.send(b"!")
        self._edges += edges

    def fail(self) -> None:
        self.queue([])
        self._gone = True

    def fileno(self) -> int:
        return self._bell.fileno()

    def closed(self) -> set[int]:
        return {*self._gpio.switches}

    def edges(self) -> list[Edge]:
        self._bell.recv(16)
        if self._gone:
            raise OSError(errno.ENODEV, "No such device")
        edges, self._edges = self._edges, []
        return edges

    def light(self, lamps: Mapping[int, bool]) -> None:
        self._gpio.lit = {pin for pin, lit in lamps.items() if lit}

    def close(self) -> None:
        self._gone = True
        self._bell.close()
        self._ringer.close()
