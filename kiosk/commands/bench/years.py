"""Measurements of what a coin and a start cost after ten years of takings."""

import time
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path
from random import Random
from statistics import median

from engine.games import game_named
from engine.play import Play
from kiosk.commands.bench.growth import start_cost
from kiosk.model.cabinet import Cabinet
from kiosk.model.machine.clock import SYSTEM_CLOCK, Clock
from kiosk.model.money.audits import DAYS
from kiosk.model.play.ways import HandedIn
from kiosk.settings.mistakes import OperatorFile
from kiosk.settings.operator import CoinSettings, Config

YEARS = 10
_FILE = OperatorFile(Config(coins=CoinSettings(1, values={"coin": 100}, tiers={100: 1})))


def _trade(data: Path, days: int) -> None:
    """Take a coin and sell a game on each of so many days, with a collection every week."""
    now = datetime.now() - timedelta(days)
    with closing(Cabinet(data, _FILE, Clock(time.monotonic, lambda: now), Random())) as cabinet:
        for day in range(days):
            now += timedelta(1)
            cabinet.insert_coin()
            cabinet.ledger.count(credits_used=1, plays=1)
            if day % 7 == 6:
                cabinet.cash_box.collect()
        cabinet.dealer.start(HandedIn(Play(game_named("klondike"), 1)))  # for a start to resume


def _coin_cost(data: Path) -> float:
    """Return the median milliseconds of CPU time, in all threads, until a coin is on the disk."""
    costs = []
    with closing(Cabinet(data, _FILE, SYSTEM_CLOCK, Random())) as cabinet:
        for _ in range(200):
            before = time.process_time()
            cabinet.insert_coin()
            while not cabinet.saved:
                time.sleep(0.002)
            cabinet.tick()
            costs.append(1000 * (time.process_time() - before))
    return median(costs)


def compare(folder: Path) -> Iterator[tuple[str, float, float]]:
    """Return the name of each timed action, with its milliseconds after a month and `YEARS`."""
    young, old = folder / "young", folder / "old"
    _trade(young, DAYS)
    _trade(old, 365 * YEARS)
    for name, cost in ("a coin", _coin_cost), ("a start", start_cost):
        pairs = [(cost(young), cost(old)) for _ in range(5)]
        yield name, median(pair[0] for pair in pairs), median(pair[1] for pair in pairs)
