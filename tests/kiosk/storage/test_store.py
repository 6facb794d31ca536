"""Nothing is lost: kills, damage, full disks, other versions, other copies, and moving house."""

import json
import random
import resource
import shutil
import sqlite3
import sys
from contextlib import closing
from datetime import datetime

import pytest

from kiosk.rig.gestures import until
from kiosk.storage.files import FILE_NAMES
from tests.compat.support import lasting_part
from tests.helpers.cabinet import SimulatedCabinet
from tests.helpers.commands import run, stored_part
from tests.helpers.playing import win
from tests.helpers.records import DATA, win_of
from tools.endurance.kills import one_kill


@pytest.fixture
def played(cabinet):
    """A cabinet with a score, a setting, and an unfinished game that has a move to redo."""
    win(cabinet)
    cabinet.model.setup.change(back=4)
    cabinet.start("klondike", 5, ["turn"] * 3)
    cabinet.pass_time(42)
    cabinet.click("undo", "menu")
    return cabinet


def store_of(cabinet):
    return cabinet.data / "cabinet.sqlite"


def faults(cabinet):
    return " ".join(map(str, cabinet.model.faults.holding))


@pytest.mark.parametrize("seed", range(6))
def test_a_kill_at_a_random_moment_loses_the_last_move_at_most(tmp_path, seed):
    assert one_kill(tmp_path, random.Random(seed))


def test_the_next_start_offers_the_same_table_clock_and_undo_history(played):
    played.restart()
    played.click("start", "resume")
    assert (played.moves, played.session.seconds) == (["turn"] * 2, 42)
    played.click("redo")
    assert played.moves == ["turn"] * 3


def test_a_long_game_comes_back_after_a_new_move_cuts_off_much_to_redo(cabinet):
    cabinet.start("shift", moves=["t7 t14", "t14 t7"] * 160)
    cabinet.session.rewind(100)
    cabinet.click("menu", "resume")
    cabinet.gesture("t13 t14")
    moves = cabinet.moves
    cabinet.restart()
    cabinet.click("start", "resume")
    assert cabinet.moves == moves
    assert "redo" not in cabinet.targets


def test_nothing_is_written_at_idle_or_by_starting(played):
    before = played.export(), store_of(played).read_bytes()
    for _ in range(600):
        played.pass_time(1)
    assert (played.export(), store_of(played).read_bytes()) == before
    played.close()
    stopped = store_of(played).read_bytes()
    played.restart()
    played.restart()
    assert store_of(played).read_bytes() == stopped


def test_a_calendar_that_jumps_changes_no_games_time(played):
    played.click("resume")
    played.model.calendar.set(datetime(2001, 1, 1))
    played.pass_time(1)
    assert played.session.seconds == 43


@pytest.mark.parametrize(
    "harm",
    [
        lambda data: b"not a database, no" + data[18:],
        lambda data: bytes(4096) + data[4096:],
        lambda data: data[:-4096],
        lambda data: data[:-100],
    ],
    ids=["header", "first page", "last page", "cut short"],
)
def test_a_damaged_store_is_set_aside_and_what_can_be_read_is_kept(played, harm):
    before = played.export()
    played.model.devices.keep_coin_switches([], ["panel coin"])
    played.close()
    store_of(played).write_bytes(damaged := harm(store_of(played).read_bytes()))
    played.restart()
    assert "damaged" in faults(played)
    assert (played.data / "cabinet.sqlite.old-1").read_bytes() == damaged
    assert (played.export(), played.model.devices.coin_switches()[1]) == (before, ["panel coin"])
    played.restart()
    assert not faults(played)


def test_whatever_bytes_are_spoilt_it_starts_and_plays(played):
    played.close()
    whole, chance = store_of(played).read_bytes(), random.Random(1)
    used = [index for index, byte in enumerate(whole) if byte]
    for _ in range(75):
        spoilt = bytearray(whole)
        for index in chance.sample(used, chance.choice([1, 1, 4])):
            spoilt[index] = chance.choice([chance.randrange(256), ord("7")])
        store_of(played).write_bytes(spoilt)
        played.restart()
        played.click("start", "scores", "elfer", "accept", "statistics", "accept")
        if "resume" in played.targets:
            played.click("resume", "menu")
        played.close()


def test_one_bad_document_costs_only_itself(played):
    before = played.export()
    played.close()
    for name in FILE_NAMES:
        with closing(sqlite3.connect(played.data / name)) as database, database:
            database.execute(
                """UPDATE documents SET value = '{"back": 7}' WHERE key = 'settings'"""
            )
    played.restart()
    after, both = played.export(), {"settings": 0, "operator": 0}
    assert (after["settings"]["back"], after | both) == (0, before | both)


def test_a_store_from_a_newer_version_is_left_untouched(played):
    played.close()
    with closing(sqlite3.connect(store_of(played))) as database:
        database.execute("PRAGMA user_version = 99")
    newer = store_of(played).read_bytes()
    played.restart()
    win(played)
    played.close()
    assert "newer version" in faults(played)
    assert "newer version" in run("export", "--data", played.data).stderr
    assert store_of(played).read_bytes() == newer


def test_where_nothing_can_be_stored_play_goes_on_with_a_notice(tmp_path):
    (tmp_path / "file").touch()
    cabinet = SimulatedCabinet(tmp_path / "file" / "data")
    win(cabinet)
    assert "nothing can be saved" in faults(cabinet)
    cabinet.close()


