"""`cabinet doctor`: list the hardware, and say what to do about whatever cannot be used."""

import errno
import os
import sys
import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, suppress

from serial.tools.list_ports import comports

from hw.displays import backends, describe
from hw.displays.base import DisplayError
from hw.inputs.panel import open_port
from hw.inputs.pins import request_pins
from hw.inputs.protocols import VERSION, Firmata, Lines
from hw.rig.bench import Bench
from hw.settings import PanelSettings
from hw.sound.cards import Cards
from hw.sound.speaker import is_chosen_outside, open_device
from kiosk.commands import file_checks
from kiosk.commands.config import load, own_games
from kiosk.model import transfer
from kiosk.settings.operator import Config

_PANEL_PATIENCE = 4  # seconds: opening its port resets an Arduino
_GPIO_CURES = {
    errno.EACCES: "Join the group gpio, and log in again.",
    errno.EBUSY: "That is as it should be while the game runs; if not, choose another pin.",
}
_PORT_CURES = {
    errno.EACCES: "Join the group dialout, and log in again.",
    errno.ENOENT: "Check the cable and the name. If a CH340 comes and goes, remove brltty.",
    errno.EAGAIN: "That is as it should be while the game runs; if not, suspect ModemManager.",
}


def run(arguments: Namespace) -> int:
    """Print each section of the report. Return 1 if the operator's file has mistakes, else 0.

    With --data, the file is judged as that cabinet would take it.
    """
    folder = own_games(arguments)
    file, bad_games = load(arguments.config), folder.faults()
    config, coins = file.config.with_panels(arguments.panel), file.config.coins
    if arguments.data:
        with suppress(transfer.TransferError):
            operator = transfer.settings_in_force(arguments.data, file)
            file, coins = operator.file, operator.config.coins
    fleet_problems = [*file_checks.fleet_problems(config.fleet)]
    games = *(f"problem: {each}" for each in bad_games), *(f"ok: {each}" for each in folder.names)
    for heading, lines in [
        ("Operator's file", file_checks.file_lines(file, arguments.config)),
        ("Price", file_checks.price_lines(coins, file)),
        (
            "Fleet",
            fleet_problems or [f"ok: {config.fleet.broker}" if config.fleet.broker else "None."],
        ),
        ("Your own games", [*games] or ["None."]),
        ("Display", _displays(config)),
        ("Sound", _sound(config)),
        ("Input devices", _nodes(config)),
        ("Serial panels", _panels(config)),
        ("GPIO", _gpio(config)),
    ]:
        print(heading, *(f"  {line}" for line in lines), sep="\n", flush=True)
    return int(bool(file.mistakes or fleet_problems or bad_games))


def _displays(config: Config) -> Iterator[str]:
    """Yield a line for each display back end, stopping at the first that works."""
    for backend in backends(config.display):
        try:
            yield f"ok: {backend}: {describe(backend, config.display)}"
            return
        except DisplayError as error:
            yield f"problem: {backend}: {error}"
    yield "There is no display. Start it on a desktop, or on a console with a screen plugged in."


def _sound(config: Config) -> Iterator[str]:
    """Try to open the sound device, and yield the report's lines on it."""
    cards, on_console = Cards(), "window" not in backends(config.display)
    outputs = [] if is_chosen_outside() else cards.in_order(config.cabinet.sound_output)
    chosen = next(iter(outputs), None)
    chosen = chosen if on_console else None
    with open(os.dup(2), "wb") as stderr, open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), 2)  # silence ALSA, which complains at length on stderr
        try:
            fault = open_device(chosen)
        finally:
            os.dup2(stderr.fileno(), 2)
    if not fault:
        yield f"ok: {chosen.kind}: {chosen.name}" if chosen else "ok"
    else:
        yield f"problem: {fault}"
        yield "The game plays in silence. Check that there is a sound card, and the group audio."
    others = [each for each in cards.outputs() if each != chosen] if chosen else []
    yield from (f"not used: {each.kind}: {each.name}" for each in others)


def _nodes(config: Config) -> Iterator[str]:
    """Yield the report's lines on the input devices in /dev/input."""
    if sys.platform != "linux":
        yield "The window's own mouse, touch and keys are used."
        return
    try:
        import evdev
    except ImportError:
        yield "problem: evdev is missing. Install the game with its `devices` extra."
        return
    from hw.inputs import nodes

    hub = Bench(config.input, config.device).hub
    try:
        present = [*nodes.present()]
    except ImportError:
        yield "problem: libudev is missing. Install libudev1."
        return
    for path, properties in present:
        try:
            with closing(evdev.InputDevice(path)) as node:
                profile = hub.profile(nodes.describe(node, properties))
        except OSError as error:
            yield f"problem: {path}: {error.strerror}. Join the group input, and log in again."
            continue
        use = "not used" if profile.kind == "ignore" else f"ok: {profile.kind}"
        yield f'{use}: {path}, name "{profile.name}", port "{profile.port}"'
        if profile.matrix:
            yield f"  calibrated by the matrix {' '.join(map(str, profile.matrix))}"
        if profile.kind in ("pad", "buttons") and "primary" not in profile.layout.values():
            yield "  It has no button that selects. Hold one for 8 s on the title screen to map it."
    if not present:
        yield "None in /dev/input. A window has its own mouse and keys; a console needs a device."


def _speaks(panel: PanelSettings) -> bool:
    """Return whether a serial panel says anything in its protocol within a few seconds."""
    with closing(open_port(panel)) as port:
        port.timeout, deadline = 0.5, time.monotonic() + _PANEL_PATIENCE
        protocol = Firmata((), port.write) if panel.protocol == "firmata" else Lines()
        while time.monotonic() < deadline:
            if isinstance(protocol, Firmata):
                port.write(bytes([VERSION]))
            if protocol.feed(port.read(port.in_waiting or 1)):
                return True
    return False


def _panels(config: Config) -> Iterator[str]:
    """Yield the report's lines on the configured serial panels, and on unused USB serial ports."""
    for panel in config.panel:
        try:
            if _speaks(panel):
                yield f"ok: {panel.port}, {panel.protocol} protocol"
            else:
                cure = "Check its sketch and its baud rate."
                silent = f"opens, but says nothing in the {panel.protocol} protocol"
                yield f"problem: {panel.port} {silent}. {cure}"
        except OSError as error:
            cure = _PORT_CURES.get(error.errno or 0, "Check its name and its baud rate.")
            yield f"problem: {panel.port}: {error.strerror}. {cure}"
    named = {os.path.realpath(panel.port) for panel in config.panel}
    spare = [port for port in comports() if port.vid and port.device not in named]
    for port in spare:
        yield f"not used: {port.device}, {port.description}. If it is a panel, add --panel."
    if not config.panel and not spare:
        yield "None. Name one with --panel, or as a [[panel]] in the operator's file."


def _gpio(config: Config) -> Iterator[str]:
    """Yield the report's lines on each configured GPIO chip and its pins."""
    for gpio in config.gpio:
        try:
            with closing(request_pins(gpio)) as pins:
                closed = pins.closed()
        except OSError as error:
            yield f"problem: {error.strerror}. {_GPIO_CURES.get(error.errno or 0, '')}".strip()
            continue
        yield f"ok: {pins.chip}"
        for role, pin in gpio.pins.items():
            yield f"  pin {pin}: {role}, {'closed' if pin in closed else 'open'}"
        yield from (f"  pin {pin}: the lamp {name}" for name, pin in gpio.lamp_pins.items())
    if not config.gpio:
        yield "None. Name its pins in a [[gpio]] of the operator's file."
