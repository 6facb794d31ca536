"""Whether a long game and a well-used store cost more than fresh ones."""

import os
import resource
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path
from statistics import median

from engine.games import GAMES, game_named
from engine.moves import REDEAL, TURN
from engine.play import Play
from kiosk.bench.stage import Stage
from kiosk.screens.books import variants
from kiosk.storage import audits
from kiosk.storage.documents import STATISTICS, Score, Tally, key_for, scores_key
from kiosk.storage.results import TOP
from kiosk.storage.store import Store

MOVES, GAMES_PLAYED = 10_000, 100_000

_START = """
import pathlib, sys, time
from kiosk.commands.play import App
app = App(pathlib.Path(sys.argv[1]), time.monotonic, print)
app.dealer.resume()
app.sprites()
"""


def _wear(store: Store) -> None:
    """The store keeps totals and not games, so this is all that so many games leave in it."""
    games = [game for kind in GAMES for game in variants(kind)]
    played, today = GAMES_PLAYED // len(games), date.today()
    with store.together():
        for game in games:
            about = game.name, game.variant
            rows = [Score(*about, "Name", None, 60, 90, 1 + n, today) for n in range(TOP)]
            tally = Tally(*about, played, played // 3)
            store.put({key_for(STATISTICS, game): tally, scores_key(game): rows})
            for back in range(audits.DAYS):
                meters = dict.fromkeys(("plays", f"plays/{game.name}"), played // audits.DAYS)
                audits.count(store, today - timedelta(back), meters)


def _start(data: Path) -> float:
    """A new process, as far as the sprites of the resumed table."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    subprocess.run([sys.executable, "-P", "-c", _START, data], env=environment, check=True)
    return 1000 * (sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)


def _costs(folder: Path, old: bool) -> list[float]:
    play = Play(game_named("klondike"), 1)
    while len(play.moves) < MOVES * old or not play.position.piles["stock"]:
        play.make(TURN if play.position.piles["stock"] else REDEAL)
    with closing(Stage(folder, f"old-{old}")) as stage:
        if old:
            _wear(stage.app.store)
        stage.app.dealer.start(play)
        moves, undos = list[float](), list[float]()
        for _ in range(100):
            for times, target in (moves, "stock"), (undos, "undo"):
                stage.settle()
                times.append([*stage.click(target)][-1])
    return [median(moves), median(undos), median(_start(folder / f"old-{old}") for _ in range(5))]


def compare(folder: Path) -> Iterator[tuple[str, float, float]]:
    fresh, old = _costs(folder, old=False), _costs(folder, old=True)
    return zip(("a move", "an undo", "a start"), fresh, old, strict=True)
