"""A benchmark of PC images at a table that is left alone: python -m tests.vm.idle_table IMAGE...

It gives what the guest's kernel counts over three minutes: the bytes written to the data partition,
and the times that any thread of the game has gone to sleep.
"""

import json
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.helpers.cabinet import SimulatedCabinet
from tests.vm.card import Card
from tests.vm.machine import Machine, pc
from tests.vm.player import Player, Tablet

SECONDS = 180
_COUNT = (
    "read -r _ _ _ _ _ _ sectors _ </sys/class/block/sda4/stat; echo $sectors"
    " $(sed -n 's/^voluntary_ctxt_switches://p' /proc/$game/task/*/status)"
)
_SCRIPT = (
    f"game=$(systemctl show -P MainPID cabinet); sleep 10; {_COUNT}; sleep {SECONDS}; {_COUNT}"
)


def measure(image, folder):
    with closing(SimulatedCabinet(folder / "data")) as twin:
        twin.start("klondike", 1)
        twin.restart()
        card = Card(image, folder / "card.img")
        card.write("scores.json", _as_any_release_takes_it(twin))
        card.write("shell-ttyS0.txt")
        machine = Machine(pc(card))
        try:
            player = Player(machine, twin)
            player.take_up(Tablet)
            player.resume()
            lines = machine.shell(_SCRIPT, 2 * SECONDS)
        finally:
            machine.cut_power()
    (sectors, *sleeps), (later_sectors, *later) = (map(int, n.split()) for n in lines.splitlines())
    return (later_sectors - sectors) * 512 / 1000 * 60 / SECONDS, (
        sum(later) - sum(sleeps)
    ) / SECONDS


def _as_any_release_takes_it(twin):
    export = twin.export()
    kept = {key: export[key] for key in ("settings", "statistics", "scores", "current")}
    return json.dumps(kept)


def main(images):
    for image in images:
        with TemporaryDirectory() as folder:
            written, wakings = measure(image, Path(folder))
        print(f"{image}: {written:.0f} KB a minute, {wakings:.1f} wake-ups a second")


if __name__ == "__main__":
    main(sys.argv[1:])
