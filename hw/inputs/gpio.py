"""Switches and lamps on GPIO pins."""

from collections.abc import Callable
from contextlib import suppress

from hw.faults import Fault, Trouble
from hw.inputs.device import Device
from hw.inputs.hub import Hub
from hw.inputs.pins import Pins, request_pins
from hw.inputs.profile import Profile
from hw.inputs.protocols import pin
from hw.inputs.reading import Reading
from hw.outputs.bank import Outputs
from hw.outputs.channel import METER
from hw.reactor import Reactor
from hw.settings import GpioSettings

RETRY = 1.5
_REPORT_AFTER = 3  # failures before a fault is reported, as udev may be slow to grant access


class Gpio:
    """The switches and lamps of one [[gpio]] table. The chip is reopened when it comes back."""

    def __init__(
        self,
        settings: GpioSettings,
        hub: Hub,
        reactor: Reactor,
        outputs: Outputs | None = None,
        request: Callable[[GpioSettings], Pins] = request_pins,
    ) -> None:
        self._settings, self._hub, self._reactor, self._request = settings, hub, reactor, request
        self._open: tuple[Pins, Device] | None = None
        self._closed: set[int] = set()
        self._failures = 0
        self._fault: Fault | None = None
        lamps = settings.lamp_pins
        self._lamps = outputs.add(self._show, METER in lamps) if outputs and lamps else None
        self._connect()

    def _connect(self) -> None:
        """Request the pins and attach them as a device, or else try again later."""
        try:
            pins = self._request(self._settings)
        except OSError as error:
            self._failures += 1
            if self._failures == _REPORT_AFTER:
                self._fault = Fault(Trouble.CANNOT_OPEN, f"GPIO: {error.strerror}")
                self._hub.host.report(self._fault)
            self._hub.timers.after(self, RETRY, self._connect)
            return
        if self._fault:
            self._hub.host.report(self._fault._replace(over=True))
        self._failures, self._fault = 0, None
        layout: dict[str, str] = {pin(number): role for role, number in self._settings.pins.items()}
        profile = Profile("GPIO", "gpio", pins.chip, layout=layout, reports_all=True)
        self._open = pins, (device := self._hub.attach(profile))
        self._reactor.watch(pins.fileno(), self._read)
        self._closed = pins.closed()
        device.update(self._reading)
        if self._lamps:
            self._lamps.refresh()

    @property
    def _reading(self) -> Reading:
        return Reading(frozenset(map(pin, self._closed)))

    def _read(self) -> None:
        """Pass the waiting edges to the device, or reconnect later if the chip is gone."""
        assert self._open
        pins, device = self._open
        try:
            edges = pins.edges()
        except OSError:
            self.close()
            self._hub.timers.after(self, RETRY, self._connect)
            return
        for number, closed, at in edges:
            (self._closed.add if closed else self._closed.discard)(number)
            device.update(self._reading, at)

    def _show(self, lit: frozenset[str]) -> bool:
        """Light these lamps and no others. Return False if the chip cannot be written."""
        if self._open:
            with suppress(OSError):
                lamps = self._settings.lamp_pins.items()
                self._open[0].light({number: name in lit for name, number in lamps})
                return True
        return False

    def close(self) -> None:
        self._hub.timers.cancel(self)
        self._show(frozenset())
        if self._open:
            (pins, device), self._open = self._open, None
            self._reactor.forget(pins.fileno())
            self._hub.detach(device)
            pins.close()
