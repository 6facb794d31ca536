"""Players: their own things, their PINs, and their way through power cuts, exports and imports."""

import json
import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest

from engine.games import game_named
from kiosk.model.cabinet import Cabinet
from kiosk.model.machine.faults import FaultKind
from kiosk.model.play.rush import Rush
from kiosk.model.players.names import NameRefusal
from kiosk.model.players.roster import MOST_PLAYERS
from kiosk.model.scores.rush import RushScore
from kiosk.model.scores.tables import Ranking
from kiosk.settings.mistakes import OperatorFile
from kiosk.storage import database
from kiosk.storage.database import Condition, Contents
from kiosk.storage.files import FILE_NAMES
from kiosk.storage.mirror import Mirror
from kiosk.storage.schema import GUEST, RESIDENTS
from tests.helpers.commands import run, stored_part
from tests.helpers.model import NOON, deal_of, paid
from tests.helpers.records import DATA, win_of

ELFER, ASTRA = win_of("elfer"), win_of("astra")


def enrol(machine, name, **settings):
    machine.cabinet.players.sign_out()
    machine.cabinet.players.enrol(name)
    machine.cabinet.setup.change(**settings)


def sign_in(machine, name):
    assert machine.cabinet.players.sign_in(machine.cabinet.roster.named(name))


def play(machine, record, moves=None):
    machine.cabinet.dealer.start(deal_of(record), confirmed=True)
    machine.play(record, moves)


def things(cabinet):
    current = cabinet.open_games.current
    won = cabinet.statistics.of(game_named("elfer")).won
    moves = len(current.play.moves) if current and current.unfinished else None
    return cabinet.roster.present_name, cabinet.setup.settings.back, won, moves


def export(folder):
    return json.loads(run("export", "--data", folder).stdout)


@pytest.fixture
def household(machine):
    """The guest and Ann have each left a game, and Bob is signed in."""
    play(machine, ASTRA, 3)
    enrol(machine, "Ann", back=1, language="de")
    play(machine, ELFER)
    play(machine, ASTRA, 5)
    enrol(machine, "Bob", back=2)
    return machine


def assert_all_is_there(machine):
    machine.cabinet.players.sign_out()
    assert things(machine.cabinet) == (None, 0, 0, 3)
    sign_in(machine, "ann")
    assert things(machine.cabinet) == ("Ann", 1, 1, 5)
    assert machine.cabinet.setup.settings.language == "de"
    sign_in(machine, "Bob")
    assert things(machine.cabinet) == ("Bob", 2, 0, None)


def test_each_has_their_own_things_and_stays_signed_in_at_home(household):
    assert things(household.restart()) == ("Bob", 2, 0, None)
    assert_all_is_there(household)


def test_a_kept_name_takes_the_game_that_earned_it_along(machine):
    play(machine, ELFER)
    machine.cabinet.signing.sign("Ann", keep=True)
    assert things(machine.restart()) == ("Ann", 0, 1, None)
    assert [row.name for row in machine.cabinet.scores.table(Ranking(game_named("elfer")))] == [
        "Ann"
    ]
    machine.cabinet.players.sign_out()
    assert machine.cabinet.setup.settings.name == ""


def test_a_power_cut_after_any_write_loses_nobodys_things(household, tmp_path_factory, monkeypatch):
    cuts, write = [], Mirror.write

    def write_and_copy(mirror, changed):
        write(mirror, changed)
        if changed:
            cuts.append(tmp_path_factory.mktemp("cut"))
            shutil.copytree(household.folder, cuts[-1], dirs_exist_ok=True)

    household.restart()
    with monkeypatch.context() as patch:
        patch.setattr(Mirror, "write", write_and_copy)
        sign_in(household, "Ann")
        household.cabinet.close()
    assert cuts
    for household.folder in cuts:
        household.restart()
        assert_all_is_there(household)


