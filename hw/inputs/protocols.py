"""The two serial protocols: bytes in, readings out."""

import re
from collections.abc import Callable, Iterable, Mapping, Set
from typing import get_args

from hw.inputs.reading import Reading
from hw.settings import Lamp, PanelName

NAMES: tuple[str, ...] = get_args(PanelName)
LONGEST_LINE = 200

_MOVE = re.compile(rb"move ([-+]?\d{1,6}) ([-+]?\d{1,6})")
_HELD = re.compile(rb"held( (%b))*" % "|".join(NAMES).encode())


class Lines:
    """The text protocol, in which a panel sends HELD and MOVE lines and is sent LIT lines."""

    baud = 115200

    def __init__(self) -> None:
        self._rest = b""
        self._held: frozenset[str] = frozenset()

    def feed(self, data: bytes) -> list[Reading]:
        """Take bytes from the panel, and return a reading for each complete, valid line."""
        *lines, rest = (self._rest + data).split(b"\n")
        self._rest = rest[: LONGEST_LINE + 1]
        readings = []
        for line in lines:
            words = b" ".join(line.lower().split()) if len(line) <= LONGEST_LINE else b""
            if move := _MOVE.fullmatch(words):
                readings.append(Reading(self._held, (int(move[1]), int(move[2]))))
            elif _HELD.fullmatch(words):
                self._held = frozenset(words.decode().split()[1:])
                readings.append(Reading(self._held))
        return readings

    def lamps(self, lit: Set[str]) -> bytes:
        """Return the LIT line that lights these lamps and no others."""
        return " ".join(["LIT", *(name for name in get_args(Lamp) if name in lit)]).encode() + b"\n"

    def silence(self) -> None:
        """Forget the held switches, so that a MOVE after a silence does not press them again."""
        self._held = frozenset()


VERSION, PIN_MODE, PULL_UP, REPORT_PORT, PORT_STATE = 0xF9, 0xF4, 0x0B, 0xD0, 0x90
OUTPUT, SET_PIN = 0x01, 0xF5


def pin(number: int) -> str:
    """Return the name of the switch on a numbered pin."""
    return f"pin {number}"


class Firmata:
    """The Firmata protocol, for a board that runs StandardFirmata.

    Pin reports are ignored until the board has given its version and has been sent its set-up.
    """

    baud = 57600

    def __init__(
        self,
        pins: Iterable[int],
        send: Callable[[bytes], object],
        lamp_pins: Mapping[Lamp, int] = {},
    ) -> None:
        self.greeted, self._lamp_pins = False, lamp_pins
        self._pins, self._send = sorted(set(pins)), send
        self._message: list[int] = []
        self._closed: set[int] = set()

    def feed(self, data: bytes) -> list[Reading]:
        """Take bytes from the board, and return the readings of the messages that they complete."""
        readings = []
        for byte in data:
            if byte & 0x80:
                self._message = [byte]
            elif self._message:
                self._message.append(byte)
            if len(self._message) == 3:
                readings += self._take(*self._message)
                self._message = []
        return readings

    def lamps(self, lit: Set[str]) -> bytes:
        """Return the commands that light these lamps and no others."""
        lamps = self._lamp_pins.items()
        return bytes(byte for name, each in lamps for byte in (SET_PIN, each, name in lit))

    def _take(self, command: int, low: int, high: int) -> list[Reading]:
        """Handle one message: answer a version with the set-up, or read a port's state."""
        if command == VERSION and low == 2:  # also after a reset, which forgets the set-up
            modes = [byte for each in self._pins for byte in (PIN_MODE, each, PULL_UP)]
            modes += [
                byte for each in self._lamp_pins.values() for byte in (PIN_MODE, each, OUTPUT)
            ]
            ports = sorted({each // 8 for each in self._pins})
            self._send(bytes(modes + [byte for port in ports for byte in (REPORT_PORT + port, 1)]))
            self.greeted, self._closed = True, set()
            return [Reading(lost=True)]
        if command & 0xF0 != PORT_STATE or not self.greeted or high > 1:
            return []
        for each in self._pins:
            if each // 8 == command & 0x0F:
                is_open = (low | high << 7) >> each % 8 & 1
                (self._closed.discard if is_open else self._closed.add)(each)
        return [Reading(frozenset(map(pin, self._closed)))]
