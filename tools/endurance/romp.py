"""Lets the monkey loose on every screen, in each language.

    python -m tools.endurance.romp [EVENTS]

It fails on any exception, and on any text that overflows its box.
"""

import sys
import tempfile
import warnings
from collections import Counter
from itertools import islice, product
from pathlib import Path
from random import Random

from kiosk.commands.config import load
from kiosk.i18n.languages import languages
from kiosk.ui.ega.text import TextOverflowWarning
from tools.harness.monkey import KEYS, antics
from tools.harness.simulator import Simulator

_ARCADE = """public = true
[coins]
per_game = 1
minutes = 3
[service]
pin = "2580"
[fleet]
broker = "mqtt://broker.example"
"""
_KEYS = *KEYS * 3, "coin", "coin", "service"


def romp(folder: Path, toml: str, events: int, chance: Random) -> Counter[str]:
    """The events that each screen got."""
    (folder / "cabinet.toml").write_text(toml)
    cabinet, seen = Simulator(folder / "data", load(folder / "cabinet.toml")), Counter[str]()
    cabinet.helper = folder / "no helper"
    cabinet.restart()
    monkey = antics(cabinet.app.navigator, chance, _KEYS, avoid=["restart", "shutdown"])
    for number, event in enumerate(islice(monkey, events)):
        cabinet.time += chance.choice([0, 0.01, 0.05, 0.4]) + 70 * (number % 2000 == 1999)
        seen[cabinet.top.name] += 1
        cabinet.app.handle(event)
        if number % 5 == 0:
            cabinet.draw()
    cabinet.close()
    return seen


def main(events: int) -> None:
    warnings.simplefilter("error", TextOverflowWarning)
    rounds, seen = [*product(languages(), ["", _ARCADE])], Counter[str]()
    for seed, (language, more) in enumerate(rounds):
        with tempfile.TemporaryDirectory() as folder:
            toml = f'[cabinet]\nsetup.language = "{language}"\n{more}'
            seen += romp(Path(folder), toml, -(-events // len(rounds)), Random(seed))
    print(f"{seen.total()} events on {len(seen)} screens:", dict(seen.most_common()))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10**6)