def test_a_start_reads_no_absent_players_things_and_signing_in_moves_none(household, monkeypatch):
    ann, bob = map(household.cabinet.roster.named, ("Ann", "Bob"))
    household.cabinet.close()
    before, read, seen = database.read(household.folder / FILE_NAMES[0]), database.read, set()

    def spy(path, owners=None):
        seen.update((found := read(path, owners)).sections)
        return found

    monkeypatch.setattr(database, "read", spy)
    household.restart()
    assert seen == {*RESIDENTS, bob}
    sign_in(household, "Ann")
    household.cabinet.close()
    after = read(household.folder / FILE_NAMES[0])
    assert all(after.sections[each] == before.sections[each] for each in (ann, bob, GUEST))


def test_things_that_cannot_be_read_now_are_not_replaced_by_empty_ones(household, monkeypatch):
    cabinet = household.restart()
    with monkeypatch.context() as patch:
        failing = Contents(Condition.UNREADABLE, cause="Input/output error")
        patch.setattr(database, "read", lambda path, owners=None: failing)
        assert not cabinet.players.sign_in(cabinet.roster.named("Ann"))
    assert cabinet.roster.present_name == "Bob"
    assert_all_is_there(household)


def owners_in(folder):
    (mirror := Mirror(folder)).load(everyone=True)
    return mirror.texts.keys()


def spoil(machine, files, statement, *values):
    machine.cabinet.close()
    for name in files:
        with closing(sqlite3.connect(machine.folder / name)) as file, file:
            assert file.execute(statement, values).rowcount


SPOILING = [
    "DELETE FROM documents WHERE owner = ?",
    "UPDATE documents SET value = '{}' WHERE owner = ? AND key = 'settings'",
]


@pytest.mark.parametrize("name", FILE_NAMES)
@pytest.mark.parametrize("statement", SPOILING)
def test_a_players_damaged_things_are_repaired_from_the_other_file(household, name, statement):
    spoil(household, [name], statement, household.cabinet.roster.named("Ann"))
    cabinet = household.restart()
    assert_all_is_there(household)
    household.pass_time(0)
    assert [fault.kind for fault in cabinet.faults.holding] == [FaultKind.STORE_REPAIRED]
    cabinet.close()
    (household.folder / FILE_NAMES[name == FILE_NAMES[0]]).unlink()
    household.restart()
    assert_all_is_there(household)


@pytest.mark.parametrize(("statement", "won"), [*zip(SPOILING, (0, 1), strict=True)])
def test_a_players_things_that_are_lost_from_both_files_are_a_fault(household, statement, won):
    spoil(household, FILE_NAMES, statement, household.cabinet.roster.named("Ann"))
    cabinet = household.restart()
    sign_in(household, "Ann")
    household.pass_time(0)
    assert cabinet.faults.holds(FaultKind.STORE_PLAYER_LOST)
    assert things(cabinet)[:3] == ("Ann", 0, won)
    sign_in(household, "Bob")
    assert things(cabinet) == ("Bob", 2, 0, None)


def test_a_spoilt_page_in_each_file_loses_no_player(machine):
    for number in range(60):
        enrol(machine, f"P{number}", back=1)
    machine.cabinet.close()
    for name, page in zip(FILE_NAMES, (12, 20), strict=True):
        with (machine.folder / name).open("r+b") as file:
            file.seek(1024 * page)
            file.write(bytes(1024))
    machine.restart()
    machine.restart().close()
    players = export(machine.folder)["players"]
    assert [each["documents"]["settings"]["back"] for each in players] == [1] * 60


def test_a_player_who_is_whole_only_in_an_unreadable_file_is_left_there(household, monkeypatch):
    spoil(household, FILE_NAMES[1:], SPOILING[0], ann := household.cabinet.roster.named("Ann"))
    cabinet, read = household.restart(), database.read
    with monkeypatch.context() as patch:
        failing = Contents(Condition.UNREADABLE, cause="Input/output error")
        patch.setattr(
            database, "read", lambda path, *of: read(path, *of) if "copy" in path.name else failing
        )
        assert not cabinet.players.sign_in(ann)
    assert_all_is_there(household)


