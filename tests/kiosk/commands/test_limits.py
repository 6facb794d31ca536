"""Large and damaged input, on a board with little memory."""

import json
import resource
import subprocess
import sys
from pathlib import Path

import pytest

from kiosk.storage.export_limits import MAX_EXPORT, MOST_VALUES
from kiosk.storage.store import Store
from tests.helpers.commands import run
from tests.helpers.playing import coin
from tests.helpers.records import DATA

EXPORT = json.loads((DATA / "0b60133/export.json").read_text())


def small_board():
    resource.setrlimit(resource.RLIMIT_AS, (400 * 10**6,) * 2)


def test_an_export_of_nearly_the_greatest_size_goes_in_and_comes_out(tmp_path):
    tally = EXPORT["statistics"][0] | {"options": {}, "played": 99, "recent": [[1000, True]] * 30}
    documents = {f"statistics/g{n}": tally | {"game": f"g{n}"} for n in range(100)}
    players = [{"name": f"P{number}", "documents": documents} for number in range(500)]
    (path := tmp_path / "big.json").write_text(json.dumps(EXPORT | {"players": players}))
    assert 0.8 * MAX_EXPORT < path.stat().st_size < MAX_EXPORT
    assert run("import", path, "--data", tmp_path, preexec_fn=small_board).returncode == 0
    done = run("export", "--data", tmp_path, preexec_fn=small_board)
    assert (done.returncode, done.stdout.count('"statistics/g99"')) == (0, 500)


@pytest.mark.parametrize("command", ["import", "fleet"])
@pytest.mark.parametrize(
    ("frame", "item", "cause"),
    [
        ('{"documents": {"later": [%s]}}', "{}", "too large"),
        ('{"players": [{"name": "Ann", "documents": {"later": [%s]}}]}', "[]", "too large"),
        ('{"players": [%s]}', "0", "players"),
        ('{"players": [%s]}', '{"name":"Al"}', "more than 500"),
    ],
)
def test_millions_of_small_values_are_refused_by_name(tmp_path, command, frame, item, cause):
    count = MAX_EXPORT // (len(item) + 1) - 100
    (path := tmp_path / "big.json").write_text(frame % (f"{item}," * count + item))
    done = run(command, path, "--data", tmp_path / "data", preexec_fn=small_board)
    assert (done.returncode, cause in done.stderr) == (1, True)


def test_an_export_that_could_not_be_imported_says_so_and_is_printed_all_the_same(tmp_path):
    store = Store(tmp_path)
    store.put_json("later", [0] * MOST_VALUES)
    store.close()
    done = run("export", "--data", tmp_path)
    assert (done.returncode, "could not be imported" in done.stderr) == (1, True)
    assert len(json.loads(done.stdout)["documents"]["later"]) == MOST_VALUES


def test_a_ledger_whose_days_exceed_its_series_is_refused(cabinet, tmp_path):
    cabinet.configure("[coins]\nper_game = 1")
    coin(cabinet)
    export = cabinet.export()
    export["ledger"]["pages"][0]["meters"]["coins"] += 1
    done = run("import", "-", "--data", tmp_path / "new", text=json.dumps(export))
    assert (done.returncode, "higher in days" in done.stderr) == (1, True)


def test_damaged_game_files_exports_and_messages_are_refused_or_work():
    command = [sys.executable, "-m", "tools.endurance.fuzz", "40"]
    done = subprocess.run(command, cwd=Path(__file__).parents[3], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert (done.stdout.count("taken"), done.stdout.count("refused")) == (3, 3)
