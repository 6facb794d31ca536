"""Installed outside the checkout, it runs."""

import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[3]


def call(*command):
    subprocess.run([*map(str, command)], check=True, capture_output=True)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_installs_into_a_new_environment_and_plays(launch, tmp_path, source):
    if source == "wheel":
        call(
            sys.executable,
            "-m",
            "pip",
            "wheel",
            "--no-deps",
            "--no-build-isolation",
            "-w",
            tmp_path,
            ROOT,
        )
    elif not (ROOT / ".git").exists():
        pytest.skip("this is no git checkout")
    package = next(tmp_path.glob("*.whl"), f"git+{ROOT.as_uri()}")
    call(sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv")
    pip = sys.executable, "-m", "pip", "--python", tmp_path / "venv/bin/python"
    call(*pip, "install", "--no-compile", "-c", ROOT / "tools/pins.txt", package)
    cabinet = launch(command=[tmp_path / "venv/bin/cabinet"], cwd=tmp_path, env={"LANGUAGE": "de"})
    cabinet.click("start")
    cabinet.choose("elfer")
    cabinet.click("daily", "help", "accept", "hint", "accept")
    assert cabinet.wait(lambda state: state["hint"])


@pytest.mark.parametrize("platform", ["darwin", "win32"])
def test_macos_and_windows_need_no_linux_package(platform):
    needed = [
        Requirement(line)
        for line in tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    ]
    names = {
        each.name
        for each in needed
        if not each.marker or each.marker.evaluate({"sys_platform": platform})
    }
    assert names - {"tzdata"} == {
        "tomli",
        "msgspec",
        "paho-mqtt",
        "platformdirs",
        "pygame-ce",
        "pyserial",
    }


def test_a_window_imports_nothing_that_only_linux_has():
    absent = "evdev", "pyudev", "fcntl", "termios", "pty", "grp", "pwd"
    script = f"""
import sys, subprocess, pathlib, shutil, tempfile
sys.modules.update(dict.fromkeys({absent}))
import kiosk.commands.play, hw.displays.window
"""
    call(sys.executable, "-c", script)


def test_the_start_leaves_the_mixer_to_the_first_tune():
    script = """
import sys
from kiosk.commands.cli import import_command
play = import_command(None)
speaker = play.Speaker()
assert not {"pygame.mixer", "pygame.mixer_music"} & sys.modules.keys()
from kiosk.rig.gestures import until
speaker.play(play.sounds.READY._replace(loops=True), 1)
import pygame
until(lambda: pygame.mixer)  # pygame's stand-in for a missing part is false
until(lambda: pygame.mixer.get_init() and pygame.mixer.get_busy())
"""
    call(sys.executable, "-c", script)
