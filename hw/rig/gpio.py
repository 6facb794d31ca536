"""A scripted GPIO chip, in this process."""

import errno
import socket
from collections.abc import Callable, Mapping

from hw.inputs.pins import Edge
from hw.settings import GpioSettings


class ScriptedGpio:
    """A stand-in for the kernel's GPIO chip.

    Pass its `request` to `hw.inputs.gpio.Gpio`. `lit` holds the pins whose lamps are on.
    """

    def __init__(self, clock: Callable[[], float]) -> None:
        self.clock = clock
        self.lit: set[int] = set()
        self.switches: set[int] = set()
        self._present = True
        self._pins: _ScriptedPins | None = None

    def request(self, settings: GpioSettings) -> "_ScriptedPins":
        """Return the scripted pins, or raise OSError while the chip is unplugged."""
        if not self._present:
            raise OSError(errno.ENOENT, "there is no chip")
        self._pins = _ScriptedPins(self)
        return self._pins

    def closed(self, *pins: int) -> None:
        """Close the switches on these pins, as if joined to ground, and open the rest."""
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
    """The `Pins` of a scripted chip, with a socket pair to wake the reactor."""

    chip = "rig"

    def __init__(self, gpio: ScriptedGpio) -> None:
        self._gpio, self._gone = gpio, False
        self._edges: list[Edge] = []
        self._wake_reader, self._wake_writer = socket.socketpair()

    def queue(self, edges: list[Edge]) -> None:
        """Add edges to be read, and make the descriptor readable."""
        if not self._edges and not self._gone:
            self._wake_writer.send(b"!")
        self._edges += edges

    def fail(self) -> None:
        """Wake the reader, and make its next read fail as if the chip were gone."""
        self.queue([])
        self._gone = True

    def fileno(self) -> int:
        return self._wake_reader.fileno()

    def closed(self) -> set[int]:
        return {*self._gpio.switches}

    def edges(self) -> list[Edge]:
        self._wake_reader.recv(16)
        if self._gone:
            raise OSError(errno.ENODEV, "No such device")
        edges, self._edges = self._edges, []
        return edges

    def light(self, lamps: Mapping[int, bool]) -> None:
        self._gpio.lit = {pin for pin, lit in lamps.items() if lit}

    def close(self) -> None:
        self._gone = True
        self._wake_reader.close()
        self._wake_writer.close()
