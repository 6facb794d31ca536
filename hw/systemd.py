"""Tells systemd that the game is up, alive and stopping. Without NOTIFY_SOCKET it does nothing."""

import os
import socket
from contextlib import suppress

from hw.timers import Timers


def notify(state: str) -> None:
    """Send systemd a state, such as "READY=1", without blocking. Errors are ignored."""
    if address := os.environ.get("NOTIFY_SOCKET"):
        address = "\0" + address[1:] if address.startswith("@") else address
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sender:
            sender.sendto(state.encode(), socket.MSG_DONTWAIT, address)


def feed_watchdog(timers: Timers) -> None:
    """Feed systemd's watchdog now, and again for as long as the main loop runs its timers.

    The watchdog is fed four times in each period, so a period of fifteen seconds survives a stall
    of ten.
    """
    microseconds = os.environ.get("WATCHDOG_USEC", "")
    if microseconds.isdecimal() and int(microseconds):
        notify("WATCHDOG=1")
        timers.after(feed_watchdog, int(microseconds) / 4e6, lambda: feed_watchdog(timers))
