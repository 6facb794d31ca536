"""The store repairs, retries and recovers, and a cabinet whose store is lost fails closed."""

import json
import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest

from kiosk.model import transfer
from kiosk.model.events import GameStarted
from kiosk.model.machine.faults import FaultKind
from kiosk.model.play.outcomes import NeedsCredits, OutOfOrder, Started
from kiosk.rig.gestures import until
from kiosk.settings.mistakes import OperatorFile
from kiosk.storage import database, writer
from kiosk.storage.files import FILE_NAMES
from kiosk.storage.ledger_schema import Till
from kiosk.storage.lock import StoreInUseError
from kiosk.storage.schema import AUDITS, CABINET, GUEST
from kiosk.storage.store import Store, StoreTrouble
from tests.compat.support import lacking
from tests.helpers.model import deal_of, paid
from tests.helpers.records import DATA, win_of
from tools.endurance.evening import Evening
from tools.endurance.flips import small_store, survives

THREE = Till(purse=3)


@pytest.fixture
def running(tmp_path, monkeypatch):
    monkeypatch.setattr(writer, "_WATCH", 0.01)
    monkeypatch.setattr(writer, "_RETRY", 0.01)
    with closing(Store(tmp_path / "data")) as opened:
        opened.put(AUDITS, THREE)
        until(lambda: opened.settled)
        yield opened


def both_hold(folder, *keys):
    found = [database.read(folder / name) for name in FILE_NAMES]
    sound = all(each.condition.name == "SOUND" for each in found)
    return sound and all({*each.sections[CABINET].texts} == {*keys} for each in found)


@pytest.mark.parametrize("name", FILE_NAMES)
def test_a_flipped_bit_loses_nothing(tmp_path, name):
    files = small_store(tmp_path)
    used = [index for index, byte in enumerate(files[name]) if byte]
    chance = Random(1)
    header = [8 * byte + bit for byte in (18, 19, 43, 63, 68) for bit in range(8)]
    bits = header + [8 * byte + chance.randrange(8) for byte in chance.sample(used, 60)]
    assert "repaired" in {survives(tmp_path, files, name, bit) for bit in bits}


def test_a_paid_evening_balances_after_each_kill(tmp_path):
    evening = Evening(tmp_path, Random(1))
    for _ in range(8):
        evening.one_kill()
    assert evening.coins


@pytest.mark.parametrize(
    "harm",
    [
        lambda folder: (folder / FILE_NAMES[0]).unlink(),
        lambda folder: [(folder / name).write_bytes(b"junk") for name in FILE_NAMES],
        lambda folder: folder.rename(folder.with_name("gone")),
    ],
    ids=["deleted", "both overwritten", "folder gone"],
)
def test_damage_while_it_runs_is_repaired_from_memory_with_no_change_to_save(
    running, tmp_path, harm
):
    harm(tmp_path / "data")
    until(lambda: both_hold(tmp_path / "data", "audits"))
    until(lambda: [*running.troubles] == [StoreTrouble.REPAIRED])
    with pytest.raises(StoreInUseError):
        Store(tmp_path / "data")


@pytest.mark.parametrize("error", [sqlite3.OperationalError("disk is full"), RuntimeError("odd")])
def test_after_any_failure_it_tries_again_and_the_trouble_ends(
    running, tmp_path, monkeypatch, error
):
    def fail(*arguments):
        raise error

    with monkeypatch.context() as broken:
        broken.setattr(database, "_write", fail)
        running.put_json("later", 1)
        until(lambda: running.troubles == {StoreTrouble.CANNOT_SAVE: str(error)})
    until(lambda: not running.troubles)
    assert both_hold(tmp_path / "data", "audits", "later")


def test_the_first_file_is_still_saved_while_there_is_no_room_to_repair_the_copy(
    running, tmp_path, monkeypatch
):
    def fail(*arguments):
        raise sqlite3.OperationalError("database or disk is full")

    monkeypatch.setattr(database, "replace", fail)
    (tmp_path / "data" / FILE_NAMES[1]).unlink()
    for number in range(3):
        running.put_json("later", number)
        until(lambda: running.settled and running.troubles)
    assert json.loads(transfer.export(tmp_path / "data"))["documents"] == {"later": 2}


def test_a_document_that_cannot_be_written_costs_only_itself(running, tmp_path):
    running.put("registered", "\udcff")
    running.put_json("later", 1)
    until(lambda: both_hold(tmp_path / "data", "audits", "later"))


def test_a_transaction_that_raises_is_taken_back_and_later_ones_are_saved(running, tmp_path):
    heard = []
    running.rollback_listeners.append(heard.append)

    def half():
        with running.transaction():
            running.put(AUDITS, Till())
            running.guest.put_json("taught", ["elfer"])
            with running.transaction():
                running.put_json("inner", 1)
            raise RuntimeError

    with pytest.raises(RuntimeError) as raised:
        half()
    assert (running.all_keys(), running.guest.all_keys(), heard) == (["audits"], [], [raised.value])
    running.put_json("later", 1)
    running.close()
    export = json.loads(transfer.export(tmp_path / "data"))
    assert (export["audits"]["purse"], export["documents"]) == (3, {"later": 1})


