"""Reads /dev/input, and follows what is plugged in and out. Linux only."""

import errno
import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyudev

from hw.faults import Fault, Trouble
from hw.inputs import codes, matrix
from hw.inputs.description import Axis, Description
from hw.inputs.event_decoder import EventDecoder
from hw.inputs.hub import Hub
from hw.inputs.reading import Reading
from hw.reactor import Reactor

if TYPE_CHECKING:
    import evdev

_READS = 8  # reads of up to 64 events from one device in one turn of the main loop
_CLASS = "ID_INPUT_"
_NOTICES = 64  # the most events taken from udev in one turn of the main loop
_TRIES, _RETRY = 10, 0.3  # only root may open a new node until udev has set its permissions


Properties = Mapping[str, str]  # a device's udev properties


def describe(node: "evdev.InputDevice[str]", properties: Properties) -> Description:
    """Build a Description from an open evdev node and its udev properties."""
    said = (name for name, value in properties.items() if value == "1")
    classes = {name.removeprefix(_CLASS).lower() for name in said if name.startswith(_CLASS)}
    able: dict[int, Any] = node.capabilities()
    return Description(
        node.name,
        frozenset(able.get(codes.EV_KEY, ())),
        frozenset(able.get(codes.EV_REL, ())),
        {code: Axis(each.min, each.max, each.value) for code, each in able.get(codes.EV_ABS, ())},
        frozenset(node.input_props()),
        f"{node.info.vendor:04x}:{node.info.product:04x}",
        node.phys,
        matrix.parse(properties.get("LIBINPUT_CALIBRATION_MATRIX", "")),
        classes if "ID_INPUT" in properties else None,
    )


def _is_node(device: pyudev.Device) -> bool:
    """Return whether a udev device is an event node, such as /dev/input/event3."""
    return bool(device.device_node) and device.sys_name.startswith("event")


def present() -> Iterator[tuple[str, Properties]]:
    """Yield the path and udev properties of each event node, whether or not we may open it."""
    for device in filter(_is_node, pyudev.Context().list_devices(subsystem="input")):
        yield device.device_node, device.properties


class Node:
    """One open evdev node, with its decoder and its device in the hub."""

    def __init__(self, node: "evdev.InputDevice[str]", description: Description, hub: Hub) -> None:
        profile = hub.profile(description)
        self.node, self.description, self.device = node, description, hub.attach(profile)
        self._decoder = EventDecoder(description, profile.kind, hub.settings.keymap)

    def read(self) -> list[tuple[Reading, float]]:
        """Return the waiting readings, each with its time. Raise OSError if the node is gone."""
        decoder, node, timed = self._decoder, self.node, []
        with suppress(BlockingIOError):
            for event in (event for _ in range(_READS) for event in node.read()):
                readings = decoder.feed(event.type, event.code, event.value)
                if decoder.out_of_step:
                    axes = {code: node.absinfo(code).value for code in self.description.axes}
                    readings = decoder.resync(set(node.active_keys()), axes)
                timed += [(reading, event.timestamp()) for reading in readings]
        return timed


