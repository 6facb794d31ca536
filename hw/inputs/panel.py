"""A serial panel, which is opened again whenever it comes back.

A thread reads it, so that each line is timed as it arrives however long a frame takes. A board
sends no times, so a gap counts as bounce only where it is known to have been short.
"""

import os
import threading
import time
from contextlib import suppress
from functools import partial
from math import inf

import serial

from hw.faults import Fault, Trouble
from hw.inputs.device import Device
from hw.inputs.hub import Hub
from hw.inputs.profile import Profile
from hw.inputs.protocols import NAMES, VERSION, Firmata, Lines, pin
from hw.inputs.reading import Reading
from hw.outputs.bank import Outputs
from hw.outputs.channel import METER
from hw.reactor import Reactor
from hw.settings import COIN_SWITCHES, PanelSettings

SILENCE, RETRY = 3.0, 1.5  # seconds before a silent panel's presses end, and between retries
BACKLOG = 64  # readings that may wait for the main loop; after that the port is left unread
_CHUNK = 1024
# The last part of SILENCE has a timer of its own, so that after any stall of the main loop there
# are still this many seconds in which to read a backlog.
_SILENCE_GRACE = 0.5
# After a coin switch closes, the port is polled for _WATCH seconds, once every _WATCH_STEP.
_WATCH, _WATCH_STEP = 0.3, 0.002
_LAMPS_REPEAT = 0.5  # seconds between repeats of the lamps' state
_MOST_UNSENT = 128  # bytes; a board with this many waiting is behind, and is sent nothing new
_REPORT_AFTER = 3  # failures before a fault is reported, as USB may come up after the game


def open_port(settings: PanelSettings) -> serial.Serial:
    """Open a panel's serial port, or raise an OSError whose `strerror` is fit to be shown."""
    baud = settings.baud or (Firmata if settings.protocol == "firmata" else Lines).baud
    try:
        return serial.Serial(settings.port, baud, write_timeout=0.2, exclusive=True)
    except Exception as error:  # pyserial lets ValueError and termios.error through
        number = getattr(error, "errno", None)
        cause = "it is no serial port, or refuses its settings"
        if isinstance(error.__context__, BlockingIOError):
            cause = "another program has it"
        elif number:
            cause = os.strerror(number)
        raise OSError(number, cause) from None


def _profile(settings: PanelSettings) -> Profile:
    kind, port = "spinner" if settings.spinner else "panel", settings.port
    if settings.protocol == "firmata":
        pins: dict[str, str] = {pin(number): role for role, number in settings.pins.items()}
        return Profile(port, kind, port, layout=pins, bounces=True)
    return Profile(port, kind, port, layout={name: name for name in NAMES}, reports_all=True)


class _Connection:
    """One opening of a panel's port, with the thread that reads it."""

    def __init__(self, panel: "Panel", port: serial.Serial, device: Device) -> None:
        self.device, self.port = device, port
        self.received = 0  # bytes
        self.closed = False
        self.opened_at, self._unsent = panel.hub.timers.clock(), b""
        settings = panel.settings
        self.protocol: Firmata | Lines = Lines()
        if settings.protocol == "firmata":
            self.protocol = Firmata(settings.pins.values(), port.write, settings.lamp_pins)
        self.room = threading.Semaphore(BACKLOG)
        self._thread = threading.Thread(target=self._read, args=[panel], daemon=True)
        self._thread.start()

    def _read(self, panel: "Panel") -> None:
        """Read the port in the thread, and hand each reading with its time to the main loop.

        A line-protocol reading in which a coin switch may have opened gets the earliest time at
        which that can have happened, so that a real gap between coins is never taken for bounce.
        """
        clock, watch_until = panel.hub.timers.clock, -inf
        empty_at = -inf  # when the port was last seen empty; what is read arrived later
        coins: frozenset[str] = frozenset()  # the coin switches that are closed
        with suppress(OSError):
            while not self.closed:
                asked_at, waiting = clock(), self.port.in_waiting
                empty_at = empty_at if waiting else asked_at
                if not waiting and time.monotonic() < watch_until:
                    time.sleep(_WATCH_STEP)
                    continue
                data = self.port.read(min(waiting, _CHUNK) or 1)
                readings, now = self.protocol.feed(data), clock()
                for reading in readings:
                    at, before, coins = now, coins, reading.held.intersection(COIN_SWITCHES)
                    if coins:
                        watch_until = time.monotonic() + _WATCH
                    if isinstance(self.protocol, Lines) and (before - coins or not coins):
                        # Use the earliest time at which a switch can have opened.
                        at = empty_at if len(readings) == 1 and coins <= before else -inf
                    self.room.acquire()
                    panel.reactor.call(partial(panel.take, self, reading, at))
                self.received += len(data)
        panel.reactor.call(partial(panel.lose, self))

    def send(self, message: bytes) -> bool:
        """Send a message without blocking. Return False, and drop it, if the board is behind.

        The rest of a message that was only partly written is sent by a later call.
        """
        with suppress(OSError):
            taken = not self._unsent and self.port.out_waiting < _MOST_UNSENT
            data = self._unsent or message * taken
            # pyserial's own write waits, or else spins, while a Unix port is full.
            sent = (
                os.write(self.port.fileno(), data) if os.name == "posix" else self.port.write(data)
            )
            self._unsent = data[sent or 0 :]
            return taken
        return False

    def close(self) -> None:
        self.closed = True
        self.room.release(_CHUNK)
        self.port.cancel_read()
        self._thread.join()
        with suppress(Exception):  # pyserial lets termios.error through
            if self._unsent or self.port.out_waiting >= _MOST_UNSENT:
                self.port.reset_output_buffer()  # or closing would wait for it
        with suppress(OSError):
            self.port.close()


