"""Opens the devices that the operator's file and the display call for."""

import sys
from collections.abc import Iterable
from contextlib import ExitStack, closing
from typing import TYPE_CHECKING

from hw.inputs.hub import Hub
from hw.outputs.bank import Outputs
from hw.reactor import Reactor
from hw.settings import GpioSettings, PanelSettings

if TYPE_CHECKING:
    from hw.inputs.nodes import Nodes


def open_wired(
    parts: Iterable[PanelSettings | GpioSettings],
    hub: Hub,
    reactor: Reactor,
    stack: ExitStack,
    outputs: Outputs | None = None,
) -> None:
    """Open the serial panels and GPIO chips, which `stack` will close.

    Without `outputs`, their lamps stay dark.
    """
    for settings in parts:
        if isinstance(settings, PanelSettings):
            from hw.inputs.panel import Panel

            stack.enter_context(closing(Panel(settings, hub, reactor, outputs)))
        else:
            from hw.inputs.gpio import Gpio

            stack.enter_context(closing(Gpio(settings, hub, reactor, outputs)))
    if outputs:
        stack.callback(outputs.close)


def open_nodes(
    hub: Hub, reactor: Reactor, stack: ExitStack, everything: bool, grabs: bool = True
) -> "Nodes | None":
    """Start reading /dev/input. Return None if this is not Linux or the settings forbid it."""
    if sys.platform != "linux" or hub.settings.devices == "none":
        return None
    from hw.inputs.nodes import Nodes

    nodes = Nodes(hub, reactor, everything or hub.settings.devices == "all", grabs)
    stack.enter_context(closing(nodes)).watch()
    return nodes
