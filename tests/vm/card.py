"""A flashed card, handled as its owner would on another computer."""

import json
import subprocess
from pathlib import Path

import pytest

BUILD = Path(__file__).parents[2] / "images" / "build"
BOOT, ROOT, DATA = range(3)


def call(*command, **options):
    words = [str(word) for word in command]
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, **options).stdout


def built(name):
    image = BUILD / f"solitaire-cabinet-{name}.img"
    if not image.exists():
        pytest.skip(f"build it first: sudo images/build.sh {name.replace('-', ' --')} --raw")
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


class Card(BootPartition):
    def __init__(self, name, path):
        call("cp", "--sparse=always", built(name), path)
        super().__init__(path)

    def write(self, name, content=""):
        content = content.encode() if isinstance(content, str) else content
        call("mcopy", "-o", "-i", self._fat, "-", f"::{name}", input=content)

    def wipe_data(self, size=None):
        """Zeroes the start of the data partition, or all of it."""
        with self.image.open("r+b") as disk:
            disk.seek(self.offset(DATA))
            disk.write(bytes(size or self.partitions[DATA]["size"] * 512))

    def data_was_unmounted(self):
        superblock = call("dumpe2fs", "-h", f"{self.image}?offset={self.offset(DATA)}", text=True)
        return "needs_recovery" not in superblock
