"""No emulator runs the Pi's firmware, so its partition is held against the Pi's documentation."""

import re

import pytest

from tests.vm.card import BOOT, BootPartition, built, call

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
        "bcm2712-rpi-5-b.dtb pi5-kernel.img pi5-initrd.img pi5-cmdline.txt",
    ],
    ids=["3", "zero-2-w", "4", "5"],
)
def test_each_board_finds_its_files(card, files):
    assert {*files.split()} <= {*card.names()}


def test_config_txt_starts_a_64_bit_u_boot_with_the_upstream_trees(card):
    config = card.read("config.txt").decode("ascii").replace("\r", "")
    assert {"arm_64bit=1", "upstream_kernel=1"} <= {*config.splitlines()}
    assert b"bootdelay=-2" in card.read(re.search(r"^kernel=(\S+)$", config, re.M)[1])
    assert len(card.read("cmdline.txt").splitlines()) == 1


def tree_of(card, folder, name, overlay=None):
    """As sorted text."""
    (folder / "tree").write_bytes(card.read(f"{name}.dtb"))
    if overlay:
        (folder / "overlay").write_bytes(card.read(f"overlays/{overlay}.dtbo"))
        call("fdtoverlay", "-i", "tree", "-o", "tree", "overlay", cwd=folder)
    return call("dtc", "-qs", "-Idtb", folder / "tree", text=True)


@pytest.mark.parametrize(
    "board", ["bcm2837-rpi-3-b-plus", "bcm2837-rpi-zero-2-w", "bcm2711-rpi-4-b"]
)
def test_each_screens_line_names_an_overlay_whose_parts_have_drivers(card, tmp_path, board):
    screens = re.findall(r"^#dtoverlay=(\S+)", card.read("config.txt").decode(), re.M)
    kernel = card.in_slot("ls -p /usr/lib/modules").decode().split()[-1].split("/")[5]
    drivers = card.in_slot(f"cat /usr/lib/modules/{kernel}/modules.alias")
    drivers += card.in_slot("cat /boot/vmlinuz")
    assert len(screens) == 2
    for screen in screens:
        before, after = (
            {*re.findall(r'compatible = "(.*)"', tree_of(card, tmp_path, board, each))}
            for each in (None, screen)
        )
        assert after - before
        assert not [each for each in after - before if each.encode() not in drivers]


def test_the_overlay_for_the_later_pi_5_makes_the_kernels_own_tree_for_it(card, tmp_path):
    made = tree_of(card, tmp_path, "bcm2712-rpi-5-b", "bcm2712d0").splitlines()
    wanted = tree_of(card, tmp_path, "bcm2712-d-rpi-5-b").splitlines()
    names = "gpio-line-names|model|5-model-b"
    assert not [line for line in {*made} ^ {*wanted} if not re.search(names, line)]
