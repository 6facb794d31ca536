"""Runs a public cabinet through simulated hours of attract mode and play, and watches memory.

    python -m tools.endurance.soak [HOURS]

Linux only. It fails if the last quarter's memory is more than 2 MiB above the second quarter's.
"""

import os
import random
import sys
import tempfile
from datetime import datetime
from itertools import islice
from pathlib import Path

from hw.displays.monitor import Monitor
from hw.events import Named
from hw.inputs.profile import Profile
from kiosk.app.application import Application
from kiosk.commands.bench.testbed import Silence
from kiosk.model.cabinet import Cabinet
from kiosk.model.machine.clock import Clock
from kiosk.settings.mistakes import OperatorFile
from kiosk.settings.operator import CabinetSettings, CoinSettings, Config
from kiosk.ui.ega.canvas import Canvas
from tools.harness.monkey import KEYS, antics

_VISIT_EVENTS, _BETWEEN_VISITS = 600, 1200
_COARSEST_STEP = 0.1  # every frame of a demonstration is drawn, but it stands this long
_SLACK_MIB = 2


def _resident_mib() -> float:
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20


def soak(data: Path, hours: float) -> list[float]:
    """Resident memory after each visitor, and the attract mode that follows."""
    now, samples = 0.0, []
    config = Config(CabinetSettings(public=True, dark_after=900), CoinSettings(per_game=1))
    chance = random.Random(1)
    cabinet = Cabinet(data, OperatorFile(config), Clock(lambda: now, datetime.now), chance)
    app, canvas = Application(cabinet, Silence(), Monitor()), Canvas()
    app.hub.attach(Profile("Coin switch", "panel", "usb", "coin", {"coin": "coin"}))
    monkey = antics(app.navigator, chance, (*KEYS, "coin", "coin", "exit"))
    while now < hours * 3600:
        app.handle(Named("coin"))
        for event in islice(monkey, _VISIT_EVENTS):
            now += chance.uniform(0, 0.6)
            app.handle(event)
            canvas.show(app.sprites())
        next_visit = now + _BETWEEN_VISITS
        while now < next_visit:
            now = min(max(app.due, now + _COARSEST_STEP), next_visit)
            app.tick()
            canvas.show(app.sprites())
        samples.append(_resident_mib())
    assert app.running
    assert not cabinet.faults.holding
    app.close()
    return samples


def main() -> None:
    hours = float(sys.argv[1]) if sys.argv[1:] else 24
    with tempfile.TemporaryDirectory() as data:
        samples = soak(Path(data), hours)
    quarters = [max(samples[n * len(samples) // 4 : (n + 1) * len(samples) // 4]) for n in range(4)]
    print(f"{hours:g} hours, {len(samples)} visitors. Most resident MiB in each quarter:")
    print(*(f"{most:.1f}" for most in quarters))
    sys.exit(quarters[3] > quarters[1] + _SLACK_MIB)


if __name__ == "__main__":
    main()
