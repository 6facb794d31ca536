"""The tests in tests/hw that need /dev/uinput, run against the installed package."""

import re
import shutil
import sys

import pytest

from tests.vm.card import BUILD, call
from tests.vm.machine import MOUNT_DISK

pytestmark = pytest.mark.vm
PROJECT = BUILD.parents[1]


def test_the_uinput_tests_pass_in_the_guest(lab, tmp_path):
    files, disk = tmp_path / "files", tmp_path / "tests.img"
    for folder in "tests", "tools":
        shutil.copytree(PROJECT / folder, files / folder)
    shutil.copy(PROJECT / "pyproject.toml", files)
    call(
        *(sys.executable, "-m", "pip", "install", "--quiet", "--target", files / "site"),
        *("--python-version=3.13", "--only-binary=:all:", "-c", PROJECT / "tools/pins.txt"),
        *("pytest", "hypothesis"),
    )
    call("mke2fs", "-q", "-t", "ext4", "-d", files, disk, "100M")
    lab.flash(shell=True)
    player = lab.switch_on("-drive", f"if=virtio,format=raw,file={disk}")
    player.expect("title")
    report = player.machine.shell(
        f"systemctl stop cabinet && modprobe uinput && {MOUNT_DISK} && cd /mnt &&"
        " PYTHONPATH=site:/usr/lib/solitaire-cabinet python3 -m pytest -q --tb=short -k uinput"
        " tests/hw/test_nodes.py tests/hw/test_scenarios.py",
        seconds=900,
    )
    print(report)
    assert re.search(r"\b\d+ passed", report)
    assert "skipped" not in report