class Panel:
    """The switches and lamps of one [[panel]] table."""

    def __init__(
        self, settings: PanelSettings, hub: Hub, reactor: Reactor, outputs: Outputs | None = None
    ) -> None:
        self.settings, self.hub, self.reactor = settings, hub, reactor
        self.connection: _Connection | None = None
        self._failures = 0
        self._fault: Fault | None = None
        self._connect()
        line = settings.protocol == "line"
        if outputs and (settings.lamps if line else settings.lamp_pins):
            has_counter = line or METER in settings.lamp_pins
            outputs.add(self._show, has_counter, _LAMPS_REPEAT).refresh()

    def _show(self, lit: frozenset[str]) -> bool:
        """Send the board the lamps that are lit, and return whether it can be taken to have them.

        The coin counter's steps are held back while the board is starting, as it would miss them.
        """
        if not (connection := self.connection):
            return False
        if isinstance(connection.protocol, Firmata) and not connection.protocol.greeted:
            return False
        waited = self.hub.timers.clock() >= connection.opened_at + SILENCE
        awake = connection.device.has_spoken or waited
        return connection.send(connection.protocol.lamps(lit if awake else lit - {METER})) and awake

    def _connect(self) -> None:
        """Open the port and attach it as a device, or else try again later."""
        try:
            port = open_port(self.settings)
        except OSError as error:
            self._failures += 1
            if self._failures == _REPORT_AFTER:
                self._fault = Fault(Trouble.CANNOT_OPEN, f"{self.settings.port}: {error.strerror}")
                self.hub.host.report(self._fault)
            self.hub.timers.after(self, RETRY, self._connect)
            return
        if self._fault:
            self.hub.host.report(self._fault._replace(over=True))
        self._failures, self._fault = 0, None
        self.connection = _Connection(self, port, self.hub.attach(_profile(self.settings)))
        self.hub.timers.after(self, RETRY, partial(self._greet, self.connection))

    def _greet(self, connection: _Connection) -> None:
        """Ask a Firmata board for its version, repeatedly until it answers.

        A board that does not reset when its port is opened does not send its version unasked.
        """
        if isinstance(connection.protocol, Firmata) and not connection.protocol.greeted:
            with suppress(OSError):
                connection.port.write(bytes([VERSION]))
            self.hub.timers.after(self, RETRY, partial(self._greet, connection))

    def take(self, connection: _Connection, reading: Reading, at: float) -> None:
        """Apply a reading from the thread, and restart the line protocol's silence timer."""
        connection.room.release()
        if not connection.closed:
            connection.device.update(reading, at)
            if isinstance(connection.protocol, Lines):
                silent = partial(self._time_out, connection.protocol, connection.device)
                nearly = partial(self.hub.timers.after, self, _SILENCE_GRACE, silent)
                self.hub.timers.after(self, SILENCE - _SILENCE_GRACE, nearly)

    @staticmethod
    def _time_out(lines: Lines, device: Device) -> None:
        """End the presses of a panel that has sent nothing for SILENCE seconds."""
        lines.silence()
        device.let_go()

    def lose(self, connection: _Connection) -> None:
        """Close a connection whose port has failed, and try to reconnect later."""
        if not connection.closed:
            self.close()
            self.hub.timers.after(self, RETRY, self._connect)

    def close(self) -> None:
        self.hub.timers.cancel(self)
        if connection := self.connection:
            self.connection = None
            connection.close()
            self.hub.detach(connection.device)
