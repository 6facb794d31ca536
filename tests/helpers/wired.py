"""The application in this process with a hub, and hands that play it through each kind of part."""

import time
from collections import deque
from contextlib import ExitStack, closing
from typing import get_args

from hw.inputs import codes
from hw.inputs.gpio import Gpio
from hw.inputs.panel import RETRY, Panel
from hw.inputs.stepping import DIRECTIONS, step
from hw.reactor import Reactor
from hw.rig import parts
from hw.rig.devices import FakeDevice
from hw.rig.gpio import ScriptedGpio
from hw.settings import GpioSettings, Lamp, PanelSettings, Role
from hw.viewport import UNSCALED
from kiosk.rig.gestures import until
from tests.helpers.cabinet import SimulatedCabinet

PINS = {"up": 2, "down": 3, "left": 4, "right": 7, "primary": 8, "secondary": 9, "coin": 16}
GPIO = GpioSettings(
    pins={role: pin for pin, role in enumerate(get_args(Role))},
    lamp_pins={name: pin for pin, name in enumerate(get_args(Lamp), 20)},
)


def pump(reactor, condition):
    """Runs the reactor until another thread, or the kernel, has made the condition true."""
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "it never came true"
        reactor.wait(0.002)
    reactor.wait(0)


class Line:
    """A scripted port, and the real reader at its other end."""

    def __init__(self, port, hub, reactor, pass_time, outputs=None, **settings):
        self.port, self.reactor, self.pass_time = port, reactor, pass_time
        self.reader = Panel(PanelSettings(str(port.path), **settings), hub, reactor, outputs)

    def sync(self):
        pump(self.reactor, lambda: self.reader.connection.received == self.port.sent)

    def held(self, *names):
        self.port.held(*names)
        self.sync()

    def send(self, data):
        for start in range(0, len(data), 512):
            self.port.send(data[start : start + 512])
            self.sync()

    def greet(self):
        """For Firmata."""
        self.port.boot()
        self.sync()
        pump(self.reactor, lambda: self.port.serve() or len(self.port.reporting) == 3)
        self.sync()

    def unplug(self):
        self.port.unplug()
        pump(self.reactor, lambda: not self.reader.connection)

    def plug(self):
        self.port.plug()
        self.pass_time(RETRY)

    def close(self):
        self.reader.close()


class Wired(SimulatedCabinet):
    """With a `hand`, every gesture of the drivers goes through that hand's device."""

    hand = None
    viewport = UNSCALED

    def _plug_in(self):
        """It has only the devices that a test attaches."""

    def _start(self):
        self.monitor.viewport = lambda: self.viewport
        super()._start()
        self.stack = ExitStack()
        self.reactor = self.stack.enter_context(closing(Reactor()))
        self.hub, self.outputs, self.lamps = self.app.hub, self.app.outputs, self.app.lamps
        self.gpio = ScriptedGpio(lambda: self.time)
        self.counter_steps, self._stepping = 0, False

    def close(self):
        self.stack.close()
        super().close()

    def draw(self):
        self.hub.timers.run()
        drawn = super().draw()
        self.lamps.update()
        was, self._stepping = self._stepping, GPIO.lamp_pins["meter"] in self.gpio.lit
        self.counter_steps += self._stepping > was
        return drawn

    def wire_gpio(self):
        """With a pin for every switch and lamp."""
        part = Gpio(GPIO, self.hub, self.reactor, self.outputs, self.gpio.request)
        self.stack.enter_context(closing(part))

    def close_switches(self, *roles):
        self.gpio.closed(*map(GPIO.pins.get, roles))
        self.reactor.wait(0)

    def pulse(self, *roles):
        for closed in (each for role in roles for each in ([role], [])):
            self.close_switches(*closed)
            self.pass_time(0.05)

    @property
    def lit(self):
        until(lambda: self.model.saved)
        self.draw()
        return {name for name, pin in GPIO.lamp_pins.items() if pin in self.gpio.lit}

    def point(self, at, *buttons):
        if not self.hand:
            return super().point(at, *buttons)
        self.hand.point(tuple(self.middle(at)), bool(buttons))
        return self.state

    def plug(self, description):
        return FakeDevice(description, self.hub)

    def line(self, port, **settings):
        line = Line(port, self.hub, self.reactor, self.pass_time, **settings)
        return self.stack.enter_context(closing(line))

    @property
    def at(self):
        return self.app.ui.mouse.at


