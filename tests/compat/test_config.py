"""Operators' files that release a804c44 took are still taken, and their keys still act."""

import pytest

from tests.compat.support import frozen, ids, reach
from tests.helpers.commands import run


@pytest.fixture
def config(tmp_path):
    def write(text):
        (tmp_path / "cabinet.toml").write_text(text, encoding="utf-8")
        return tmp_path / "cabinet.toml"

    return write


def verdict_on(path):
    """The doctor's first line on this file. The file's own paths lead into its folder."""
    said = run("doctor", "--config", path, "--data", path.parent, cwd=path.parent).stdout
    lines = [line.strip() for line in said.splitlines()]
    return lines[lines.index("Operator's file") + 1]


@pytest.mark.parametrize(
    "name", ["cabinet.example.toml", "every-key.toml", "../0b60133/cabinet.example.toml"]
)
def test_a_released_file_has_no_problem(config, name):
    assert verdict_on(config(frozen(name))).startswith("ok")


def test_a_faulty_file_is_not_called_ok(config):
    assert not verdict_on(config('[coins]\nper_game = "a lot"')).startswith("ok")


def test_the_example_gives_free_play_with_everything_on_offer(config, launch):
    cabinet = launch("--config", config(frozen("cabinet.example.toml")), "--game", "klondike")
    cabinet.click("stock")
    reach(cabinet, "table", "undo", "hint", "show", "cheat")
    cabinet.click("menu")
    reach(cabinet, "menu", "quit")
    cabinet.click("play")
    reach(cabinet, "confirm")
    cabinet.click("accept")
    assert reach(cabinet, "table")["record"]["moves"] == []


def test_the_keys_for_a_public_cabinet_act(config, launch, panel):
    path = config(f"""
        [cabinet]
        public = true
        games = ["klondike", "pyramid"]
        first_game = "klondike"
        undo = false
        hints = false
        cheat = false
        setup.rules.klondike.draw = 1
        [coins]
        per_game = 1
        [[panel]]
        port = "{panel.path}"
    """)
    cabinet = launch("--config", path)
    cabinet.click("start")
    assert "quit" not in ids(reach(cabinet, "menu", "play"))
    cabinet.click("games")
    assert not {"astra", "towers"} & ids(reach(cabinet, "games", "klondike", "pyramid"))
    cabinet.click("back")

    cabinet.click("play")
    assert cabinet.state["record"] is None
    panel.tap("coin")
    cabinet.wait(lambda state: state["credits"] == 1)
    cabinet.click("play")
    record = reach(cabinet, "table")["record"]
    assert (record["game"], record["options"]) == ("klondike", {"draw": 1})
    cabinet.wait(lambda state: state["credits"] == 0)

    cabinet.click("stock")
    assert cabinet.moves == ["turn"]
    assert not {"undo", "hint", "show", "cheat"} & ids(cabinet.state)


def test_attract_after_acts(config, launch):
    reach(launch("--config", config("[cabinet]\nattract_after = 0.1")), "attract", "start")