class Nodes:
    """The open nodes of /dev/input.

    On a console, `everything` is set and all devices are taken. Beside a desktop, only those that
    the desktop does not read are taken: pads, and devices that the operator has named or mapped.
    """

    def __init__(self, hub: Hub, reactor: Reactor, everything: bool, grabs: bool = True) -> None:
        self._hub, self._reactor, self._everything, self._grabs = hub, reactor, everything, grabs
        self._open: dict[str, Node] = {}
        self._faults: dict[str, Fault] = {}  # of the nodes that could not be opened or grabbed
        self._monitor: pyudev.Monitor | None = None
        self._lent = False

    def watch(self) -> None:
        """Open the devices that are present, and watch udev for those that come and go."""
        try:  # monitor before listing, or a device plugged in between the two would be missed
            monitor = pyudev.Monitor.from_netlink(pyudev.Context())
            monitor.filter_by("input")
            monitor.start()
            self._reactor.watch(monitor.fileno(), partial(self._read_udev_events, monitor))
            self._monitor = monitor
        except (OSError, ImportError) as error:  # ImportError: there is no libudev
            if self._everything:
                self._hub.host.report(Fault(Trouble.NO_HOTPLUG, str(error)))
        with suppress(ImportError):
            for path, properties in present():
                self.add(path, properties)

    def _read_udev_events(self, monitor: pyudev.Monitor) -> None:
        """Add and remove nodes according to udev's waiting events."""
        with suppress(OSError):  # raised when the monitor's queue has overflowed
            for device in filter(_is_node, islice(iter(partial(monitor.poll, 0), None), _NOTICES)):
                if device.action == "remove":
                    self.remove(device.device_node)
                else:
                    self.add(device.device_node, device.properties)

    def add(self, path: str, properties: Properties | None = None, tries: int = _TRIES) -> None:
        """Open a node, and use it if it is wanted.

        A node that was opened before udev had classified it is reopened once udev has. If
        `everything` is set, a node that will not open is tried again, and then reported as a fault.
        """
        properties = properties or {}
        if known := self._open.get(path):  # it may have been opened before udev classified it
            if known.description.udev is not None or "ID_INPUT" not in properties:
                return
            self.remove(path)
        if not self._everything and not os.access(path, os.R_OK):
            return
        try:
            import evdev  # it is slow to load, and most desktops have no node for it
        except ImportError:
            if self._everything:
                self._hub.host.report(Fault(Trouble.NO_EVDEV, "evdev"))
            return
        try:
            node = evdev.InputDevice(path)
            description = describe(node, properties)
        except OSError as error:
            if self._everything and tries > 1:
                retry = partial(self.add, path, properties, tries - 1)
                self._hub.timers.after((self, path), _RETRY, retry)
            elif self._everything and Path(path).exists():
                self._withdraw_fault(path)
                self._faults[path] = Fault(Trouble.CANNOT_OPEN, f"{path}: {error.strerror}")
                self._hub.host.report(self._faults[path])
            return
        self._withdraw_fault(path)
        self._take(path, node, description)

    def _withdraw_fault(self, path: str) -> None:
        if fault := self._faults.pop(path, None):
            self._hub.host.report(fault._replace(over=True))

    def _take(self, path: str, node: "evdev.InputDevice[str]", description: Description) -> None:
        """Attach an open node to the hub and grab it if need be, or close it if unwanted."""
        hub, kind = self._hub, self._hub.profile(description).kind
        named = hub.rule_for(description) or hub.calibration(description.identity).buttons
        ours = self._everything or (bool(named) and kind not in ("touch", "tablet"))
        if kind == "ignore" or not (ours or kind == "pad"):
            node.close()
            return
        left_alone = description.is_power_button or (self._lent and description.types)
        if ours and self._grabs and not left_alone:
            try:
                node.grab()
            except OSError as error:
                if error.errno != errno.ENODEV:
                    self._faults[path] = Fault(Trouble.CANNOT_GRAB, description.name)
                    hub.host.report(self._faults[path])
        self._open[path] = Node(node, description, hub)
        self._reactor.watch(node.fd, partial(self._read, path))

    def _read(self, path: str) -> None:
        """Pass a node's readings to its device, or remove the node if it is gone."""
        node = self._open[path]
        try:
            readings = node.read()
        except OSError:  # ENODEV comes before udev's notice
            self.remove(path)
            return
        for reading, at in readings:
            node.device.update(reading, at)

    def remove(self, path: str) -> None:
        """Close a node, and drop any pending retry or fault for it."""
        self._hub.timers.cancel((self, path))
        self._withdraw_fault(path)
        if gone := self._open.pop(path, None):
            self._reactor.forget(gone.node.fd)
            self._hub.detach(gone.device)
            gone.node.close()

    def lend_keyboards(self, lent: bool) -> None:
        """Ungrab the keyboards so that another console gets their keys, or grab them again."""
        for node in (each.node for each in self._open.values() if each.device.profile.types):
            with suppress(OSError):
                node.ungrab() if lent else node.grab()
        self._lent = lent

    def close(self) -> None:
        if self._monitor:
            self._reactor.forget(self._monitor.fileno())
        for path in [*self._open]:
            self.remove(path)
