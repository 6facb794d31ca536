"""Coin switches. One counts when it closes, and not again until it is known to have opened.

A silence, an unplugging or a restart does not show that, or a stuck switch would make credits.
"""

from collections.abc import Iterable
from functools import partial

from hw.events import Named
from hw.faults import Fault, Trouble
from hw.inputs.host import Host
from hw.inputs.profile import Profile
from hw.timers import Timers

STUCK = 5.0
WAKING = 10.0  # seconds in which a device that has been plugged in says what is closed
TELLING = 0.25  # and in which one that has begun to speak does


def _name(device: Profile, switch: str) -> str:
    return f"{device.name} {device.port} {switch}"


class CoinSwitches:
    """The coin switches of all devices. The host keeps which are closed or stuck, for a restart."""

    def __init__(self, host: Host, timers: Timers) -> None:
        self._host, self._timers = host, timers
        closed, stuck = host.coin_switches()
        self._stuck, self._closed = {*stuck}, {*closed, *stuck}
        self._reported: dict[str, str] = {}  # stuck switches, and the device that is named

    def _keep(self, but: str = "") -> None:
        self._host.keep_coin_switches(sorted(self._closed - {but}), sorted(self._stuck))

    def close(self, device: Profile, switch: str, role: str) -> None:
        name = _name(device, switch)
        self._timers.after((self, name), STUCK, partial(self._jam, device, name))
        if name not in self._closed:
            self._closed.add(name)
            self._keep()
            self._host.emit(Named(role))

    def _jam(self, device: Profile, name: str) -> None:
        self._stuck.add(name)
        self._reported[name] = device.name
        self._keep()
        self._host.report(Fault(Trouble.COIN_STUCK, device.name))

    def waver(self, device: Profile, switch: str, closed: bool) -> None:
        """It may be bouncing. Were the power cut now, it would be taken to be as it is."""
        self._keep(but="" if closed else _name(device, switch))

    def open(self, device: Profile, switch: str) -> None:
        self._leave(device, name := _name(device, switch))
        self._closed.discard(name)
        self._stuck.discard(name)
        self._keep()

    def lose(self, device: Profile, switches: Iterable[str]) -> None:
        """Nothing more is known of its switches."""
        for switch in switches:
            self._leave(device, _name(device, switch))

    def _leave(self, device: Profile, name: str) -> None:
        self._timers.cancel((self, name))
        self._reported.pop(name, None)
        if name in self._stuck and device.name not in self._reported.values():
            self._host.report(Fault(Trouble.COIN_STUCK, device.name, over=True))

    def expect(self, device: Profile, not_held: Iterable[str], spoken: bool) -> None:
        """A switch that was lost while closed is open, unless the device soon says otherwise.

        One that was stuck is given longer. For any other, waiting might cost the next coin.
        """
        for switch in not_held if self._closed else ():
            if (name := _name(device, switch)) not in self._closed:
                continue
            stuck = name in self._stuck
            if spoken and device.tells_all and not stuck:
                self.open(device, switch)
            else:
                slow = stuck or not device.identity  # a serial board resets when it is opened
                seconds = WAKING if slow and not spoken else TELLING
                self._timers.after((self, name), seconds, partial(self.open, device, switch))
