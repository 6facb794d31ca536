"""An owner's own games: in the chooser, on the table, in the store, and when a file is bad."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from engine.games import shipped
from kiosk.rig.gestures import until
from kiosk.screens.help.rules_page import page_on
from kiosk.ui.ega import text
from kiosk.ui.measures import CARD_HEIGHT, LARGE_INDEX_HEIGHT, STAGE
from tests.helpers.commands import run
from tests.helpers.game_files import game_files, toml
from tests.helpers.playing import coin, keep_name, scores, tallies, win_deal
from tests.helpers.records import wander

EASY = toml({"title": "Lazy Day", "columns": [4] * 10, "cells": 8, "build": "rank", "passes": 0})
CHANGED = EASY.replace("cells = 8", "cells = 7")
HOPELESS = toml({"columns": [51], "build": "none", "space": "none", "home": "suits"})


def deal(cabinet, name="lazy"):
    cabinet.choose(name)
    cabinet.click("play")
    return cabinet.think()


def test_it_is_in_the_chooser_with_help_a_winnable_deal_and_hints(launch, tmp_path):
    (folder := tmp_path / "data" / "games").mkdir(parents=True)
    (folder / "Lazy.TOML").write_text(EASY)
    cabinet = launch()
    cabinet.click("start")
    cabinet.choose("lazy")
    cabinet.click("help")
    assert cabinet.screen == "help"
    cabinet.click("accept", "play")
    record = cabinet.wait(lambda state: state["screen"] == "table")["record"]
    solved = run("solve", "--games", folder, text=json.dumps(record))
    assert json.loads(solved.stdout)["verdict"] == "winnable"
    cabinet.click("hint", "accept")
    cabinet.gesture(cabinet.wait(lambda state: state["hint"])["hint"])
    assert cabinet.moves


def test_a_bad_file_is_named_on_the_title_and_by_the_doctor_and_costs_only_itself(launch, tmp_path):
    (folder := tmp_path / "games").mkdir()
    files = {"lazy": EASY, "bad": EASY + "draw = 0", "yukon": EASY, "my game": EASY}
    for name, keys in files.items():
        (folder / f"{name}.toml").write_text(keys)
    (folder / "._lazy.toml").write_bytes(b"\0\5")
    (folder / "note.toml.txt").write_text(EASY)
    cabinet = launch("--games", folder)
    faults = cabinet.wait(lambda state: len(state["faults"]) == 4)["faults"]
    doctor = run("doctor", "--games", folder)
    for words in "bad.toml: draw: it must be", "yukon.toml: that is the name", "my game.toml":
        assert words in doctor.stdout
        assert words in " ".join(faults)
    assert doctor.returncode == 1
    listed = run("games", "--json", "--games", folder).stdout.splitlines()
    assert json.loads(listed[-1]) == {"game": "lazy", "title": "Lazy Day", "family": "own"}
    assert len(listed) == len(shipped()) + 1


def test_two_hundred_files_are_read_and_the_rest_are_named(tmp_path):
    for number in range(202):
        (tmp_path / f"game{number:03}.toml").write_text(EASY)
    done = run("games", "--games", tmp_path)
    assert len(done.stdout.splitlines()) == len(shipped()) + 200
    assert "game200.toml: only the first 200" in done.stderr


@pytest.mark.parametrize("meanwhile", [CHANGED, "broken", None])
def test_what_was_stored_under_other_rules_is_kept_apart_and_comes_back(cabinet, meanwhile):
    cabinet.add_games({"lazy": EASY})
    cabinet.click("start")
    deal(cabinet)
    win_deal(cabinet)
    cabinet.settle()
    keep_name(cabinet, "Ann")
    cabinet.click("new")
    cabinet.think()
    cabinet.click("stock")
    record, game = cabinet.state["record"], cabinet.session.play.game
    (cabinet.data / "games" / "lazy.toml").unlink()

    cabinet.add_games({"lazy": meanwhile} if meanwhile else {})
    cabinet.click("start")
    assert "resume" not in cabinet.targets
    deal(cabinet, "lazy" if meanwhile == CHANGED else "yukon")
    assert cabinet.model.statistics.of(cabinet.session.play.game).played == 0
    cabinet.click("stock" if meanwhile == CHANGED else "t1", "menu", "scores")
    assert "row1" not in cabinet.targets
    assert ("lazy", "Ann") in scores(cabinet, "game", "name")
    assert ("lazy", 1, 1) in tallies(cabinet)

    cabinet.add_games({"lazy": EASY})
    assert cabinet.model.statistics.of(game).won == 1
    cabinet.click("start")
    cabinet.choose("lazy")
    cabinet.click("resume")
    assert cabinet.state["record"] == record


def test_an_owners_longest_words_fit_every_screen(cabinet):
    words = {"title": "W" * 40, "goal": "W" * 200, "strategy": "W" * 2000, "like": "yukon"}
    cabinet.add_games({"wordy": toml(words)})
    cabinet.model.setup.change(deals="any")
    cabinet.click("start")
    cabinet.choose("wordy")
    cabinet.click("help", "accept", "play")
    assert text.width(cabinet.top.caption()) < STAGE.width
    cabinet.click("menu", "statistics", "accept", "scores", "accept", "games")
    assert "wordy" in cabinet.targets


def test_the_search_for_a_deal_of_a_hopeless_game_ends_and_asks_before_it_deals(cabinet):
    cabinet.add_games({"hopeless": HOPELESS})
    cabinet.click("start")
    cabinet.choose("hopeless")
    cabinet.click("play")
    until(lambda: "accept" in cabinet.targets)
    assert cabinet.session is None
    cabinet.click("accept")
    assert cabinet.state["record"]["game"] == "hopeless"


def test_looking_at_a_game_is_free_and_play_costs_a_credit(cabinet):
    cabinet.configure("[coins]\nper_game = 1")
    coin(cabinet, 2)
    for _ in range(2):
        if cabinet.screen == "title":
            cabinet.click("start")
    cabinet.choose("yukon")
    assert (cabinet.screen, cabinet.state["credits"]) == ("game", 2)
    cabinet.click("play")
    assert cabinet.wait(lambda state: state["credits"] == 1)["record"]["game"] == "yukon"


def test_the_games_that_were_played_lead_the_chooser_the_statistics_and_the_scores(cabinet):
    cabinet.click("start", "games")
    assert "wormhole" not in cabinet.targets
    cabinet.click("back")
    deal(cabinet, "wormhole")
    cabinet.restart()
    cabinet.click("start", "games")
    assert "wormhole" in cabinet.targets
    cabinet.click("back")
    for page in "statistics", "scores":
        cabinet.click(page)
        assert next(name for name in cabinet.targets if name in shipped()) == "wormhole"
        cabinet.click("accept")


def test_a_strangers_last_games_go_with_the_visit(cabinet):
    cabinet.configure("[cabinet]\npublic = true")
    cabinet.click("start")
    deal(cabinet, "wormhole")
    cabinet.pass_time(600)
    cabinet.click("start", "games")
    assert "wormhole" not in cabinet.targets


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(game_files(), st.booleans(), st.booleans())
def test_any_games_table_holds_every_pile_in_view_and_in_reach(cabinet, keys, large, left_handed):
    cabinet.add_games({"mine": keys})
    cabinet.model.setup.change(large=large, left_handed=left_handed, movement=False)
    *_, play = wander(cabinet.model.selection.game("mine"), 5, 5, 40)
    cabinet.start(**play.record())
    cabinet.draw()
    table = cabinet.app.navigator.stack[0]
    readable = LARGE_INDEX_HEIGHT if large else CARD_HEIGHT  # large print may cut off a card's foot
    assert all(
        STAGE.contains(card.rect.move_to(height=readable)) for card in table.view.scene.cards
    )
    assert {pile for move in play.legal for pile in move.piles} <= {t.id for t in table.targets()}
    for target in table.targets():
        assert table.target_at(target.rect.center).id == target.id
    assert page_on("mine", cabinet.app.ui.translator).body
