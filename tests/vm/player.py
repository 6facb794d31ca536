"""Plays a guest by its input devices, and judges its screen against a twin in this process."""

import base64

import pygame
from pygame import Mask, Rect

from kiosk.rig.gestures import Gestures
from kiosk.ui.ega.sheet import picture
from kiosk.ui.measures import HELP_LINE, SCREEN
from tests.vm.machine import PATIENCE, until

TABLE = SCREEN.move_to(height=HELP_LINE.top)  # without the bar, where the clock runs
LOGO = SCREEN.move_to(height=120)  # above any notice
# A guest's invitation depends on its devices, and the right of its main options on its date.
_ALIKE = {"title": SCREEN.move_to(height=270), "menu": SCREEN.move_to(width=376)}
_ROUNDING = (9, 9, 9, 255)  # of a screen with 16 bits a pixel


def true_colour(surface):
    copy = pygame.Surface(surface.size, depth=32)
    copy.blit(surface)
    return copy


def viewport(size):
    scale = min(size[0] // SCREEN.width, size[1] // SCREEN.height)
    return Rect(0, 0, SCREEN.width * scale, SCREEN.height * scale).move_to(
        center=(size[0] // 2, size[1] // 2)
    )


def game_picture(machine):
    screen = machine.screen()
    return true_colour(
        pygame.transform.scale(screen.subsurface(viewport(screen.size)), SCREEN.size)
    )


def find_arrow(seen):
    """Its tip. Only its upper rows are looked for, as the rest may be off the screen."""
    arrow = picture("pointer")
    arrow = arrow.subsurface(arrow.get_rect(height=9))
    opaque, coloured = pygame.mask.from_surface(arrow), true_colour(arrow)
    points = [(x, y) for x in range(arrow.width) for y in range(9) if opaque.get_at((x, y))]
    masks, places = {}, Mask(SCREEN.size, fill=True)
    for x, y in points:
        colour = tuple(coloured.get_at((x, y)))
        if colour not in masks:
            masks[colour] = pygame.mask.from_threshold(seen, colour, _ROUNDING)
        places = places.overlap_mask(masks[colour], (-x, -y))
    return places.centroid() if places.count() == 1 else None


def alike(seen, expected, area):
    """Pixel for pixel, except under the arrow of either."""
    expected = true_colour(expected)
    same = pygame.mask.from_threshold(seen, "black", _ROUNDING, expected)
    for tip in filter(None, map(find_arrow, (seen, expected))):
        same.draw(Mask(picture("pointer").size, fill=True), tip)
    return same.overlap_area(Mask(area.size, fill=True), area.topleft) == area.width * area.height


class Device:
    driver = None

    def __init__(self, machine):
        self.machine = machine
        if self.driver:
            machine.plug(self.driver)

    def unplug(self):
        self.machine.unplug(self.driver)

    def arrow(self):
        return find_arrow(game_picture(self.machine))

    def reach(self, goal):
        """Steers by the arrow on the screen, and so waits for the guest to notice the device."""

        def arrived():
            at = self.arrow()
            if at and max(abs(at[0] - goal[0]), abs(at[1] - goal[1])) <= 2:
                return True
            self.steer(at, goal)
            until(lambda: self.arrow() != at, None, seconds=3)
            return False

        until(arrived, f"the arrow to reach {goal}", seconds=180)

    def hold(self, down):
        """QEMU adds motion to a report that the guest has not read, which makes a click a drag.

        So the first motion is of one pixel, and shows that the report has been read.
        """
        at = self.arrow()
        self.machine.send("btn", button="left", down=down)
        if at:
            self.steer(at, (at[0] + (1 if down else -1), at[1]))
            until(lambda: self.arrow() != at, None, seconds=10)


class Tablet(Device):
    driver = "usb-tablet"
    _tremor = 0

    def steer(self, at, goal):
        size = self.machine.screen().size
        view = viewport(size)
        places = [view[n] + (goal[n] + 0.5) * view.width / SCREEN.width for n in (0, 1)]
        # A tablet that stays still says nothing, even to a game that has only just opened it.
        self._tremor = tremor = 8 - self._tremor
        self.machine.move("abs", [round(places[n] / size[n] * 32767) + tremor for n in (0, 1)])


class Touchscreen:
    """A touchscreen that the guest's own kernel makes, as QEMU 7.2 has none."""

    _SCRIPT = (
        "import sys; sys.path.insert(0, '/usr/lib/solitaire-cabinet')\n"
        "from hw.rig import devices, parts\n"
        "finger = devices.UinputDevice(parts.TOUCHSCREEN)\n"
        "high = parts.TOUCHSCREEN.axes[0].high\n"
        "for line in open('/run/finger'):\n"
        "    finger.touch_raw(*(int(float(each) * high) for each in line.split()))\n"
        "    finger.lift()"
    )

    def __init__(self, machine):
        self.machine, self._at = machine, (0, 0)
        script = base64.b64encode(self._SCRIPT.encode()).decode()
        machine.shell(
            f"modprobe uinput; mkfifo /run/finger; echo {script} | base64 -d >/run/finger.py;"
            " systemd-run -q sh -c 'exec 3<>/run/finger; python3 /run/finger.py'"
        )
        is_read = (
            "ls -l /proc/$(systemctl show --value -p MainPID cabinet)/fd | grep -c event || true"
        )
        until(
            lambda: "Rig touchscreen" in machine.shell("cat /proc/bus/input/devices"), "the screen"
        )
        machine.shell("udevadm settle", 120)
        until(lambda: machine.shell(is_read) != "0", "the game to read it")
        self._size = machine.screen().size

    def reach(self, goal):
        self._at = goal

    def hold(self, down):
        view = viewport(self._size)
        x, y = ((view[n] + self._at[n] * view.width / SCREEN.width) / self._size[n] for n in (0, 1))
        if down:  # a second tap in the same place must not be taken for a double click
            self.machine.shell(f"echo {x:.4f} {y:.4f} >/run/finger; sleep 0.9")


class Mouse(Device):
    driver = "usb-mouse"

    def steer(self, at, goal):
        self.machine.move("rel", [goal[n] - at[n] for n in (0, 1)] if at else [-5, -5])


class Stick(Device):
    def steer(self, at, goal):
        right, down = (goal[n] - at[n] for n in (0, 1)) if at else (0, -9)
        vertical, horizontal = "down" if down > 0 else "up", "right" if right > 0 else "left"
        name = vertical if abs(down) > 8 else horizontal
        self.switch(name, True)
        self.switch(name, False)

    def hold(self, down):
        self.switch("primary", down)


class Keyboard(Stick):
    driver = "usb-kbd"

    def switch(self, name, down):
        key = {"type": "qcode", "data": "ret" if name == "primary" else name}
        self.machine.send("key", key=key, down=down)


class Panel(Stick):
    CONFIG = '[[panel]]\nport = "/dev/ttyS1"\n'

    def switch(self, name, down):
        self.machine.ports[1].sendall(f"HELD {name if down else ''}\n".encode())


class Player(Gestures):
    """Each gesture goes to the guest and to the twin, which says what the guest should show."""

    def __init__(self, machine, twin):
        self.machine, self.twin = machine, twin
        self.device, self._down = None, False

    def take_up(self, device):
        self.device, self._down = device(self.machine), False

    def ask(self, request):
        if "pointer" in request:
            self.device.reach(request["pointer"])
            if self._down != bool(request["buttons"]):
                self._down = not self._down
                self.device.hold(self._down)
        reply = self.twin.ask(request)
        if "pointer" in request:  # a stick's target is framed
            kinds = isinstance(self.device, Touchscreen), isinstance(self.device, Stick)
            self.twin.mice.move(*request["pointer"], *kinds)
        return reply

    def shows(self, area=TABLE):
        return alike(game_picture(self.machine), self.twin.picture(), area)

    def expect(self, screen, area=TABLE):
        assert self.twin.settle()["screen"] == screen
        self.twin.pass_time(1)  # its clock stands, and points may still be rising
        area = area.clip(_ALIKE.get(screen, SCREEN))
        seconds = PATIENCE if screen == "title" else 30
        until(lambda: self.shows(area), f"the twin's {screen} on the screen", seconds)

    def open_menu(self):
        self.expect("title", LOGO)
        self.click((100, 140))  # away from where the arrow starts, to show that the device is read
        self.expect("menu")

    def resume(self):
        self.open_menu()
        self.click("resume")
        self.expect("table")

    def play(self, record, count):
        """The next few moves of the record."""
        for move in record["moves"][len(self.moves) :][:count]:
            self.gesture(move)
            self.expect("table")
        assert self.moves == record["moves"][: len(self.moves)]