class Hand:
    def __init__(self, cabinet, device):
        self.cabinet, self.device, self.down = cabinet, device, False

    def point(self, at, down):
        self.go(at)
        assert self.cabinet.at == at
        if down != self.down:
            self.down = down
            self.press()

    def unplug(self):
        self.down = False
        self.device.unplug()

    def plug(self):
        self.device.plug()


class Finger(Hand):
    def point(self, at, down):
        for _ in range(2):  # a resistive panel's leap counts once it is confirmed
            at = at[0] ^ 1, at[1]
            self.device.touch(*at)
        if not down:
            self.device.lift()


class MouseHand(Hand):
    def go(self, at):
        self.device.move(at[0] - self.cabinet.at[0], at[1] - self.cabinet.at[1])

    def press(self):
        self.device.key(codes.BTN_LEFT, self.down)


class TabletHand(MouseHand):
    def go(self, at):
        x, y = self.device.raw_at(*at)
        self.device.send((codes.EV_ABS, codes.ABS_X, x), (codes.EV_ABS, codes.ABS_Y, y))


class StickHand(Hand):
    """It plans each step anew, as the stops change when a card is lifted."""

    def go(self, at):
        for _ in range(40):
            if self.cabinet.at == at:
                return
            self.nudge(self._first_step(at))

    def _first_step(self, goal):
        stops, start = self.cabinet.hub.host.stops(), self.cabinet.at
        seen, queue = {start}, deque([(start, None)])
        while queue:
            point, first = queue.popleft()
            for way in DIRECTIONS:
                if (end := step(stops, point, way)) == goal:
                    return first or way
                if end not in seen:
                    seen.add(end)
                    queue.append((end, first or way))
        raise AssertionError(f"no stick can reach {goal}")


class PanelHand(StickHand):
    def press(self, *also):
        self.device.held(*["primary"] * self.down, *also)

    def nudge(self, way):
        self.device.port.held(*["primary"] * self.down, way)
        self.press()


class FirmataHand(StickHand):
    def press(self, *also):
        self.device.port.closed(*(PINS[name] for name in [*["primary"] * self.down, *also]))
        self.device.sync()
        self.cabinet.pass_time(0.02)

    def nudge(self, way):
        self.press(way)
        self.press()

    def plug(self):
        super().plug()
        self.device.greet()


class GpioHand(StickHand):
    def press(self, *also):
        self.cabinet.close_switches(*["primary"] * self.down, *also)

    def nudge(self, way):
        self.press(way)
        self.press()

    def unplug(self):
        super().unplug()
        self.cabinet.reactor.wait(0)

    def plug(self):
        super().plug()
        self.cabinet.pass_time(RETRY)


class PadHand(StickHand):
    def press(self):
        self.device.key(codes.BTN_SOUTH, self.down)

    def nudge(self, way):
        code = codes.ABS_HAT0X if way in ("left", "right") else codes.ABS_HAT0Y
        self.device.axis(code, -1 if way in ("left", "up") else 1)
        self.device.axis(code, 0)


class KeyboardHand(StickHand):
    def press(self):
        self.device.key(codes.KEY_SPACE, self.down)

    def nudge(self, way):
        self.device.tap(getattr(codes, f"KEY_{way.upper()}"))


EVDEV_HANDS = {
    "mouse": (MouseHand, parts.MOUSE),
    "tablet": (TabletHand, parts.TABLET),
    "touchscreen": (Finger, parts.TOUCHSCREEN),
    "type-a": (Finger, parts.TYPE_A),
    "resistive": (Finger, parts.RESISTIVE),
    "gamepad": (PadHand, parts.GAMEPAD),
    "keyboard": (KeyboardHand, parts.KEYBOARD),
}