def test_a_roster_that_is_lost_from_both_files_is_made_anew_with_its_pins(household):
    household.cabinet.roster.set_pin(ann := household.cabinet.roster.named("Ann"), "1234")
    spoil(household, FILE_NAMES, "UPDATE documents SET value = 'junk' WHERE key = 'roster'")
    cabinet = household.restart()
    assert cabinet.faults.holds(FaultKind.STORE_DAMAGED)
    assert not cabinet.roster.check(ann, "0000")
    assert_all_is_there(household)
    household.restart()
    assert_all_is_there(household)


def test_an_export_is_the_guests_with_the_players_beside_and_an_import_brings_all_back(
    household, tmp_path_factory
):
    household.cabinet.roster.set_pin(household.cabinet.roster.named("Ann"), "1234")
    household.cabinet.close()
    written = export(household.folder)
    assert (written["settings"]["back"], len(written["current"]["moves"])) == (0, 3)
    assert sorted(each["name"] for each in written["players"]) == ["Ann", "Bob"]
    household.folder = tmp_path_factory.mktemp("other")
    assert run("import", "-", "--data", household.folder, text=json.dumps(written)).returncode == 0
    assert stored_part(export(household.folder)) == stored_part(written)
    roster = household.restart().roster
    assert roster.check(roster.named("Ann"), "1234")
    assert_all_is_there(household)


def test_the_store_that_an_import_sets_aside_has_its_players_whole(household, tmp_path_factory):
    household.cabinet.close()
    empty = export(tmp_path_factory.mktemp("empty"))
    run("import", "-", "--data", household.folder, text=json.dumps(empty))
    assert not household.restart().roster.players
    kept, household.folder = (
        household.folder / "cabinet.sqlite.old-1",
        tmp_path_factory.mktemp("old"),
    )
    shutil.copy(kept, household.folder / "cabinet.sqlite")
    household.restart()
    assert_all_is_there(household)


@pytest.mark.parametrize(
    ("players", "cause"),
    [
        ([{"name": "Ann"}, {"name": "ANN"}], "two are called"),
        ([{"name": ""}], "length"),
        ([{"name": "Ann", "documents": {"audits": {}}}], "not a player's own"),
        ([{"name": "Ann", "documents": {"settings": {"back": 99}}}], "back"),
        ([{"name": str(number)} for number in range(501)], "more than 500"),
    ],
)
def test_an_import_refuses_players_that_no_cabinet_could_have(tmp_path, players, cause):
    text = json.dumps(export(tmp_path) | {"players": players})
    done = run("import", "-", "--data", tmp_path, text=text)
    assert (done.returncode, cause in done.stderr) == (1, True)


