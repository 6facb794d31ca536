"""Scripted serial panels, each on a real pseudo-terminal."""

import os
import tty
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from hw.inputs.protocols import OUTPUT, PIN_MODE, PORT_STATE, PULL_UP, REPORT_PORT, SET_PIN, VERSION


class ScriptedPort:
    """A pseudo-terminal that stands in for a board's serial port.

    `path` is a symbolic link that comes and goes, as those in /dev/serial/by-id do.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.plug()

    def plug(self) -> None:
        self._board, self._computer = os.openpty()
        tty.setraw(self._computer)
        self.path.symlink_to(os.ttyname(self._computer))
        self.sent = 0  # bytes, since it was plugged in

    def unplug(self) -> None:
        if self.path.is_symlink():
            self.path.unlink()
            os.close(self._board)
            os.close(self._computer)

    def send(self, data: bytes) -> None:
        """Send bytes to the game, blocking while the terminal's buffer of a few KB is full."""
        self.sent += len(data)
        while data:
            data = data[os.write(self._board, data) :]

    def receive(self) -> bytes:
        """Return what the game has written, without blocking."""
        data = b""
        os.set_blocking(self._board, False)
        with suppress(BlockingIOError):
            data = os.read(self._board, 4096)
        os.set_blocking(self._board, True)
        return data


class ScriptedPanel(ScriptedPort):
    """A panel that speaks the line protocol."""

    def plug(self) -> None:
        super().plug()
        self._rest = b""

    def lit(self) -> list[set[str]]:
        """Return the lamp names of each LIT line that has arrived since the last call."""
        *lines, self._rest = (self._rest + self.receive()).split(b"\n")
        return [set(line.decode().split()[1:]) for line in lines if line.startswith(b"LIT")]

    def held(self, *names: str) -> None:
        """Report that these switches are held, and no others."""
        self.send(f"{' '.join(['HELD', *names])}\n".encode())

    def tap(self, name: str) -> None:
        self.held(name)
        self.held()

    def move(self, dx: int, dy: int) -> None:
        self.send(f"MOVE {dx} {dy}\n".encode())


class ScriptedFirmata(ScriptedPort):
    """A board that runs StandardFirmata.

    Like the real one, it reports only the ports that it was asked for, and pins that have not been
    pulled up read as 0.
    """

    def plug(self) -> None:
        super().plug()
        self.pulled_up: set[int] = set()
        self.reporting: set[int] = set()
        self.lit: set[int] = set()
        self._closed: set[int] = set()
        self._outputs: set[int] = set()

    def boot(self) -> None:
        """Reset the board: forget its set-up, and announce its version and firmware."""
        self.pulled_up, self.reporting, self.lit, self._outputs = set(), set(), set(), set()
        self.send(bytes([VERSION, 2, 5]) + b"\xf0\x79\x02\x05S\x00F\x00\xf7")

    def serve(self) -> None:
        """Carry out the commands that the game has written so far."""
        commands = iter(self.receive())
        for command in commands:
            if command == VERSION:
                self.send(bytes([VERSION, 2, 5]))
            elif command == PIN_MODE:
                pin, mode = next(commands), next(commands)
                self.pulled_up |= {pin} if mode == PULL_UP else set()
                self._outputs |= {pin} if mode == OUTPUT else set()
            elif command == SET_PIN:
                pin, level = next(commands), next(commands)
                self.lit = self.lit | {pin} & self._outputs if level else self.lit - {pin}
            elif command & 0xF0 == REPORT_PORT and next(commands):
                self.reporting.add(command & 0x0F)
                self._report([command & 0x0F])

    def closed(self, *pins: int) -> None:
        """Close the switches on these pins, as if joined to ground, and open the rest."""
        changed, self._closed = self._closed ^ {*pins}, {*pins}
        self._report({pin // 8 for pin in changed} & self.reporting)

    def _report(self, ports: Iterable[int]) -> None:
        """Send the levels of the pins in each of these eight-pin ports."""
        for port in ports:
            levels = sum(1 << pin % 8 for pin in self.pulled_up - self._closed if pin // 8 == port)
            self.send(bytes([PORT_STATE + port, levels & 0x7F, levels >> 7]))
