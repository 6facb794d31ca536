"""Money on a real file system that is full: a small tmpfs, in a mount namespace of its own."""

import json
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from kiosk.model import transfer
from kiosk.rig.gestures import until
from tests.helpers.cabinet import SimulatedCabinet
from tests.helpers.playing import coin


def fill(disk):
    with suppress(OSError), (disk / "filler").open("ab", buffering=0) as filler:
        while True:
            filler.write(bytes(4096))


def evening(disk):
    """Something fills the disk again after each coin. This returns what was seen after each."""
    cabinet, seen = SimulatedCabinet(disk / "data"), []
    cabinet.configure("[coins]\nper_game = 1")
    coin(cabinet)
    while cabinet.app.coin_slot.welcomes_coins:
        fill(disk)
        coin(cabinet)
        saved = json.loads(transfer.export(cabinet.data))["credits"]
        seen.append([saved, cabinet.app.coin_slot.welcomes_coins, *cabinet.state["faults"]])
    (disk / "filler").unlink()
    until(lambda: not cabinet.state["faults"])
    return [
        *seen,
        [
            json.loads(transfer.export(cabinet.data))["credits"],
            cabinet.app.coin_slot.welcomes_coins,
        ],
    ]


def test_the_reserve_keeps_the_ledger_and_when_it_is_gone_no_coin_is_invited(tmp_path):
    if subprocess.run(["unshare", "-rm", "true"], capture_output=True).returncode:
        pytest.skip("needs a mount namespace")
    module = "tests.kiosk.storage.test_full_disk"
    script = 'mount -t tmpfs -o size=8m small "$1" && exec "$0" -m "$2" "$1"'
    command = ["unshare", "-rm", "sh", "-c", script, sys.executable, tmp_path, module]
    done = subprocess.run(command, capture_output=True, text=True, timeout=100)
    *on_reserve, refused, mended = json.loads(done.stdout.splitlines()[-1])
    assert len(on_reserve) > 10
    for credits, (saved, invited, fault) in enumerate(on_reserve, 2):
        assert (saved, invited, "reserve" in fault) == (credits, True, True)
    assert (refused[1], "nothing can be saved" in refused[2]) == (False, True)
    assert mended == [len(on_reserve) + 2, True]


if __name__ == "__main__":
    print(json.dumps(evening(Path(sys.argv[1]))))
