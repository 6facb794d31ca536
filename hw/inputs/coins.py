"""Counts coins from the switches of coin acceptors.

A switch counts one coin when it closes, and no more until it is known to have opened. A silence, an
unplugging or a restart is not taken as an opening, or a stuck switch would make credits.
"""

from collections.abc import Iterable
from functools import partial

from hw.events import Named
from hw.faults import Fault, Trouble
from hw.inputs.host import Host
from hw.inputs.profile import Profile
from hw.timers import Timers

STUCK = 5.0  # seconds for which a switch stays closed before it is reported as stuck
WAKING = 10.0  # seconds for a device that was just plugged in to report its closed switches
TELLING = 0.25  # the same, for a device that has sent a reading or needs no time to start


def _name(device: Profile, switch: str) -> str:
    """Return a name for a switch that is unique across devices and survives a restart."""
    return f"{device.name} {device.port} {switch}"


class CoinSwitches:
    """The coin switches of all devices.

    The host saves which switches are closed or stuck, so that a restart does not count them again.
    """

    def __init__(self, host: Host, timers: Timers) -> None:
        self._host, self._timers = host, timers
        closed, stuck = host.coin_switches()
        self._stuck, self._closed = {*stuck}, {*closed, *stuck}
        self._reported: dict[str, str] = {}  # the device's name for each switch reported as stuck

    def _save(self, omit: str = "") -> None:
        """Have the host save the closed and stuck switches, leaving `omit` out of the closed."""
        self._host.keep_coin_switches(sorted(self._closed - {omit}), sorted(self._stuck))

    def close(self, device: Profile, switch: str, role: str) -> None:
        """Count a coin unless the switch was already closed, and start timing it as stuck."""
        name = _name(device, switch)
        self._timers.after((self, name), STUCK, partial(self._mark_stuck, device, name))
        if name not in self._closed:
            self._closed.add(name)
            self._save()
            self._host.emit(Named(role))

    def _mark_stuck(self, device: Profile, name: str) -> None:
        """Record that a switch has been closed for too long, and report the fault."""
        self._stuck.add(name)
        self._reported[name] = device.name
        self._save()
        self._host.report(Fault(Trouble.COIN_STUCK, device.name))

    def note_raw_change(self, device: Profile, switch: str, closed: bool) -> None:
        """Save the raw state of a closed switch that may only be bouncing.

        No coin is counted. If the power were cut now, the next start would take the switch to be in
        this state.
        """
        self._save(omit="" if closed else _name(device, switch))

    def open(self, device: Profile, switch: str) -> None:
        """Record that a switch has opened, so that its next closing counts as a coin."""
        self._stop_watching(device, name := _name(device, switch))
        self._closed.discard(name)
        self._stuck.discard(name)
        self._save()

    def lose(self, device: Profile, switches: Iterable[str]) -> None:
        """Stop watching switches whose state is no longer known, without marking them open."""
        for switch in switches:
            self._stop_watching(device, _name(device, switch))

    def _stop_watching(self, device: Profile, name: str) -> None:
        """Cancel a switch's timer, and withdraw the device's fault if no other is still stuck."""
        self._timers.cancel((self, name))
        self._reported.pop(name, None)
        if name in self._stuck and device.name not in self._reported.values():
            self._host.report(Fault(Trouble.COIN_STUCK, device.name, over=True))

    def expect(self, device: Profile, not_held: Iterable[str], spoken: bool) -> None:
        """Mark as open each switch last seen closed, unless its device soon says that it is held.

        `not_held` lists the coin switches that the device does not report as held, and `spoken`
        says whether it has sent a reading yet. A switch that was stuck is given longer. Any other
        is opened as soon as possible, because waiting might miss the next coin.
        """
        for switch in not_held if self._closed else ():
            if (name := _name(device, switch)) not in self._closed:
                continue
            stuck = name in self._stuck
            if spoken and device.reports_all and not stuck:
                self.open(device, switch)
            else:
                slow = stuck or not device.identity  # a serial board resets when it is opened
                seconds = WAKING if slow and not spoken else TELLING
                self._timers.after((self, name), seconds, partial(self.open, device, switch))
