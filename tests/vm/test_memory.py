"""Every game, with hints, on a machine with 256 MiB."""

import pytest

from engine.games import CODED
from tests.vm.card import call
from tests.vm.machine import MOUNT_DISK, until

pytestmark = pytest.mark.vm

PLAYER = """
import pathlib, sys
sys.path.insert(0, str(pathlib.Path("/usr/bin/cabinet").resolve().parent))
from kiosk.rig.client import Process
from kiosk.rig.gestures import until

cabinet = Process(pathlib.Path("/tmp/data"), command=["/usr/bin/cabinet"])
cabinet.click("start")
for game in sys.argv[1:]:
    cabinet.choose(game)
    cabinet.click("daily" if "daily" in cabinet.targets else "play")
    if cabinet.screen == "confirm":
        cabinet.click("accept")
    cabinet.click("hint", "accept")
    for _ in range(3):
        # Asking often would leave the one processor no time for the solver, which comes last.
        cabinet.gesture(until(lambda: cabinet.state["hint"], pause=1))
        cabinet.click("hint")
    print(game, min(len(cabinet.moves), 3))  # FreeCell's safe cards add moves of their own
    cabinet.click("menu")
cabinet.kill()
"""


def test_each_game_is_played_by_hints_in_256_mib(lab, tmp_path):
    files, disk, names = (
        tmp_path / "files",
        tmp_path / "player.img",
        [*CODED, "yukon", "fortythieves"],
    )
    files.mkdir()
    (files / "player.py").write_text(PLAYER)
    call("mke2fs", "-q", "-t", "ext4", "-d", files, disk, "4M")
    lab.flash(shell=True)
    player = lab.switch_on("-m", "256", "-drive", f"if=virtio,format=raw,file={disk}")
    player.expect("title")
    libraries = "cat /proc/$(systemctl show -P MainPID cabinet)/maps"
    until(lambda: "evdev/_uinput" in player.machine.shell(libraries), "the input devices")
    assert "asyncio" not in player.machine.shell(libraries)
    report = player.machine.shell(
        f"systemctl stop cabinet && {MOUNT_DISK} &&"
        f" python3 /mnt/player.py {' '.join(names)} &&"
        " grep oom_kill /proc/vmstat && head -3 /proc/meminfo",
        seconds=900,
    )
    print(report)
    assert report.splitlines()[: len(names) + 1] == [*(f"{name} 3" for name in names), "oom_kill 0"]
