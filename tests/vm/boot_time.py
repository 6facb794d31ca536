"""A benchmark of PC images, from power to the title: python -m tests.vm.boot_time IMAGE...

The peer is the same image with a bare shell as its first program. The boots take turns, as an
emulator's speed drifts.
"""

import sys
import tempfile
import time
from collections import defaultdict
from itertools import product
from pathlib import Path
from statistics import median

from tests.vm.card import Card
from tests.vm.machine import UEFI, Machine, pc, until

ROUNDS = 3
FIRMWARE = {"BIOS": (), "UEFI": ("-bios", UEFI)}
_VGA = 0x1111
_ABOVE_THE_SPLASH = 4 * (1280 * 120 + 20)


def is_lit(machine):
    """Reads one pixel from the display's memory, as taking whole screens would slow the guest."""
    devices = machine.ask("query-pci")[0]["devices"]
    display = next(each for each in devices if each["id"]["device"] == _VGA)
    if (start := display["regions"][0]["address"]) <= 0:
        return False
    peek = {"command-line": f"xp /1wu {start + _ABOVE_THE_SPLASH}"}
    pixel = machine.ask("human-monitor-command", **peek).split()[-1]
    return pixel.isdecimal() and int(pixel) & 0xFFFFFF  # no number while the firmware moves it


def seconds(card, firmware, goal):
    if goal == "shell":
        usual = card.read("grub.cfg")
        card.write("grub.cfg", usual.replace(b"console=tty1", b"console=ttyS0 init=/bin/sh"))
    machine = Machine([*pc(card), *FIRMWARE[firmware]])
    try:
        if goal == "shell":
            assert machine.listen("job control turned off\n# ")
        else:
            until(lambda: is_lit(machine), "the title")
        return time.monotonic() - machine.switched_on
    finally:
        machine.cut_power()


def main(images):
    times = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        for _, image, firmware, goal in product(
            range(ROUNDS), images, FIRMWARE, ("shell", "title")
        ):
            card = Card(image, Path(folder) / "card.img")
            times[image, firmware, goal].append(seconds(card, firmware, goal))
    for image, firmware in product(images, FIRMWARE):
        shell, title = (median(times[image, firmware, goal]) for goal in ("shell", "title"))
        print(f"{image} by {firmware}: {title:.1f} s against {shell:.1f} s, {title / shell:.2f}")


if __name__ == "__main__":
    main(sys.argv[1:])
