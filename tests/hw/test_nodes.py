"""The reader of /dev/input: against stand-ins for evdev and udev, and through uinput."""

import errno
import os
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest

from hw.faults import Trouble
from hw.inputs import codes as c
from hw.inputs.description import Description
from hw.rig import parts
from hw.rig.bench import Bench
from hw.settings import DeviceRule
from tests.helpers.wired import pump

evdev = pytest.importorskip("evdev")
nodes = pytest.importorskip("hw.inputs.nodes")
REPORT = c.EV_SYN, c.SYN_REPORT, 0


class Node:
    """What evdev.InputDevice is to the reader."""

    info, phys = SimpleNamespace(vendor=1, product=2), "usb-1"

    def __init__(self, description, refusals=0):
        self.name, self._description, self.refusals = description.name, description, refusals
        self.grabbed, self.down, self._waiting = False, [], []
        self.fd, self._bell = os.pipe()

    def open(self):
        self.refusals -= 1
        if self.refusals >= 0:
            raise PermissionError(errno.EACCES, "Permission denied")
        return self

    def capabilities(self):
        own = self._description
        axes = [(code, evdev.AbsInfo(0, a.low, a.high, 0, 0, 0)) for code, a in own.axes.items()]
        return {c.EV_KEY: own.keys, c.EV_REL: own.relative, c.EV_ABS: axes}

    def input_props(self):
        return self._description.properties

    def active_keys(self):
        return self.down

    def grab(self):
        self.grabbed = True

    def send(self, *events):
        self._waiting += events
        os.write(self._bell, b"!" * len(events))

    def read(self):
        if not self._waiting:
            raise BlockingIOError
        for _ in os.read(self.fd, 64):
            if isinstance(event := self._waiting.pop(0), OSError):
                raise event
            yield evdev.InputEvent(0, 0, *event)

    def close(self):
        os.close(self.fd)
        os.close(self._bell)


@pytest.fixture
def plug(bench, reactor, monkeypatch, tmp_path):
    def plug(node, everything=True, hub=bench.hub):
        monkeypatch.setattr(evdev, "InputDevice", lambda path: node.open())
        nodes.Nodes(hub, reactor, everything).add(str(tmp_path))
        return node

    return plug


def test_a_new_node_that_refuses_for_a_moment_is_tried_again(bench, plug):
    plug(Node(parts.MOUSE, refusals=3))
    bench.pass_time(1)
    assert (len(bench.hub.devices()), bench.faults) == (1, [])


def test_one_that_goes_on_refusing_is_reported_once(bench, plug):
    plug(Node(parts.MOUSE, refusals=99))
    bench.pass_time(60)
    assert [fault.trouble for fault in bench.faults] == [Trouble.CANNOT_OPEN]


def test_the_report_is_withdrawn_when_a_late_udev_lets_it_open(
    bench, reactor, monkeypatch, tmp_path
):
    node, reader = Node(parts.MOUSE, refusals=10), nodes.Nodes(bench.hub, reactor, True)
    monkeypatch.setattr(evdev, "InputDevice", lambda path: node.open())
    reader.add(str(tmp_path))
    bench.pass_time(60)
    reader.add(str(tmp_path))
    assert (len(bench.hub.devices()), [fault.over for fault in bench.faults]) == (1, [False, True])


def test_enodev_before_udevs_notice_cancels_the_drag(bench, reactor, plug):
    node = plug(Node(parts.MOUSE))
    node.send((c.EV_KEY, c.BTN_LEFT, 1), REPORT)
    reactor.wait(0)
    node.send(OSError(errno.ENODEV, "No such device"))
    reactor.wait(0)
    assert (len(bench.presses), bench.releases, bench.hub.devices()) == (1, [], [])
    assert bench.events[-1].cancel


def test_the_key_up_that_the_kernel_makes_at_an_unplug_is_no_drop(bench, reactor, plug):
    node = plug(Node(parts.MOUSE))
    node.send((c.EV_KEY, c.BTN_LEFT, 1), REPORT)
    node.send((c.EV_KEY, c.BTN_LEFT, 0), (c.EV_SYN, c.SYN_REPORT, 1))
    reactor.wait(0)
    assert (len(bench.presses), bench.releases, bench.events[-1].cancel) == (1, [], True)


