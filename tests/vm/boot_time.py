"""PC images' time from power to working input: python -m tests.vm.boot_time IMAGE...

The peer is the same image with a bare shell as its first program. An emulator's speed drifts, so
each start is set against the shell of its round.
"""

import sys
import time
from collections import defaultdict
from itertools import cycle
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.vm.card import Card
from tests.vm.machine import Machine, pc, until
from tests.vm.player import find_arrow, game_picture

ROUNDS = 3
_CORNER = 4000, 9000  # of the tablet, away from where the arrow starts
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


def to_shell(card):
    usual = card.read("grub.cfg")
    card.write("grub.cfg", usual.replace(b"console=tty1", b"console=ttyS0 init=/bin/sh"))
    machine = Machine(pc(card))
    try:
        assert machine.listen("job control turned off\n# ")
        return time.monotonic() - machine.switched_on
    finally:
        machine.cut_power()


def to_input(card):
    """Gives the seconds until the title, and until the arrow follows a USB tablet."""

    def follows():
        machine.move("abs", [each + next(tremor) for each in _CORNER])
        tip = find_arrow(game_picture(machine))
        return tip and tip[0] < 200

    machine, tremor = Machine([*pc(card), "-device", "usb-tablet"]), cycle([0, 60])
    try:
        until(lambda: is_lit(machine), "the title")
        title = time.monotonic() - machine.switched_on
        until(follows, "the arrow")
        return title, time.monotonic() - machine.switched_on
    finally:
        machine.cut_power()


def main(images):
    times = defaultdict(list)
    with TemporaryDirectory() as folder:
        path = Path(folder) / "card.img"
        for _ in range(ROUNDS):
            shell = to_shell(Card(images[0], path))
            for image in images:
                times[image].append((shell, *to_input(Card(image, path))))
    for image, runs in times.items():
        shell, title, works = map(median, zip(*runs, strict=True))
        each = ", ".join(f"{run[2]:.1f}" for run in runs)
        print(f"{image}: title {title:.1f} s, input {works:.1f} s ({each}); {shell=:.1f}")


if __name__ == "__main__":
    main(sys.argv[1:])
