"""The real command: `inputs`, `doctor`, and the game on a console under systemd."""

import base64
import io
import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import pygame
import pytest

from kiosk.rig.client import COMMAND
from kiosk.rig.gestures import until
from tests.helpers.commands import run
from tests.helpers.records import SHARED

NO_DESKTOP = dict.fromkeys(["SDL_VIDEODRIVER", "DISPLAY", "WAYLAND_DISPLAY"], "")
OLD_LAYOUT = """N: An old panel
I: 0003 0eef 0001 0100
B: 03 03 00 00 00 00 00 00 00
A: 00 0 1000 0 0
A: 01 0 1000 0 0
E: 1284881103.697884 0003 0000 500
E: 1284881103.697884 0003 0001 100
E: 1284881103.697884 0001 014a 1
E: 1284881103.697884 0000 0000 0
"""


def lines(done):
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.parametrize(
    ("name", "left", "right", "first"),
    [
        ("atmel-fast-taps", 9, 0, (0.4255, 0.5052)),
        ("atmel-drag", 1, 0, (0.4518, 0.7912)),
        ("atmel-4finger", 1, 0, (0.5194, 0.2234)),
        ("ep0430-2finger", 1, 0, (0.3159, 0.5332)),
        ("ntrig-drag", 1, 0, (0.0214, 0.0254)),
        ("wacom-tap", 1, 0, (0.4571, 0.4525)),
        ("mouse-ultrathin", 4, 2, None),
        ("pad-madcatz", 0, 1, None),
    ],
)
def test_recordings_of_real_devices(name, left, right, first):
    if not (files := sorted(SHARED.glob(f"recordings/{name}.*"), reverse=True)):
        pytest.skip("needs the recordings in ../shared/data")
    states = lines(run("inputs", "--recording", *files))
    pairs = zip([{"buttons": []}, *states], states, strict=False)
    presses = [now for before, now in pairs if len(now["buttons"]) > len(before["buttons"])]
    assert sorted(each["buttons"] for each in presses) == [["left"]] * left + [["right"]] * right
    assert not states[-1]["buttons"]
    assert not any("cancel" in state for state in states)
    if first:
        at = presses[0]["x"], presses[0]["y"]
        assert at == pytest.approx((first[0] * 640, first[1] * 350), abs=1)
    if name == "ep0430-2finger":
        assert len({state["x"] for state in states}) == 1
    if name == "pad-madcatz":
        assert [state["y"] for state in states[:4]] == [239, 175, 111, 111]


def test_an_old_recording_that_ends_in_mid_press_ends_with_a_cancel(tmp_path):
    (path := tmp_path / "old").write_text(OLD_LAYOUT)
    at = {"t": 0, "x": 320, "y": 35}
    expected = [at | {"buttons": ["left"]}, at | {"buttons": [], "cancel": True}]
    assert lines(run("inputs", "--recording", path))[1:] == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (OLD_LAYOUT + "E: 1.0 0003 zz 1", "line 10"),
        (OLD_LAYOUT * 2, "second device"),
        ("E: 1.0 0003 0000 1", ".desc"),
    ],
    ids=["bad line", "two devices", "no description"],
)
def test_a_bad_recording_is_named(tmp_path, text, cause):
    (path := tmp_path / "bad").write_text(text)
    done = run("inputs", "--recording", path)
    assert (done.returncode, done.stdout) == (1, "")
    assert cause in done.stderr


@pytest.fixture
def config(tmp_path):
    """One that leaves this computer's own devices alone."""

    def write(text=""):
        (path := tmp_path / "cabinet.toml").write_text(f'[input]\ndevices = "none"\n{text}')
        return path

    return write


