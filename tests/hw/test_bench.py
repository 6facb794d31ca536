"""`pytest tests/hw/test_bench.py --hil PATH`: a real part, worked by the person at the bench.

Without `--hil` the same checks run against a scripted panel, so that they are known to work.
"""

import time
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from pygame import Rect

from hw.inputs.panel import Panel
from hw.rig.bench import Bench
from kiosk.commands.config import load

PATIENCE = 30
GRID = [Rect(8 + 64 * x, 8 + 58 * y, 48, 44) for y in range(6) for x in range(10)]


class Part:
    def __init__(self, path, config, reactor, stack, prompt):
        self.bench = Bench(config.input, config.device)
        self.bench.host.stops = lambda: GRID
        self.hub, self._reactor, self._prompt = self.bench.hub, reactor, prompt
        if path.startswith("/dev/input/"):
            from hw.inputs.nodes import Nodes

            class Only(Nodes):
                def add(self, node, *more):
                    if Path(node) == Path(path).resolve():
                        super().add(node, *more)

            stack.enter_context(closing(Only(self.hub, reactor, True))).watch()
        else:
            (settings,) = (each for each in config.with_panels([path]).panel if each.port == path)
            stack.enter_context(closing(Panel(settings, self.hub, reactor)))
        self.ask(f"Plug in {path}.", self.hub.devices)

    def has(self, role):
        (device,) = self.hub.attached
        moves = device.profile.moves and role in ("left", "right", "up", "down")
        return role in device.layout.values() or moves or (self.absolute and role == "primary")

    @property
    def absolute(self):
        return self.hub.devices()[0].kind in ("touch", "tablet")

    def ask(self, words, done):
        self.bench.events.clear()
        self._prompt(words)
        start = last = time.monotonic()
        while not done():
            assert last - start < PATIENCE, f"nothing came of: {words} {self.bench.faults}"
            self._reactor.wait(0.01)
            self.bench.pass_time(-last + (last := time.monotonic()))


def scripted_person(panel):
    def obey(words):
        if words.startswith("Plug"):
            panel.path.exists() or panel.plug()
        elif words.startswith("Unplug"):
            panel.unplug()
        elif words.startswith("Hold"):
            panel.held("primary")
        else:
            panel.tap(words.rstrip(".").split()[-1])

    return obey


@pytest.fixture
def part(request, reactor, capsys):
    def show(words):
        with capsys.disabled():
            print(f"\n>>> {words}")

    path, file, prompt = *map(request.config.getoption, ("--hil", "--hil-config")), show
    if not path:
        panel = request.getfixturevalue("panel")
        path, prompt = str(panel.path), scripted_person(panel)
    reading = load(file and Path(file))
    assert not reading.mistakes
    with ExitStack() as stack:
        yield Part(path, reading.config, reactor, stack, prompt)


def need(part, role):
    if not part.has(role):
        pytest.skip(f"this part has no {role}")


@pytest.mark.parametrize(
    ("way", "axis", "sign"), [("left", 0, -1), ("right", 0, 1), ("up", 1, -1), ("down", 1, 1)]
)
def test_it_moves_the_right_way(part, way, axis, sign):
    need(part, way)
    part.hub.mice.move(*GRID[24].center)
    words = "Touch or point at the edge that is" if part.absolute else "Move or push"
    start = part.bench.pointer[axis]
    part.ask(f"{words} {way}.", lambda: abs(part.bench.pointer[axis] - start) > 50)
    assert (part.bench.pointer[axis] - start) * sign > 0


@pytest.mark.parametrize(("role", "button"), [("primary", "left"), ("secondary", "right")])
def test_a_press_is_one_click(part, role, button):
    need(part, role)
    part.ask(f"Press and let go, once: {role}.", lambda: part.bench.releases)
    assert [name for name, *_ in part.bench.presses] == [button]


@pytest.mark.parametrize("name", ["start", "coin", "service", "undo", "hint"])
def test_named_buttons(part, name):
    need(part, name)
    part.ask(f"Press and let go, once: {name}.", lambda: part.bench.named)
    assert part.bench.named == [name]


def test_unplugging_in_mid_press_makes_no_click_and_it_comes_back(part):
    need(part, "primary")
    part.ask("Hold primary down, or a finger, and keep moving.", lambda: part.bench.pointer.buttons)
    part.ask("Unplug it, still holding.", lambda: not part.hub.devices())
    assert part.bench.events[-1].cancel
    part.ask("Plug it in again.", part.hub.devices)
    part.ask("Press and let go, once: primary.", lambda: part.bench.releases)
