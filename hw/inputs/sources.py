"""Opens the devices that the operator's file and the display call for."""

import sys
from collections.abc import Iterable
from contextlib import ExitStack, closing

from hw.inputs.hub import Hub
from hw.reactor import Reactor
from hw.settings import PanelSettings


def open_panels(
    panels: Iterable[PanelSettings], hub: Hub, reactor: Reactor, stack: ExitStack
) -> None:
    for settings in panels:
        from hw.inputs.panel import Panel

        stack.enter_context(closing(Panel(settings, hub, reactor)))


def open_nodes(
    hub: Hub, reactor: Reactor, stack: ExitStack, everything: bool, grabs: bool = True
) -> None:
    if sys.platform == "linux" and hub.settings.devices != "none":
        from hw.inputs.nodes import Nodes

        nodes = Nodes(hub, reactor, everything or hub.settings.devices == "all", grabs)
        stack.enter_context(closing(nodes)).watch()
