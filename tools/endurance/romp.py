"""Lets the monkey loose on every screen, in each language.

    python -m tools.endurance.romp [EVENTS]

Each language has a turn at home and one in public. Half of the turns begin with speech on, and
all have an owner's games. It fails on any exception, and on any text that overflows its box.
"""

import sys
import tempfile
import warnings
from collections import Counter
from itertools import islice, product
from pathlib import Path
from random import Random

from engine.games import use_own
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
_OWN_GAMES = {
    "lazyday": 'title = "Lazy Day"\ncolumns = [6, 6, 6, 6, 6, 6]\ncells = 2\nbuild = "rank"',
    "crowd": f'title = "{"W" * 40}"\npacks = 2\ncolumns = {[3] * 18}\nreserve = {[1] * 16}',
    "kindyukon": 'like = "yukon"\nspace = "any"\ngoal = "Win {0} %s <b>[[h@loU]]"',
}


def romp(folder: Path, toml: str, events: int, chance: Random) -> tuple[Counter[str], int]:
    """Return the number of events that each screen got, and how often the cabinet spoke."""
    (folder / "cabinet.toml").write_text(toml)
    use_own({name: text.encode for name, text in _OWN_GAMES.items()})
    cabinet, seen = Simulator(folder / "data", load(folder / "cabinet.toml")), Counter[str]()
    cabinet.helper = folder / "no helper"
    cabinet.restart()
    monkey = antics(cabinet.app.navigator, chance, _KEYS, avoid=["restart", "shutdown"])
    for number, event in enumerate(islice(monkey, events)):
        cabinet.time += chance.choice([0, 0.01, 0.05, 0.4]) + 70 * (number % 2000 == 1999)
        if number % 2000 == 0:  # by chance alone, few events would meet one of these games
            cabinet.start(chance.choice([*_OWN_GAMES]), chance.randint(1, 1000))
        seen[cabinet.top.name] += 1
        cabinet.app.handle(event)
        if number % 5 == 0:
            cabinet.draw()
    cabinet.close()
    return seen, len(cabinet.speech)


def main(events: int) -> None:
    warnings.simplefilter("error", TextOverflowWarning)
    rounds, seen, spoken = [*product(languages(), ["", _ARCADE])], Counter[str](), 0
    for seed, (language, more) in enumerate(rounds):
        with tempfile.TemporaryDirectory() as folder:
            speech = "true" if seed % 4 in (0, 3) else "false"
            toml = f'[cabinet]\nsetup = {{ language = "{language}", speech = {speech} }}\n{more}'
            screens, said = romp(Path(folder), toml, -(-events // len(rounds)), Random(seed))
            seen, spoken = seen + screens, spoken + said
    print(f"{seen.total()} events and {spoken} utterances on {len(seen)} screens:", dict(seen))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10**6)