def test_inputs_listens_to_a_live_panel(panel, config, tmp_path):
    command = [COMMAND, "--config", config(), "inputs", "--data", tmp_path, "--panel", panel.path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert b"listening" in process.stderr.readline()
        panel.send(b"MOVE 5 -5\nHELD primary coin\n")
        seen = [json.loads(process.stdout.readline()) for _ in range(3)]
        panel.unplug()
        seen.append(json.loads(process.stdout.readline()))
        process.send_signal(signal.SIGINT)
    assert {(state["x"], state["y"]) for state in seen} == {(325, 170)}
    assert (seen[1]["named"], seen[2]["buttons"], seen[3]["cancel"]) == ("coin", ["left"], True)
    assert process.returncode == 0


def test_the_doctor_says_what_is_wrong_and_what_to_do(panel, config, tmp_path):
    path = config(f'spede = 2\n[display]\nbackend = "framebuffer"\ndevice = "{tmp_path}/fb"')
    flags = "--config", path, "--panel", panel.path, "--panel", tmp_path / "gone"
    said = run("doctor", *flags, env=os.environ | {"SDL_AUDIODRIVER": "none"}).stdout
    for words in '"speed"', "fb: No such file", "silence", "says nothing", "Check the cable":
        assert words in said


def test_the_doctor_passes_a_panel_that_speaks(panel, config):
    command = [COMMAND, "doctor", "--config", config(), "--panel", panel.path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as doctor:
        until(lambda: panel.send(b"HELD\n") is None and doctor.poll() is not None)
        assert f"ok: {panel.path}" in doctor.stdout.read()


def test_one_button_alone_gets_from_the_title_to_the_cards(panel, launch):
    cabinet = launch("--panel", panel.path)
    for screen, home in ("menu", "play"), ("table", "t22"):
        panel.send(b"HELD primary\nHELD\n")
        cabinet.wait(lambda state, screen=screen: state["screen"] == screen)
        cabinet.wait(lambda state, home=home: state["pointer"] == [*cabinet.middle(home)])


def test_with_no_display_it_says_why_and_exits(config, tmp_path):
    path = config(f'[display]\nbackend = "framebuffer"\ndevice = "{tmp_path}/fb"')
    done = run("--config", path, "--data", tmp_path)
    assert done.returncode == 1
    assert f"no display (framebuffer: {tmp_path}/fb: No such file" in done.stderr


def test_it_never_falls_into_running_unseen(tmp_path):
    environment = {name: value for name, value in os.environ.items() if name not in NO_DESKTOP}
    done = run("--windowed", "--data", tmp_path, env=environment)
    assert done.returncode == 1
    assert "no display" in done.stderr


def test_a_broken_config_and_no_sound_still_let_a_panel_play(launch, config, panel):
    flags = "--config", config("speed =\n"), "--panel", panel.path
    cabinet = launch(*flags, env={"SDL_AUDIODRIVER": "none"})
    assert cabinet.screen == "title"
    panel.tap("primary")
    cabinet.wait(lambda state: state["screen"] == "menu")
    assert "line 3 (speed)" in cabinet.stderr


def test_a_window_needs_none_of_linuxs_packages(launch):
    absent = "evdev", "pyudev", "hw.displays.framebuffer", "hw.displays.console"
    hide = f"import sys; sys.modules.update(dict.fromkeys({absent}))"
    code = f"{hide}; from kiosk.commands.cli import main; main()"
    assert launch(command=(sys.executable, "-c", code)).screen == "title"


class Console:
    """The game on a plain file for a framebuffer, with this end of systemd's socket."""

    def __init__(self, folder, config, manager):
        self.memory, self._manager = folder / "fb", manager
        display = f'backend = "framebuffer"\nwait = true\ndevice = "{self.memory}"'
        self.flags = "--config", config(f"[display]\n{display}\nlayout = [640, 350, 32, 2560]")
        self.env = {"NOTIFY_SOCKET": manager.getsockname(), "WATCHDOG_USEC": "200000"}

    def plug(self):
        (new := self.memory.with_suffix(".new")).write_bytes(bytes(2560 * 350))
        new.rename(self.memory)

    def hear(self, word):
        """What was said before it."""
        heard = []
        while word not in (message := self._manager.recv(4096).decode()):
            heard.append(message)
        return heard

    def shows(self, cabinet):
        png = base64.b64decode(cabinet.ask({"ask": "screenshot"})["png"])
        shown = pygame.image.frombytes(self.memory.read_bytes(), (640, 350), "BGRA")
        wanted = pygame.image.load(io.BytesIO(png))
        return pygame.image.tobytes(shown, "RGB") == pygame.image.tobytes(wanted, "RGB")


@pytest.fixture
def console(config):
    with (
        tempfile.TemporaryDirectory() as folder,  # a socket's path must be short
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager,
    ):
        manager.bind(f"{folder}/notify")
        manager.settimeout(60)
        yield Console(Path(folder), config, manager)


def test_systemd_hears_of_its_start_its_life_and_its_end(console, launch, tmp_path):
    console.plug()
    cabinet = launch(*console.flags, "--game", "klondike", env=console.env)
    console.hear("READY=1")
    assert any(console.memory.read_bytes())
    for _ in range(2):
        console.hear("WATCHDOG=1")
    cabinet.click("stock")
    cabinet.process.terminate()
    console.hear("STOPPING=1")
    assert cabinet.process.wait(60) == 0
    assert not any(console.memory.read_bytes())
    assert lines(run("export", "--data", tmp_path / "data"))[0]["current"]["moves"] == ["turn"]


def test_it_follows_a_framebuffer_that_is_replaced(console, launch):
    console.plug()
    cabinet = launch(*console.flags)
    assert console.shows(cabinet)
    console.plug()
    until(lambda: console.shows(cabinet))


@pytest.mark.parametrize("comes", [True, False])
def test_it_waits_for_a_late_display_and_can_be_stopped_meanwhile(console, tmp_path, comes):
    command = [COMMAND, *console.flags, "--data", tmp_path / "data"]
    with subprocess.Popen(command, env=os.environ | console.env) as process:
        try:
            assert "READY=1" not in console.hear("EXTEND_TIMEOUT_USEC")
            if comes:
                console.plug()
                console.hear("READY=1")
        finally:
            process.terminate()
        assert "READY=1" not in console.hear("STOPPING=1")
    assert process.returncode == 0
