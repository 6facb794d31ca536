"""A backup, which holds all that a new card needs."""

import json
import subprocess
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from kiosk.commands.config import load
from kiosk.rig.client import COMMAND
from tests.helpers.commands import run
from tests.helpers.playing import coin
from tests.helpers.records import DATA

FILE = """[cabinet]
public = true
venue = "The Crown"
logo = "art/our logo.png"
[coins]
per_game = 1
[fleet]
broker = "mqtts://broker.example"
ca = "fleet.pem"
"""


@pytest.fixture
def backup(cabinet, tmp_path):
    for folder in "art", "games":
        (tmp_path / folder).mkdir()
    (tmp_path / "art/our logo.png").write_bytes((DATA / "logo.png").read_bytes())
    (tmp_path / "fleet.pem").write_text("A certificate")
    (tmp_path / "games/Mine.toml").write_text("not even a game")
    cabinet.configure(FILE)
    coin(cabinet, 2)
    flags = "--data", cabinet.data, "--config", tmp_path / "cabinet.toml"
    with (tmp_path / "backup.zip").open("wb") as stream:
        subprocess.run([COMMAND, "export", "--backup", *flags], stdout=stream, check=True)
    return tmp_path / "backup.zip"


def test_it_brings_the_store_the_file_the_certificate_the_logo_and_the_games(backup, tmp_path):
    new = tmp_path / "new"
    assert run("import", backup, "--check").stdout.startswith("The Crown, ")
    assert run("import", backup, "--data", new / "data", "--files", new).returncode == 0
    config = load(new / "cabinet.toml").config
    assert (config.cabinet.public, config.coins.per_game) == (True, 1)
    assert (config.cabinet.logo, config.fleet.ca) == (f"{new}/logo.png", f"{new}/fleet.pem")
    assert (new / "logo.png").read_bytes() == (DATA / "logo.png").read_bytes()
    assert (new / "fleet.pem").read_text() == "A certificate"
    assert (new / "games/Mine.toml").exists()
    assert '"credits": 2' in run("export", "--data", new / "data").stdout


def test_a_backup_from_home_takes_the_place_of_a_public_cabinets_file_with_no_fault(
    cabinet, tmp_path
):
    cabinet.configure("")
    flags = "--data", cabinet.data, "--config", tmp_path / "cabinet.toml"
    with (home := tmp_path / "home.zip").open("wb") as stream:
        subprocess.run([COMMAND, "export", "--backup", *flags], stdout=stream, check=True)
    cabinet.configure("[cabinet]\npublic = true\n[coins]\nper_game = 1")
    cabinet.close()
    run("import", home, "--data", cabinet.data, "--files", tmp_path)
    cabinet.file = load(tmp_path / "cabinet.toml")
    cabinet._start()
    assert (cabinet.state["faults"], cabinet.model.operator.charges) == ([], False)


def test_no_other_file_is_unpacked(backup, tmp_path):
    with ZipFile(backup, "a") as archive:
        for name in "shell-tty1.txt", "../up.png", "games/../../up.toml", "/root.png":
            archive.writestr(name, "")
    run("import", backup, "--data", tmp_path / "data2", "--files", new := tmp_path / "a" / "new")
    names = {each.name for each in new.parent.rglob("*") if each.is_file()}
    assert names == {"cabinet.toml", "logo.png", "fleet.pem", "Mine.toml"}


def test_a_damaged_or_swollen_one_is_refused_and_changes_nothing(backup, tmp_path):
    whole = bytearray(backup.read_bytes())
    whole[200] ^= 0xFF
    (damaged := tmp_path / "damaged.zip").write_bytes(whole)
    with ZipFile(backup, "a", ZIP_DEFLATED) as archive:
        archive.writestr("huge.png", bytes(17 << 20))
    for file, cause in (damaged, "damaged"), (backup, "too large"):
        done = run("import", file, "--data", tmp_path / "new")
        assert (done.returncode != 0, cause in done.stderr) == (True, True)
    assert not (tmp_path / "new").exists()


def test_a_report_reads_a_backup_by_name_or_in_a_folder(backup):
    (stick := backup.parent / "stick").mkdir()
    (stick / "photos.zip").write_bytes(b"")
    for name in backup.rename(stick / "Crown-Backup.ZIP"), stick:
        done = run("fleet", name, "--json")
        assert (done.returncode, json.loads(done.stdout)["takings"]) == (0, {"coins": 2})


def test_a_folder_that_is_not_there_is_not_backed_up(tmp_path):
    done = run("export", "--backup", "--data", tmp_path / "none")
    assert (done.returncode, done.stdout, "--data" in done.stderr) == (1, "", True)


def test_collect_warns_after_a_restore_until_the_next_collection(backup, cabinet):
    cabinet.close()
    assert run("import", backup, "--data", cabinet.data).returncode == 0
    cabinet.restart()
    cabinet.key("service")
    cabinet.click("collect")
    page = cabinet.top
    assert page.caption().startswith("Restored from a backup.")
    cabinet.click("collect", "accept")
    assert page.caption().startswith("Last collection")
