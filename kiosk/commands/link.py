"""`cabinet link`: keep a cabinet joined to its fleet, until the command is stopped."""

import sys
import time
from argparse import Namespace
from contextlib import ExitStack, closing
from types import ModuleType

from hw.reactor import Reactor
from kiosk.commands import CommandError, data_folder
from kiosk.commands.config import load_with_fleet, own_games
from kiosk.model.fleet.link_folder import LinkFolder, StoreInUseError, UnreadableStoreError
from kiosk.model.machine.clock import SYSTEM_CLOCK


def _spare_memory() -> None:
    """Stop paho from importing urllib.request, which takes 3 MiB.

    paho uses that module only to find a proxy for `socks`, which is hidden too.
    """
    sys.modules.update({"socks": None, "urllib.request": ModuleType("unused")})  # type: ignore[dict-item]


def run(arguments: Namespace) -> int:
    _spare_memory()
    from kiosk.links.fleet.link import TICK, Link

    own_games(arguments)
    file, folder = load_with_fleet(arguments.config), data_folder(arguments.data)
    with ExitStack() as stack:
        try:
            link_folder = stack.enter_context(closing(LinkFolder(folder, file, SYSTEM_CLOCK)))
        except StoreInUseError as error:
            raise CommandError(error) from None
        except UnreadableStoreError as error:
            cause = str(error) or "it is from a newer version"
            raise CommandError(f"cannot read the store in {folder}: {cause}") from None
        if not link_folder.snapshot.cabinet:
            raise CommandError(f"{folder} has no id yet, and cannot be written: start the game")
        reactor = stack.enter_context(closing(Reactor()))
        reactor.on_stop_signal(sys.exit)  # exit at once, even during a handshake that hangs
        link = Link(file.config.fleet, link_folder, reactor, SYSTEM_CLOCK.seconds)
        stack.callback(link.close)
        while True:
            link.tick()
            due = time.monotonic() + TICK
            while (left := due - time.monotonic()) > 0:
                reactor.wait(left)
