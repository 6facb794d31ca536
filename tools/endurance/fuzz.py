"""Feeds damaged game files, exports and fleet messages to their readers, with little memory.

    python -m tools.endurance.fuzz [INPUTS] [SEED]

Each reader gets that many. An input must be refused with a message, or else work when it is used.
Any other exception fails the run, and so does one input that takes over 400 MB or ten seconds.
Linux only. Set TMPDIR to a folder in memory, such as /dev/shm, or it spends its time syncing.
"""

import json
import logging
import resource
import signal
import sys
import tempfile
import tomllib
import traceback
from collections import Counter
from collections.abc import Callable
from contextlib import closing, redirect_stdout
from functools import cache
from io import StringIO
from pathlib import Path
from random import Random
from typing import Any

from msgspec.structs import replace

from engine.errors import GameFileError, RecordError
from engine.games import game_named, use_own
from kiosk.commands import CommandError
from kiosk.commands.cli import make_parser
from kiosk.commands.fleet import command as fleet_command
from kiosk.commands.import_ import run as run_import
from kiosk.links.fleet.exchange import Exchange
from kiosk.links.fleet.ledger_feed import LedgerFeed
from kiosk.links.fleet.messages import OrderMessage, decode
from kiosk.model import transfer
from kiosk.model.fleet.snapshot import Report
from kiosk.model.operator.settings import ordered_value
from kiosk.screens.routes import Route
from kiosk.settings.mistakes import OperatorFile
from kiosk.settings.operator import Config, FleetSettings
from kiosk.storage.inbox import Inbox, Order, write_inbox
from tools.endurance.mutation import bad_json, bad_toml
from tools.harness.simulator import Simulator

_ROOT = Path(__file__).parents[2]
_MOST_BYTES, _MOST_SECONDS = 400 * 10**6, 10
_CABINET = "0123456789ab"
_IN_A_FLEET = OperatorFile(Config(fleet=FleetSettings(broker="mqtt://broker.example")))
_PAGES = "TODAY RUSH PLAYER SETUP STATISTICS SCORES AUDITS COLLECT PRICES TIERS FREE_HOURS PLAYERS"
_ORDERS = {
    "coins.per_game": 2,
    "coins.minutes": 5,
    "coins.tiers": {"50": 1, "100": 3},
    "coins.free_hours": ["Mon-Fri 17:00-19:00"],
    "cabinet.games": ["astra", "yukon"],
    "cabinet.first_game": "astra",
    "cabinet.message": "Happy hour",
}


@cache
def _exports() -> list[Any]:
    """Return an export of each released format, and the latest of them in the present format."""
    paths = [_ROOT / "tests/data" / name / "export.json" for name in ("a804c44", "0b60133")]
    with tempfile.TemporaryDirectory() as data, paths[-1].open() as stream:
        transfer.restore(Path(data), stream, take_id=True)
        texts = [*(path.read_text() for path in paths), *[transfer.export(Path(data))] * 2]
    return [*map(json.loads, texts)]


def _look_round(data: Path, file: OperatorFile | None = None) -> None:
    """Start a cabinet on this data, and draw the screens that show what is stored."""
    with closing(Simulator(data, file)) as cabinet:
        cabinet.click("start")
        for name in _PAGES.split():
            cabinet.app.navigator.open(Route[name])
            cabinet.draw()
        if cabinet.session:
            cabinet.model.dealer.resume()
        cabinet.key("coin")
        cabinet.pass_time(1)


def _report(path: Path, chance: Random) -> None:
    """Run `cabinet fleet` on a file, for one form of its report."""
    forms = "--check", "--json", "--csv", "--statements", f"--html={path}.html", "--from=2026-01-01"
    flags = "--data", str(path.parent), chance.choice(forms)
    fleet_command.run(make_parser().parse_args(["fleet", str(path), *flags]))


def game_file(folder: Path, chance: Random) -> bool:
    """Read a damaged game file and play it. Return whether it was taken, as the others do."""
    sample = chance.choice(sorted((_ROOT / "engine/games/files").iterdir()))
    (path := folder / "input").write_bytes(bad_toml(tomllib.loads(sample.read_text()), chance))
    use_own({"mine": path.read_bytes})
    try:
        game_named("mine")
    except (GameFileError, RecordError):
        return False
    with closing(Simulator(folder / "data")) as cabinet:
        cabinet.start("mine")
        for _ in range(10):
            if cabinet.session and (legal := cabinet.session.play.legal):
                cabinet.session.make(chance.choice(legal))
            cabinet.pass_time(1)
        cabinet.key("help")
        cabinet.draw()
    return True