def test_without_evdev_it_says_so_and_goes_on(bench, reactor, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "evdev", None)
    nodes.Nodes(bench.hub, reactor, everything=True).add(str(tmp_path))
    assert [fault.trouble for fault in bench.faults] == [Trouble.NO_EVDEV]


def test_after_syn_dropped_the_device_is_asked_what_is_held(bench, reactor, plug):
    node = plug(Node(parts.KEYBOARD))
    node.send((c.EV_KEY, c.KEY_UP, 1), REPORT, (c.EV_SYN, c.SYN_DROPPED, 0), REPORT)
    node.down = [c.KEY_LEFTSHIFT]
    reactor.wait(0)
    assert [held.switch for held in bench.hub.devices()[0].held] == ["key 42"]


def test_a_flood_is_read_a_little_at_a_time(bench, reactor, plug):
    node = plug(Node(parts.MOUSE))
    node.send(*[(c.EV_REL, c.REL_X, 1), REPORT, (c.EV_REL, c.REL_X, -1), REPORT] * 1000)
    reactor.wait(0)
    assert len(bench.events) == 256


@pytest.mark.parametrize(
    ("part", "console", "read", "grabbed"),
    [
        (parts.KEYBOARD, True, True, True),
        (Description("Power Button", {c.KEY_POWER}), True, False, False),
        (Description("gpio-keys", {c.KEY_POWER, c.KEY_ENTER}), True, True, False),
        (parts.KEYBOARD, False, False, False),
        (parts.MOUSE, False, False, False),
        (parts.TOUCHSCREEN, False, False, False),
        (parts.GAMEPAD, False, True, False),
        (parts.KEYBOARD._replace(name="I-PAC 2"), False, True, True),
    ],
)
def test_what_is_read_and_what_is_grabbed(plug, part, console, read, grabbed):
    hub = Bench(rules=[DeviceRule("i-pac", kind="encoder")]).hub
    node = plug(Node(part), console, hub)
    assert (bool(hub.devices()), node.grabbed) == (read, grabbed)


def test_udev_is_listened_to_before_the_list_is_made(bench, reactor, monkeypatch):
    node, notices, (ear, bell) = Node(parts.TOUCHSCREEN), [], os.pipe()
    monitor = SimpleNamespace(filter_by=str, fileno=lambda: ear, started=False)
    monitor.start = lambda: setattr(monitor, "started", True)
    monitor.poll = lambda timeout: notices.pop() if notices else None

    def notice(action):
        properties = {"ID_INPUT": "1", "ID_INPUT_TOUCHSCREEN": "1"}
        properties |= {"LIBINPUT_CALIBRATION_MATRIX": "0 -1 1 1 0 0"}
        fields = {"device_node": "node", "sys_name": "event7", "properties": properties}
        notices.append(SimpleNamespace(action=action, **fields))
        os.write(bell, b"!")

    monkeypatch.setattr(nodes.pyudev.Monitor, "from_netlink", lambda context: monitor)
    monkeypatch.setattr(nodes, "present", lambda: (monitor.started and notice("add")) or [])
    monkeypatch.setattr(evdev, "InputDevice", lambda path: node)
    with closing(nodes.Nodes(bench.hub, reactor, True)) as reader:
        reader.watch()
        reactor.wait(0)
        assert bench.hub.attached[0].profile.matrix == (0, -1, 1, 1, 0, 0)
        notice("remove")
        reactor.wait(0)
        assert not bench.hub.attached


def test_uinput_keys_never_reach_another_reader(bench, reactor, uinput):
    keyboard = uinput(parts.KEYBOARD)
    reader = nodes.Nodes(bench.hub, reactor, True)
    with closing(evdev.InputDevice(keyboard.path)) as console, closing(reader):
        reader.add(keyboard.path)
        keyboard.tap(c.KEY_F2)
        pump(reactor, lambda: bench.named == ["new"])
        assert console.read_one() is None


def test_a_device_that_cannot_be_grabbed_is_a_fault_only_until_it_goes(bench, reactor, monkeypatch):
    def refuse():
        raise OSError(errno.EBUSY, "Device or resource busy")

    node = Node(parts.KEYBOARD)
    node.grab = refuse
    monkeypatch.setattr(evdev, "InputDevice", lambda path: node)
    (reader := nodes.Nodes(bench.hub, reactor, True)).add("node")
    reader.remove("node")
    assert [fault.over for fault in bench.faults] == [False, True]