@pytest.mark.skipif(sys.platform != "linux", reason="it needs prlimit")
def test_on_a_full_disk_play_goes_on_and_all_is_saved_once_there_is_room(launch, tmp_path):
    cabinet = launch("--game", "klondike")
    cabinet.click("stock")
    limits = resource.prlimit(cabinet.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(cabinet.process.pid, resource.RLIMIT_FSIZE, (1000, limits[1]))
    cabinet.click("stock", "stock")
    until(lambda: "nothing can be saved" in cabinet.stderr)
    resource.prlimit(cabinet.process.pid, resource.RLIMIT_FSIZE, limits)
    cabinet.click("stock")
    cabinet.process.terminate()
    assert cabinet.process.wait() == 0
    current = json.loads(run("export", "--data", tmp_path / "data").stdout)["current"]
    assert current["moves"] == ["turn"] * 4


def test_a_second_copy_on_the_same_data_says_so(cabinet, tmp_path):
    (tmp_path / "export.json").write_text(json.dumps(cabinet.export()))
    for command in [], ["import", tmp_path / "export.json"]:
        done = run(*command, "--data", cabinet.data)
        assert (done.returncode, "already running" in done.stderr) == (1, True)


def test_export_and_import_move_it_all_to_another_cabinet(played, tmp_path):
    export = played.export()
    file, other = tmp_path / "export.json", tmp_path / "other"
    file.write_text("\ufeff" + json.dumps(export, indent=1), newline="\r\n")
    for _ in range(2):
        assert run("import", file, "--data", other).returncode == 0
    assert stored_part(json.loads(run("export", "--data", other).stdout)) == export
    assert (export["undone"], export["scores"][0]["deal"]) == (["turn"], win_of("elfer")["deal"])
    assert (other / "cabinet.sqlite.old-1").exists()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 99}, "newer version"),
        ({"scores": [{"game": "elfer"}]}, "$.scores[0]"),
        ({"current": {"game": "astra", "deal": 1, "moves": ["t1 t2"]}}, "move 1"),
        ({"statistics": [{"game": "poker/stud", "options": {}}]}, "poker"),
        ({"audits": {"lifetime": {"credits_used": 3}}}, "more credits are used"),
        ({"audits": {"lifetime": {"coins": 1}, "recent": {"coins": 2}}}, "higher in recent"),
        ({"audits": {"days": {"2027-01-01": {"coins": 2}}}}, "higher in days"),
        ({"audits": {"lifetime": {"wins": 5}}}, "more wins than plays"),
        ({"audits": {"lifetime": {"coins": -1}}}, "$.audits.lifetime"),
        ({"statistics": [{"game": "elfer", "options": {}, "won": 1}]}, "more wins than games"),
        ({"operator": {"menu": {"coins": {"per_game": 2, "pulses": 0}}}}, "pulses"),
        ({"operator": {"menu": {"device": {"name": "x"}}}}, "device cannot be set"),
        ({"documents": {"audits": {}}}, "does not belong"),
    ],
)
def test_a_bad_import_names_the_cause_and_changes_nothing(played, change, cause):
    export = played.export()
    played.close()
    done = run("import", "-", "--data", played.data, text=json.dumps(export | change))
    assert (done.returncode, cause in done.stderr) == (1, True)
    assert played.export() == export


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_an_import_in_another_encoding_is_refused_and_spoils_no_name(cabinet, tmp_path, encoding):
    cabinet.model.setup.change(name="Jürgen")
    text = json.dumps(cabinet.export(), ensure_ascii=False).encode(encoding)
    done = run("import", "-", "--data", tmp_path / "other", text=text)
    assert (done.returncode, "UTF-8" in done.stderr) == (1, True)


def test_an_imported_game_with_moves_to_redo_and_no_clock_has_no_fair_time(cabinet):
    game = {"current": {"game": "astra", "deal": 1}, "undone": ["turn"]}
    text = json.dumps(cabinet.export() | game)
    cabinet.close()
    run("import", "-", "--data", cabinet.data, text=text)
    assert cabinet.export()["progress"]["timed"] is False


def test_export_of_a_cabinet_that_was_never_used_creates_nothing(tmp_path):
    export = json.loads(run("export", "--data", tmp_path / "none").stdout)
    assert (export["statistics"], export["scores"], export["current"]) == ([], [], None)
    assert not any(tmp_path.iterdir())


def test_a_store_of_format_1_opens_whole(tmp_path):
    shutil.copy(DATA / "format-1.sqlite", tmp_path / "cabinet.sqlite")
    cabinet = SimulatedCabinet(tmp_path)
    export, stored = cabinet.export(), json.loads((DATA / "format-1.json").read_text())
    cabinet.close()
    assert not faults(cabinet)
    assert contains(export, lasting_part(stored))


def contains(value, part):
    """Later releases may add keys."""
    if isinstance(part, dict):
        return all(contains(value[key], each) for key, each in part.items())
    if isinstance(part, list):
        return len(value) == len(part) and all(map(contains, value, part))
    return value == part


def test_a_notice_left_at_boot_is_shown_once(cabinet):
    (cabinet.data / "notice.txt").write_text("The data partition was made anew. {0}\n\n")
    cabinet.restart()
    assert faults(cabinet) == "The data partition was made anew. {0}"
    cabinet.restart()
    assert not faults(cabinet)
