"""A benchmark of PC images, from power to the title: python -m tests.vm.boot_time IMAGE...

The peer is the same image with a bare shell as its first program. An emulator's speed drifts, so
each title is set against the shell just before it.
"""

import sys
import time
from collections import defaultdict
from contextlib import closing
from functools import partial
from itertools import product
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.helpers.cabinet import SimulatedCabinet
from tests.vm.card import Card
from tests.vm.machine import UEFI, Machine, pc, until
from tests.vm.player import LOGO, Player

ROUNDS = 5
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


def to_shell(card, firmware):
    usual = card.read("grub.cfg")
    card.write("grub.cfg", usual.replace(b"console=tty1", b"console=ttyS0 init=/bin/sh"))
    machine = Machine([*pc(card), *firmware])
    try:
        assert machine.listen("job control turned off\n# ")
        return time.monotonic() - machine.switched_on
    finally:
        machine.cut_power()


def to_title(card, firmware, twin):
    machine = Machine([*pc(card), *firmware])
    try:
        until(lambda: is_lit(machine), "the title")
        seconds = time.monotonic() - machine.switched_on
        until(lambda: Player(machine, twin).shows(LOGO), "the rest of the title", 2)
        return seconds
    finally:
        machine.cut_power()


def report(image, firmware, pairs):
    shell, title = map(median, zip(*pairs, strict=True))
    ratios = [title / shell for shell, title in pairs]
    spread = f"{median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"
    print(f"{image} by {firmware}: {title:.1f} s against {shell:.1f} s, {spread}")


def main(images):
    times = defaultdict(list)
    with TemporaryDirectory() as folder, closing(SimulatedCabinet(Path(folder) / "data")) as twin:
        for _, image, firmware in product(range(ROUNDS), images, FIRMWARE):
            flash = partial(Card, image, Path(folder) / "card.img")
            shell = to_shell(flash(), FIRMWARE[firmware])
            times[image, firmware].append((shell, to_title(flash(), FIRMWARE[firmware], twin)))
    for (image, firmware), pairs in times.items():
        report(image, firmware, pairs)


if __name__ == "__main__":
    main(sys.argv[1:])