def export(folder: Path, chance: Random) -> bool:
    """Report on a damaged export, import it, use the cabinet, and export that again."""
    (path := folder / "input").write_bytes(bad_json(chance.choice(_exports()), chance))
    _report(path, chance)
    try:
        run_import(make_parser().parse_args(["import", str(path), "--data", str(folder / "data")]))
    except CommandError:
        return False
    _look_round(folder / "data")
    transfer.check_importable(transfer.export(folder / "data"))
    return True


@cache
def _score() -> dict[str, Any]:
    """Return a true message about a high score."""
    wins = map(json.loads, (_ROOT / "tests/data/wins.jsonl").read_text().splitlines())
    record = next(each for each in wins if each["game"] == "freecell")
    score: dict[str, Any] = {
        "id": f"{_CABINET}-00000000",
        "cabinet": _CABINET,
        "venue": "The Crown",
        "name": "Ann",
    }
    score |= {"game": "freecell", "options": {}, "deal": record["deal"], "date": "2027-03-01"}
    score |= {"score": None, "seconds": 60, "moves": len(record["moves"])}
    return {"v": 1, "score": score, "records": [record]}


def message(folder: Path, chance: Random) -> bool:
    """Read a damaged score, order, report or ledger, and hand on what the link would."""
    kind, whole = chance.choice(["score", "order", "report", "ledger"]), _exports()[-1]
    key, inbox = chance.choice([*_ORDERS]), Inbox()
    takings = {key: whole[key] for key in whole if key in Report.__struct_fields__}
    samples = {"score": _score(), "order": {"id": "1", "value": _ORDERS[key], "time": 1}}
    samples |= {"report": takings, "ledger": whole["ledger"]}
    (path := folder / "input").write_bytes(payload := bad_json(samples[kind] | {"v": 1}, chance))
    try:
        if kind == "score":
            topic = f"solitaire/f/cabinets/a/{_CABINET}/scores/{_CABINET}-00000000"
            (exchange := Exchange(str, {})).hear(topic, payload, Simulator.DATE.date(), [])
            inbox = replace(inbox, scores=exchange.others)
        elif kind == "order":
            ordered_value(key, (order := decode(payload, OrderMessage)).value)
            inbox = replace(inbox, standing_orders={key: Order(order.id, key, order.value)})
        elif kind == "ledger":
            LedgerFeed(str).hear("ledger", payload)
            path.write_text(json.dumps(takings | {"ledger": json.loads(payload)}))
        else:
            decode(payload, Report)
    except ValueError:
        return False
    if kind in ("report", "ledger"):
        _report(path, chance)
        return True
    (folder / "data" / "link").mkdir(parents=True)
    write_inbox(folder / "data", inbox)
    _look_round(folder / "data", _IN_A_FLEET)
    return True


def _outcome(reader: Callable[[Path, Random], bool], seed: str) -> str:
    """Give a reader one input, and return what became of it. Print any failure."""
    with tempfile.TemporaryDirectory() as folder, redirect_stdout(StringIO()):
        signal.alarm(_MOST_SECONDS)
        try:
            return "taken" if reader(Path(folder), Random(seed)) else "refused"
        except Exception:
            print(f"{reader.__name__}, seed {seed}:", traceback.format_exc(), file=sys.stderr)
            return "FAILED"
        finally:
            signal.alarm(0)
            use_own({})


def _too_slow(*_signal: object) -> None:
    raise RuntimeError(f"this input took over {_MOST_SECONDS} seconds")


def main() -> None:
    inputs, seed = [*map(int, sys.argv[1:]), *(2000, 1)[len(sys.argv) - 1 :]]
    resource.setrlimit(resource.RLIMIT_DATA, (_MOST_BYTES, _MOST_BYTES))
    signal.signal(signal.SIGALRM, _too_slow)
    logging.disable()
    failed = False
    for reader in game_file, export, message:
        outcomes = Counter(_outcome(reader, f"{seed}/{number}") for number in range(inputs))
        print(f"{reader.__name__}:", dict(sorted(outcomes.items())), flush=True)
        failed |= "FAILED" in outcomes
    sys.exit(failed)


if __name__ == "__main__":
    main()
