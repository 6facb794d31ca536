"""No emulator runs the Pi's firmware, so its partition is held against the Pi's documentation."""

import re

import pytest

from tests.vm.card import BOOT, ROOT, BootPartition, built, call

pytestmark = pytest.mark.vm


@pytest.fixture
def card():
    return BootPartition(built("pi"))


def test_the_first_partition_is_fat_in_an_mbr_table(card):
    assert card.label == "dos"
    assert card.partitions[BOOT]["type"] == "c"


@pytest.mark.parametrize(
    "files",
    [
        "bcm2837-rpi-3-b.dtb bcm2837-rpi-3-b-plus.dtb bootcode.bin start.elf fixup.dat",
        "bcm2837-rpi-zero-2-w.dtb bootcode.bin start.elf fixup.dat",
        "bcm2711-rpi-4-b.dtb start4.elf fixup4.dat",
    ],
    ids=["3", "zero-2-w", "4"],
)
def test_each_board_finds_its_files(card, files):
    assert {*files.split()} <= {*card.names()}


def test_config_txt_starts_a_64_bit_upstream_kernel(card):
    config = card.read("config.txt").decode("ascii")
    assert {"arm_64bit=1", "upstream_kernel=1"} <= {*config.splitlines()}
    assert card.read(re.search(r"^kernel=(\S+)$", config, re.M)[1])[56:60] == b"ARM\x64"
    assert re.search(r"^initramfs (\S+) followkernel$", config, re.M)[1] in card.names()


def test_cmdline_txt_is_one_line_that_names_the_root(card):
    (line,) = card.read("cmdline.txt").decode("ascii").splitlines()
    uuid = call("blkid", "-p", "-O", card.offset(ROOT), "-sUUID", "-ovalue", card.image, text=True)
    assert f"root=UUID={uuid.strip()}" in line.split()