def test_a_released_store_becomes_the_guests_whole(machine, tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    shutil.copy(DATA / "a804c44" / "cabinet.sqlite", folder)
    before = export(folder)
    with closing(Cabinet(folder, OperatorFile(), machine.cabinet.clock, Random(1))) as cabinet:
        cabinet.players.enrol("Ann")
        assert cabinet.open_games.current is None
    after = export(folder)
    for part in "statistics", "scores", "current", "undone", "settings":
        assert after[part] == before[part]


def test_in_public_idling_signs_out_and_a_restart_too_and_a_players_rush_waits_for_them(household):
    household.restart(paid(0, public=True))
    assert household.cabinet.roster.present is None
    sign_in(household, "Ann")
    household.cabinet.dealer.start(Rush(game_named("elfer")))
    cabinet = household.restart()
    assert (cabinet.roster.present, cabinet.open_games.rush) == (None, None)
    sign_in(household, "Ann")
    household.pass_time(60)
    assert things(household.cabinet)[:2] == (None, 0)
    sign_in(household, "Ann")
    assert household.cabinet.setup.settings.back == 1
    assert household.cabinet.open_games.rush.unfinished


def test_wrong_pins_make_a_wait_that_a_restart_does_not_end(household):
    roster = household.cabinet.roster
    roster.set_pin(ann := roster.named("Ann"), "1234")
    assert not roster.check(ann, "0000")
    roster = household.restart().roster
    assert (roster.wait(ann), roster.check(ann, "1234")) == (2, False)
    household.pass_time(4)
    assert roster.check(ann, "1234")


def test_the_operator_renames_with_the_scores_and_deletes_with_the_things(household):
    cabinet = household.cabinet
    cabinet.rush_scores.enter("astra", RushScore("Ann", 50, 1, 0, NOON.date()))
    cabinet.roster.rename(ann := cabinet.roster.named("Ann"), "Anne")
    rows = cabinet.scores.table(Ranking(game_named("elfer"))) + cabinet.rush_scores.rows("astra")
    assert [row.name for row in rows] == ["Anne", "Anne"]
    cabinet.players.delete(ann)
    cabinet.players.delete(cabinet.roster.present)
    assert things(cabinet) == (None, 0, 0, 3)
    cabinet.close()
    assert owners_in(household.folder) == {*RESIDENTS}


def test_a_factory_reset_erases_the_absent_too(household):
    household.restart().factory_reset()
    household.cabinet.close()
    assert export(household.folder)["players"] == []
    assert owners_in(household.folder) == {*RESIDENTS}


def test_switching_players_off_signs_out_and_erases_nothing(household):
    assert things(household.restart(paid(0, players=False))) == (None, 0, 0, 3)
    household.restart(paid(0))
    assert_all_is_there(household)


def test_a_name_is_refused_if_it_is_blocked_or_taken(machine):
    cabinet = machine.restart(paid(0, blocked_words=("Rude", "", "..")))
    cabinet.roster.add("P7")
    names = "so r.U de", "p7", "Ann"
    assert [*map(cabinet.roster.refusal, names)] == [NameRefusal.BLOCKED, NameRefusal.TAKEN, None]
    play(machine, ELFER)
    cabinet.signing.sign("Prude")
    assert cabinet.open_games.current.score.name == ""


def test_a_full_roster_gives_up_the_oldest_name_that_has_never_had_a_game(machine):
    enrol(machine, "Finished")
    play(machine, ELFER)
    enrol(machine, "Waiting")
    play(machine, ASTRA, 1)
    for number in range(MOST_PLAYERS - 2):
        machine.cabinet.roster.add(f"P{number}")
    roster = machine.restart().roster
    assert roster.refusal("Ann") is None
    enrol(machine, "Ann")
    assert len(roster.players) == MOST_PLAYERS
    gone = [name for name in ("Finished", "Waiting", "P0", "P1", "Ann") if not roster.named(name)]
    assert gone == ["P0"]


def test_the_wait_after_wrong_pins_is_a_minute_at_most_but_the_operators_goes_on(household):
    roster, service = household.cabinet.roster, household.cabinet.pin
    roster.set_pin(ann := roster.named("Ann"), "1234")
    service.set("1234")
    for _ in range(12):
        household.pass_time(900)
        assert (roster.check(ann, "0000"), service.check("0000")) == (False, False)
    assert (roster.wait(ann), service.wait) == (60, 900)


def test_in_public_a_kept_name_takes_all_the_paid_games_along_from_any_screen(machine):
    cabinet = machine.restart(paid(public=True))
    machine.insert(2)
    play(machine, ASTRA, 3)
    play(machine, win_of("pyramid"), 9)
    cabinet.dealer.leave()
    cabinet.signing.sign("Ann", keep=True)
    assert (things(cabinet), cabinet.dealer.is_waiting("astra")) == (("Ann", 0, 0, 9), True)
    cabinet.players.sign_out()
    assert (cabinet.open_games.current, cabinet.dealer.is_waiting("astra")) == (None, False)


def test_a_name_with_a_pin_is_not_remembered_for_the_guests_next_score(household):
    cabinet = household.cabinet
    cabinet.roster.set_pin(cabinet.roster.named("Ann"), "1234")
    cabinet.players.sign_out()
    play(household, ASTRA)
    cabinet.signing.sign("Ann")
    assert (cabinet.open_games.current.progress.score.name, cabinet.setup.settings.name) == (
        "Ann",
        "",
    )