def test_a_sale_that_fails_half_way_costs_nothing_and_is_reported(machine):
    cabinet = machine.restart(paid())
    machine.insert(2)
    cabinet.dealer.start(deal_of(win_of("elfer")))
    machine.play(win_of("elfer"), 3)
    cabinet.events.listen(GameStarted, lambda started: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        cabinet.dealer.start(deal_of(win_of("elfer")), confirmed=True)
    machine.insert()
    assert cabinet.faults.holds(FaultKind.ROLLED_BACK)
    for each in cabinet, None:
        each = each or machine.restart()
        assert (each.credits.balance, len(each.open_games.current.play.moves)) == (2, 3)
        assert each.statistics.of(each.open_games.current.game).played == 0
        assert each.faults.log[0].detail == "ZeroDivisionError"


def test_old_copies_stay_few_and_small_and_a_factory_reset_erases_them(machine):
    machine.cabinet.players.enrol("Zebedee")
    for size in [100] * 25 + [3 << 20] * 4:
        machine.cabinet.close()
        with (machine.folder / FILE_NAMES[0]).open("ab") as file:
            file.write(b"x" * (size + 1))
        machine.restart()
        old = [*machine.folder.glob("*.old-*")]
        assert 0 < len(old) <= 20
        assert sum(path.stat().st_size for path in old) <= 8 << 20
    (machine.folder / FILE_NAMES[1]).write_bytes(b"Zebedee")
    machine.cabinet.factory_reset()
    machine.cabinet.close()
    assert [p.name for p in machine.folder.rglob("*") if b"Zebedee" in p.read_bytes()] == []


def test_junk_in_the_lock_file_lets_no_second_copy_run(tmp_path):
    (tmp_path / "lock").write_bytes(b"junk" * 500)
    with closing(Store(tmp_path)) as first:
        assert not first.troubles
        with pytest.raises(StoreInUseError):
            Store(tmp_path)


def test_a_store_of_format_1_gains_its_checksums_and_copy_and_keeps_every_document(tmp_path):
    shutil.copy(DATA / "a804c44" / "cabinet.sqlite", tmp_path)
    before = database.read(tmp_path / "cabinet.sqlite")
    keys = before.sections[CABINET].texts.keys()
    with closing(Store(tmp_path)) as opened:
        assert not opened.troubles
    assert (before.format, {"devices", "faults"} <= keys) == (1, True)
    for after in (database.read(tmp_path / name) for name in FILE_NAMES):
        assert after.format == 3
        assert keys <= after.sections[CABINET].texts.keys() | after.sections[GUEST].texts.keys()


def test_a_store_of_format_2_opens_whole(tmp_path):
    shutil.copy(DATA / "format-2.sqlite", tmp_path / "cabinet.sqlite")
    with closing(Store(tmp_path)) as opened:
        assert not opened.troubles
    export, stored = (
        json.loads(transfer.export(tmp_path)),
        json.loads((DATA / "format-2.json").read_text()),
    )
    for key in "audits", "scores", "statistics", "current", "undone", "credits":
        assert not lacking(export[key], stored[key])


def ruin(folder):
    for name in FILE_NAMES:
        (folder / name).write_bytes(b"junk")


def make_newer(folder):
    for name in FILE_NAMES:
        with closing(sqlite3.connect(folder / name)) as file:
            file.execute(f"PRAGMA user_version = {database.FORMAT + 1}")


def format_anew(folder):
    for name in FILE_NAMES:
        (folder / name).unlink()
    (folder / "store-lost").touch()


@pytest.mark.parametrize("lose", [ruin, make_newer, format_anew])
def test_a_public_cabinet_that_has_lost_its_store_is_out_of_order_for_good(machine, lose):
    cabinet = machine.restart(paid(0, public=True))
    cabinet.operator.set("coins", per_game=1)
    cabinet.close()
    lose(machine.folder)
    for _ in range(2):
        cabinet = machine.restart()
        assert cabinet.dealer.start(cabinet.selection.shuffled()) == OutOfOrder()
        assert (cabinet.faults.holds(FaultKind.PRICE_UNKNOWN), cabinet.guarded) == (True, True)
    cabinet.operator.set("coins", per_game=2)
    machine.pass_time(0)
    assert cabinet.dealer.start(cabinet.selection.shuffled()) == NeedsCredits(2)
    assert not cabinet.faults.holds(FaultKind.PRICE_UNKNOWN)


@pytest.mark.parametrize(
    "file",
    [OperatorFile(paid(0, public=True), stated=frozenset({"coins.per_game"})), OperatorFile()],
)
def test_but_not_if_its_file_states_a_price_of_nothing_or_it_is_not_public(machine, file):
    machine.cabinet.close()
    ruin(machine.folder)
    cabinet = machine.restart(file)
    assert isinstance(cabinet.dealer.start(cabinet.selection.shuffled()), Started)
