"""A flashed card, handled as its owner would on another computer."""

import json
import subprocess
from pathlib import Path

import pytest

BUILD = Path(__file__).parents[2] / "images" / "build"
BOOT, SLOT_A, SLOT_B, DATA = range(4)
GOOD, TRIAL, UPDATE = range(6144, 6147)  # sectors


def call(*command, **options):
    words = [str(word) for word in command]
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, **options).stdout


def built(name):
    image = BUILD / f"solitaire-cabinet-{name}.img"
    if not image.exists():
        pytest.skip(f"{image.name} has not been built; docs/testing.md says how")
    return image


class BootPartition:
    def __init__(self, image):
        self.image = image
        table = json.loads(call("sfdisk", "--json", image))["partitiontable"]
        self.label, self.partitions = table["label"], table["partitions"]
        self._fat = f"{image}@@{self.offset(BOOT)}"

    def offset(self, partition):
        return self.partitions[partition]["start"] * 512

    def names(self):
        return call("mdir", "-b", "-i", self._fat, "::", text=True).replace("::/", "").split()

    def read(self, name):
        return call("mcopy", "-i", self._fat, f"::{name}", "-")

    def in_slot(self, request, slot=SLOT_A, write=False):
        """What debugfs says, such as to `cat PATH`."""
        slot = f"{self.image}?offset={self.offset(slot)}"
        return call("debugfs", "-wR" if write else "-R", request, slot, stderr=subprocess.DEVNULL)

    def state(self, sector):
        with self.image.open("rb") as disk:
            disk.seek(512 * sector)
            lines = disk.read(512).decode().splitlines()
        return dict(line.split("=") for line in lines if "=" in line)


class Card(BootPartition):
    def __init__(self, image, path):
        call("cp", "--sparse=always", image, path)
        super().__init__(path)

    def write(self, name, content=""):
        content = content.encode() if isinstance(content, str) else content
        call("mcopy", "-o", "-i", self._fat, "-", f"::{name}", input=content)

    def make_folder(self, name):
        call("mmd", "-i", self._fat, f"::{name}")

    def set_state(self, sector, **values):
        lines = "".join(f"{key}={value}\n" for key, value in values.items())
        with self.image.open("r+b") as disk:
            disk.seek(512 * sector)
            disk.write(f"# GRUB Environment Block\n{lines}".ljust(512, "#").encode())

    def copy_slot(self):
        """From the first to the second, as an update does."""
        first, second = (self.offset(each) >> 20 for each in (SLOT_A, SLOT_B))
        places = f"skip={first}", f"seek={second}", f"count={second - first}"
        call("dd", f"if={self.image}", f"of={self.image}", "bs=1M", *places, "conv=notrunc,sparse")
        call("tune2fs", "-U", "random", f"{self.image}?offset={self.offset(SLOT_B)}")

    def wipe_data(self, size=None):
        """Zeroes the start of the data partition, or all of it."""
        with self.image.open("r+b") as disk:
            disk.seek(self.offset(DATA))
            disk.write(bytes(size or self.partitions[DATA]["size"] * 512))

    def data_was_unmounted(self):
        superblock = call("dumpe2fs", "-h", f"{self.image}?offset={self.offset(DATA)}", text=True)
        return "needs_recovery" not in superblock
