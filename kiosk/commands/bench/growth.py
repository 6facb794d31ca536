"""Measurements of how costs grow with a long game, a well-used store and 500 players."""

import json
import os
import resource
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing
from datetime import timedelta
from io import StringIO
from pathlib import Path
from random import Random
from statistics import median

import msgspec

from engine.games import CODED, game_named, kind_named, shipped
from engine.moves import REDEAL, TURN
from engine.play import Play
from hw.displays.monitor import Monitor
from kiosk.app.application import Application
from kiosk.commands.bench.testbed import Silence, Testbed
from kiosk.model import transfer
from kiosk.model.cabinet import Cabinet
from kiosk.model.machine.clock import SYSTEM_CLOCK
from kiosk.model.money.audits import DAYS
from kiosk.model.operator.pin import hashed
from kiosk.model.players.roster import MOST_PLAYERS
from kiosk.model.scores.statistics import RECENT, Tally
from kiosk.model.scores.tables import TOP, Score, variants
from kiosk.settings.mistakes import OperatorFile

MOVES, GAMES_PLAYED = 10_000, 100_000
_TIMED = "a move", "an undo", "a start"

_START = """
import sys
from kiosk.commands.bench.growth import resume
resume(sys.argv[1])
"""


def resume(data: str) -> None:
    """Start up as the game does, as far as listing the sprites of the resumed table."""
    cabinet = Cabinet(Path(data), OperatorFile(), SYSTEM_CLOCK, Random())
    app = Application(cabinet, Silence(), Monitor())
    cabinet.dealer.resume()
    app.sprites()


def _fill_store(cabinet: Cabinet) -> None:
    """Fill the store with the statistics, scores and audits of GAMES_PLAYED games.

    The store keeps totals and not single games, so this is all that those games would leave.
    """
    games = [game for name in shipped() for game in variants(kind_named(name))]
    played, now = GAMES_PLAYED // len(games), cabinet.calendar.now()
    for game in games:
        name, options = game.name, dict[str, bool | int | str](game.variant)
        for _ in range(RECENT):  # a longer history would change only the totals
            cabinet.statistics.count(Play(game, 1), won=True, seconds=60)
        for deal in range(1, TOP + 1):
            cabinet.scores.submit(
                Score(name, options, "Name", None, 60, 90, deal, now.date()), None
            )
    meters = {f"plays/{name}": played // DAYS for name in shipped()}
    for back in reversed(range(DAYS)):
        cabinet.calendar.set(now - timedelta(back))
        cabinet.ledger.count(plays=GAMES_PLAYED // DAYS, **meters)


def _add_players(data: Path, count: int) -> None:
    """Import `count` players into the store, each with a PIN and statistics for every game."""
    recent = [(1000, True)] * RECENT
    tallies = {f"statistics/{name}": Tally(name, {}, recent=recent) for name in CODED}
    player = {"pin": hashed("0000"), "documents": tallies}
    players = [player | {"name": f"Player {number}"} for number in range(count)]
    export = msgspec.json.encode(json.loads(transfer.export(data)) | {"players": players})
    transfer.restore(data, StringIO(export.decode()))


def start_cost(data: Path) -> float:
    """Return the milliseconds of CPU time that `resume` takes in a new process."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    subprocess.run([sys.executable, "-P", "-c", _START, data], env=environment, check=True)
    return 1000 * (sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)


def _costs(folder: Path, old: bool, players: int = 0) -> list[float]:
    """Return the median milliseconds of a move, an undo and a start.

    If `old` is true, they are measured in a long game with a well-used store.
    """
    play = Play(game_named("klondike"), 1)
    while len(play.moves) < (MOVES if old else 0) or not play.position.piles["stock"]:
        play.make(TURN if play.position.piles["stock"] else REDEAL)
    name = f"old-{old}-{players}"
    if players:
        _add_players(folder / name, players)
    with closing(Testbed(folder, name)) as testbed:
        if old:
            _fill_store(testbed.cabinet)
        testbed.start(play)
        moves, undos = list[float](), list[float]()
        for _ in range(100):
            for times, target in (moves, "stock"), (undos, "undo"):
                testbed.settle()
                testbed.click(target)
                times.append(testbed.times[-1])
    return [median(moves), median(undos), median(start_cost(folder / name) for _ in range(5))]


def compare(folder: Path) -> Iterator[tuple[str, float, float]]:
    """Return the name of each timed action, with its milliseconds when fresh and when well used."""
    fresh, old = _costs(folder, old=False), _costs(folder, old=True)
    return zip(_TIMED, fresh, old, strict=True)


def compare_players(folder: Path) -> Iterator[tuple[str, float, float]]:
    """Return the name of each timed action, with its milliseconds for one player and the most."""
    one, most = (_costs(folder, old=False, players=count) for count in (1, MOST_PLAYERS))
    return zip(_TIMED, one, most, strict=True)
