"""Flips every bit of a small store's two files in turn, and checks that nothing is lost.

    python -m tools.endurance.flips [EVERY]    tries only every so-manyth bit

After each flip the store must open with the same documents, save a change, and be whole again.
Set TMPDIR to a folder in memory, such as /dev/shm, or it spends its time syncing.
"""

import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

from kiosk.storage import database
from kiosk.storage.files import FILE_NAMES
from kiosk.storage.ledger_schema import Till
from kiosk.storage.schema import AUDITS, CABINET, OPERATOR, TAUGHT, OperatorRecord
from kiosk.storage.store import Store, StoreTrouble

_SOLD = Till(pulses=1, purse=150, currency="GBP")
_PLAYER = "0123456789abcdef"


def _documents(store: Store) -> dict[str, Any]:
    return {key: store.json(key) for key in store.all_keys()}


def small_store(folder: Path) -> dict[str, bytes]:
    """Makes one with money, a price, a PIN and a player, and returns its files by name."""
    store = Store(folder)
    store.put(AUDITS, _SOLD)
    store.put(OPERATOR, OperatorRecord({"coins": {"per_game": 1}}, ("salt", "hash")))
    store.put_json("later", {"kept": True})
    store.add_owner(_PLAYER).put(TAUGHT, ["elfer"])
    store.close()
    return {name: (folder / name).read_bytes() for name in FILE_NAMES}


def survives(folder: Path, files: dict[str, bytes], name: str, bit: int) -> str:
    """How, in a word. Raises AssertionError if it does not."""
    for path in folder.iterdir():
        path.unlink()
    for each, data in files.items():
        flipped = bytearray(data)
        flipped[bit // 8] ^= (each == name) << bit % 8
        (folder / each).write_bytes(flipped)
    store = Store(folder)
    found, taught = _documents(store), store.of_owner(_PLAYER).get(TAUGHT, None)
    store.put_json("coin", bit)
    store.close()
    where = f"bit {bit} of {name}"
    assert found.keys() == {AUDITS, OPERATOR, "later"}, where
    assert (store.get(AUDITS, None), found["later"]) == (_SOLD, {"kept": True}), where
    assert found[OPERATOR]["menu"] == {"coins": {"per_game": 1}}, where
    assert taught == ["elfer"], where
    assert found[OPERATOR]["pin"] == ["salt", "hash"], where
    assert store.troubles.keys() <= {StoreTrouble.REPAIRED}, where
    for each in files:
        contents = database.read(folder / each)
        assert contents.condition is database.Condition.SOUND, where
        assert contents.sections[CABINET].texts.keys() == {*found, "coin"}, where
    return "repaired" if store.troubles else "harmless"


def main() -> None:
    every = int(sys.argv[1]) if sys.argv[1:] else 1
    with tempfile.TemporaryDirectory() as name:
        files = small_store(folder := Path(name))
        bits = [(file, bit) for file in files for bit in range(0, 8 * len(files[file]), every)]
        outcomes = Counter(survives(folder, files, *each) for each in bits)
    print(f"{len(bits)} flips:", ", ".join(f"{count} {how}" for how, count in outcomes.items()))


if __name__ == "__main__":
    main()
