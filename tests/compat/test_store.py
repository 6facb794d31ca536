"""A store and an export that release a804c44 wrote lose nothing in any later one."""

import json
import shutil

import pytest

from tests.compat.support import FROZEN, frozen, lacking, lost_from, printed, reach, stop

EXPORT = json.loads(frozen("export.json"))
PIN, PRICE = "739146", 2  # both were set in the service menu


@pytest.fixture
def data(tmp_path):
    """The frozen store, in the folder that `launch` uses."""
    (tmp_path / "data").mkdir()
    shutil.copyfile(FROZEN / "cabinet.sqlite", tmp_path / "data" / "cabinet.sqlite")
    return tmp_path / "data"


def test_its_export_holds_all_that_it_did(data):
    assert lost_from(data, EXPORT) == []


def test_its_csv_holds_every_row_that_it_did(data):
    heading, *rows = printed("export", "--csv", "--data", data).splitlines()
    old_heading, *old_rows = frozen("export.csv").splitlines()
    assert heading == old_heading
    assert {*old_rows} <= {*rows}


def test_the_game_runs_on_it_with_its_credits_and_loses_nothing(data, launch):
    cabinet = launch()
    assert reach(cabinet, "title")["credits"] == EXPORT["credits"]
    stop(cabinet)
    assert cabinet.stderr == ""
    assert lost_from(data, EXPORT) == []


def test_resume_is_free_and_gives_the_same_game_with_its_moves_to_redo(data, launch):
    cabinet = launch()
    cabinet.click("start", "resume")
    assert lacking(reach(cabinet, "table")["record"], EXPORT["current"]) == []
    cabinet.click(*["redo"] * len(EXPORT["undone"]))
    assert cabinet.moves == EXPORT["current"]["moves"] + EXPORT["undone"]
    assert "redo" not in cabinet.targets
    assert cabinet.state["credits"] == EXPORT["credits"]


def test_the_games_price_and_pulses_that_were_set_in_the_menu_hold(data, launch, panel):
    cabinet = launch("--panel", panel.path)
    cabinet.click("start", "games")
    assert not {"shift", "tidyup"} & cabinet.targets.keys()
    cabinet.click("klondike", "play")
    assert reach(cabinet, "table")["record"]["options"] == {"draw": 1}
    left = cabinet.wait(lambda state: state["credits"] != EXPORT["credits"])["credits"]
    assert left == EXPORT["credits"] - PRICE
    panel.tap("coin")  # two pulses of three were left over
    cabinet.wait(lambda state: state["credits"] == left + 1)
    stop(cabinet)
    assert json.loads(printed("export", "--data", data))["audits"]["pulses"] == 0


def test_its_pin_opens_the_service_menu(data, launch):
    cabinet = launch()
    cabinet.point((2, 2), "left")
    reach(cabinet, "pin")
    cabinet.point((2, 2))
    cabinet.click(*(f"key-{digit}" for digit in PIN))
    reach(cabinet, "pin", "accept")
    cabinet.click("accept")
    reach(cabinet, "service")


def test_its_export_is_imported_whole(tmp_path):
    printed("import", FROZEN / "export.json", "--data", tmp_path)
    assert lost_from(tmp_path, EXPORT) == []
