"""A store and an export that release 0b60133 wrote keep their players, games and Rush scores."""

import json
import shutil
from datetime import UTC, datetime

import pytest

from tests.compat.support import DATA, lacking, lost_from, printed, reach, stop

FROZEN = DATA / "0b60133"
EXPORT = json.loads((FROZEN / "export.json").read_text())


@pytest.fixture(params=["store", "export"])
def data(request, tmp_path):
    """The frozen store or its imported export, in the folder that `launch` uses."""
    if request.param == "store":
        others = shutil.ignore_patterns("export.*", "*.toml")
        shutil.copytree(FROZEN, tmp_path / "data", ignore=others)
    else:
        printed("import", FROZEN / "export.json", "--data", tmp_path / "data")
    return tmp_path / "data"


def lasting(documents):
    """Without the games' progress and the advice, which have taken another form."""
    games = {key: each | {"progress": {}} for key, each in documents.items() if "current" in key}
    return {key: each for key, each in (documents | games).items() if key != "advised"}


def assert_nothing_is_lost(data):
    assert lost_from(data, EXPORT) == []
    now = json.loads(printed("export", "--data", data))
    assert lacking(now["documents"], lasting(EXPORT["documents"])) == []
    players = [each | {"documents": lasting(each["documents"])} for each in EXPORT["players"]]
    assert lacking(now["players"], players) == []


def test_nothing_is_lost_before_or_after_the_game_has_run_on_it(data, launch):
    assert_nothing_is_lost(data)
    cabinet = launch()
    state = reach(cabinet, "title")
    assert (state["credits"], state["faults"]) == (9, [])
    stop(cabinet)
    assert_nothing_is_lost(data)
    assert not (data / "players").exists()
    rows = printed("export", "--csv", "--data", data).splitlines()
    assert {*(FROZEN / "export.csv").read_text().splitlines()} <= {*rows}


def sign_in(cabinet, name, pin=""):
    if cabinet.state["player"]:
        cabinet.click("player", "sign-out")
    cabinet.click("player", f"player-{name}", *(f"key-{digit}" for digit in pin))
    cabinet.click(*["accept"] * bool(pin))
    assert reach(cabinet, "menu")["player"] == name


def test_each_player_resumes_their_own_games_for_nothing(data, launch):
    cabinet = launch()
    cabinet.click("start")
    sign_in(cabinet, "Ann", "1234")
    cabinet.click("resume")
    assert reach(cabinet, "table")["record"]["game"] == "klondike"
    cabinet.click("redo")
    cabinet.click("menu")
    cabinet.choose("pyramid")
    cabinet.click("resume")
    assert len(cabinet.moves) == 12
    cabinet.click("menu")
    sign_in(cabinet, "Bob")
    cabinet.click("resume")
    assert 140 < reach(cabinet, "table")["rush"]["seconds"] <= 150
    cabinet.click("pause", "menu", "player", "sign-out")
    cabinet.choose("towers")
    cabinet.click("resume")
    assert (len(cabinet.moves), cabinet.state["credits"]) == (4, 9)


def test_a_game_that_was_left_is_still_counted_only_once(data, launch):
    cabinet = launch()
    cabinet.click("start")
    sign_in(cabinet, "Ann", "1234")
    cabinet.choose("pyramid")
    cabinet.click("resume", "stock")
    cabinet.click((2, 2), (2, 2), button="right")
    stop(cabinet)
    ann = json.loads(printed("export", "--data", data))["players"][0]
    assert (ann["name"], ann["documents"]["statistics/pyramid"]["played"]) == ("Ann", 1)


def test_the_clocks_correction_stays_with_the_store_and_is_not_imported(data, request):
    time = datetime.fromisoformat(json.loads(printed("export", "--data", data))["time"])
    ahead = round((time - datetime.now(UTC)).total_seconds() / 3600)
    assert ahead == (request.node.callspec.params["data"] == "store")


def test_a_store_without_its_players_folder_says_so_and_keeps_the_rest(tmp_path, launch):
    (tmp_path / "data").mkdir()
    shutil.copy(FROZEN / "cabinet.sqlite", tmp_path / "data")
    state = reach(launch(), "title")
    assert (state["player"], state["credits"]) == ("Bob", 9)
    assert "player's saved data" in state["faults"][0]


def test_the_players_folder_goes_even_if_a_power_cut_kept_it_after_the_upgrade(data, launch):
    stop(launch())
    shutil.copytree(FROZEN / "players", data / "players")
    stop(launch())
    assert not (data / "players").exists()
    assert_nothing_is_lost(data)
