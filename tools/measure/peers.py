"""Measures the cabinet beside other patience programs under Xvfb, then runs `cabinet bench`.

    python -m tools.measure.peers

It needs Xvfb and Debian's aisleriot, and takes KPat too where that is installed.
"""

import mmap
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import NamedTuple

from kiosk.rig.client import COMMAND
from kiosk.rig.gestures import until

_LAUNCHES, _SETTLE, _IDLE = 15, 10, 20
_WIDTH, _HEIGHT = 1280, 800
_PICTURE = 4 * _WIDTH * _HEIGHT  # bytes, at the end of Xvfb's file
_BARE = """
import os, pygame, time
os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"
pygame.display.set_mode((1280, 700)).fill("white")
pygame.display.flip()
time.sleep(99)
"""
_PROGRAMS = {
    "Aisleriot": ["/usr/games/sol", "--variation=klondike"],
    "KPat": ["/usr/games/kpat", "--gametype=klondike"],
    "bare pygame": [sys.executable, "-c", _BARE],
    "cabinet": [COMMAND, "--game", "klondike"],
}


class Usage(NamedTuple):
    mebibytes: float
    seconds: float
    wakings: float


@contextmanager
def _running(command: list[str], environment: dict[str, str]) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as process:
        try:
            yield process
        finally:
            process.terminate()


def _first_line(process: subprocess.Popen[str]) -> str:
    assert process.stdout
    return str(process.stdout.readline().strip())


def usage(pid: int) -> Usage:
    """Of a process with its threads and its children."""
    folder = Path(f"/proc/{pid}")
    parts = [Usage(int((folder / "statm").read_text().split()[1]) * mmap.PAGESIZE / 2**20, 0, 0)]
    for task in (folder / "task").iterdir():
        nanoseconds, _, wakings = map(int, (task / "schedstat").read_text().split())
        parts.append(Usage(0, nanoseconds / 1e9, wakings))
        parts += (usage(int(child)) for child in (task / "children").read_text().split())
    return Usage(*map(sum, zip(*parts, strict=True)))


def _idle(command: list[str], environment: dict[str, str]) -> Usage:
    """Memory, and CPU seconds and wake-ups for each second."""
    with _running(command, environment) as process:
        time.sleep(_SETTLE)
        before = usage(process.pid)
        time.sleep(_IDLE)
        after = usage(process.pid)
    return Usage(
        after.mebibytes,
        max(after.seconds - before.seconds, 0) / _IDLE,
        (after.wakings - before.wakings) / _IDLE,
    )


def _white_samples(screen: mmap.mmap) -> int:
    """Card faces are white. The window's own menus and tool bar, in the top rows, are left out."""
    start = len(screen) - 4 * _WIDTH * (_HEIGHT - 100)
    blue, red = (screen[start + channel :: 4 * 97] for channel in (0, 2))
    return min(blue.count(255), red.count(255))


def _launch(command: list[str], environment: dict[str, str], screen: mmap.mmap) -> float:
    screen[-_PICTURE:] = bytes(_PICTURE)  # Xvfb leaves the last window standing
    start = time.perf_counter()
    with _running(command, environment):
        until(lambda: _white_samples(screen) > 50)
        return time.perf_counter() - start


def _compare(environment: dict[str, str], screen: mmap.mmap) -> None:
    programs = {name: command for name, command in _PROGRAMS.items() if shutil.which(command[0])}
    rounds = [
        {name: _launch(command, environment, screen) for name, command in programs.items()}
        for _ in range(_LAUNCHES + 1)
    ][1:]  # the first fills the caches
    launch = {name: median(each[name] for each in rounds) for name in programs}
    idle = {name: _idle(command, environment) for name, command in programs.items()}
    print(f"{'':12} {'launch':>15} {'memory':>16}  idle CPU")
    for name, (memory, cpu, _) in idle.items():
        slower, larger = launch[name] / launch["Aisleriot"], memory / idle["Aisleriot"].mebibytes
        print(f"{name:12} {launch[name]:6.3f} s {slower:5.2f}x", end=" ")
        print(f"{memory:5.1f} MiB {larger:5.2f}x {cpu:8.2%}")


def _console(folder: Path, environment: dict[str, str]) -> None:
    memory, config = folder / "framebuffer", folder / "console.toml"
    memory.write_bytes(bytes(4 * 1920 * 1080))
    display = f'backend = "framebuffer"\ndevice = "{memory}"\nlayout = [1920, 1080, 32, 7680]'
    config.write_text(f'[input]\ndevices = "none"\n[display]\n{display}\n')
    usage = _idle([*_PROGRAMS["cabinet"], "--config", str(config)], environment)
    print(
        f"\nOn a framebuffer: {usage.mebibytes:.1f} MiB, {usage.wakings:.2f} wake-ups a second\n",
        flush=True,
    )


def main() -> None:
    if not all(map(shutil.which, ("Xvfb", _PROGRAMS["Aisleriot"][0]))):
        sys.exit("This needs Debian's xvfb and aisleriot.")
    with tempfile.TemporaryDirectory() as home:
        environment = {"HOME": home, "PATH": os.environ["PATH"], "LANG": "C.UTF-8"}
        # With no desktop around it, Aisleriot would wait for services that never come.
        environment |= {"DBUS_SESSION_BUS_ADDRESS": "disabled:", "GSETTINGS_BACKEND": "memory"}
        environment["SDL_FRAMEBUFFER_ACCELERATION"] = "0"  # as the cabinet chooses for itself
        size = f"{_WIDTH}x{_HEIGHT}x24"
        x_server = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", size, "-fbdir", home]
        with _running(x_server, environment) as server:
            environment["DISPLAY"] = f":{_first_line(server)}"
            with Path(home, "Xvfb_screen0").open("r+b") as file:
                _compare(environment, mmap.mmap(file.fileno(), 0))
        _console(Path(home), environment)
        subprocess.run([COMMAND, "bench"], env=environment, check=True)


if __name__ == "__main__":
    main()
