"""`cabinet inputs`: print the two-button mouse's events as the game would get them."""

import json
import time
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack, closing

from pygame import Rect

from hw.events import HEIGHT, WIDTH, Event, Named, Pointer
from hw.faults import Fault
from hw.inputs.host import Host
from hw.inputs.hub import Hub
from hw.inputs.recording import RecordingError, read_recording
from hw.inputs.sources import open_nodes, open_wired
from hw.mice import Mice
from hw.reactor import Reactor
from hw.rig.bench import Bench
from hw.timers import Timers
from kiosk import log
from kiosk.commands import CommandError, data_folder
from kiosk.commands.config import load
from kiosk.model import transfer
from kiosk.model.machine.faults import device_fault, file_fault
from kiosk.settings.operator import Config

# There is no screen, so a joystick is given a grid of targets to step among.
_GRID = [
    Rect(0, 0, 48, 48).move_to(center=(WIDTH // 2 + 64 * column, HEIGHT // 2 + 64 * row))
    for row in range(-2, 3)
    for column in range(-4, 5)
]


def _report(fault: Fault) -> None:
    """Log a device's fault when it begins."""
    if not fault.over:
        log.warn(__name__, device_fault(fault))


def _printer(clock: Callable[[], float]) -> Callable[[Event], None]:
    """Return a function that prints each pointer or named-button event as a line of JSON.

    Typed text is left out, because it may be a password meant for another window.
    """
    pointer = Pointer(WIDTH // 2, HEIGHT // 2)

    def show(event: Event) -> None:
        nonlocal pointer
        if isinstance(event, Pointer):
            pointer = event
            extra: dict[str, object] = {"cancel": True} if event.cancel else {}
        elif isinstance(event, Named):
            extra = {"named": event.name}
        else:
            return
        line = {"t": round(clock(), 6), "x": pointer.x, "y": pointer.y}
        print(json.dumps(line | {"buttons": sorted(pointer.buttons)} | extra), flush=True)

    return show


def run(arguments: Namespace) -> int:
    file = load(arguments.config)
    config = file.config
    for mistake in file.mistakes:
        log.warn(__name__, file_fault(mistake))
    if arguments.recording:
        _replay(config, arguments.recording)
    else:
        _listen(config.with_panels(arguments.panel), _calibrations(arguments))
    return 0


def _is_guarded(config: Config) -> bool:
    """Return whether the settings give a price or a service PIN."""
    return bool(config.coins.per_game or config.service.pin)


def _replay(config: Config, paths: list[str]) -> None:
    """Print the events that these evemu recordings produce."""
    try:
        recording = read_recording(paths)
    except RecordingError as error:
        raise CommandError(error) from None
    bench: Bench = Bench(config.input, config.device, _printer(lambda: bench.time))
    bench.host.stops = lambda: _GRID
    bench.host.guarded = lambda: _is_guarded(config)
    bench.play(recording)


def _calibrations(arguments: Namespace) -> object:
    """Return the saved calibrations and button mappings, or None if they cannot be read."""
    try:
        return transfer.calibrations(data_folder(arguments.data))
    except transfer.TransferError:
        log.warn(__name__, "the saved calibration and buttons cannot be read")
        return None


def _listen(config: Config, calibrations: object) -> None:
    """Print the events of the live devices until a signal stops the command."""
    start, stops = time.monotonic(), []
    timers = Timers(lambda: time.monotonic() - start)
    host = Host(
        _printer(timers.clock), _report, stops=lambda: _GRID, calibrations=lambda: calibrations
    )
    host.guarded = lambda: _is_guarded(config)
    hub = Hub(host, Mice(host.emit), timers, config.input, config.device)
    with ExitStack() as stack:
        reactor = stack.enter_context(closing(Reactor()))
        reactor.on_stop_signal(lambda: stops.append(True))
        open_wired([*config.panel, *config.gpio], hub, reactor, stack)
        open_nodes(hub, reactor, stack, everything=True, grabs=False)  # a grab would block Ctrl+C
        found = ", ".join(f"{each.name} ({each.kind})" for each in hub.devices())
        log.warn(__name__, f"listening to {found or 'no device yet'}; Ctrl+C ends it")
        while not stops:
            reactor.wait(min(max(timers.due - timers.clock(), 0), 60))
            timers.run()
