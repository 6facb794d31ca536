"""Going back to this release loses nothing that a later one stored."""

import json

import pytest

from engine.games import game_named
from kiosk.model.scores.tables import Ranking
from tests.helpers.commands import run, stored_part
from tests.helpers.playing import elfer_wins, win

ROW = {
    "options": {},
    "name": "Ann",
    "score": None,
    "moves": 9,
    "date": "2027-02-01",
    "daily": False,
}
TALLY = {"options": {}, "played": 2, "won": 1, "streak": 1, "best_seconds": 9.0, "points": 0}
PROGRESS = {"seconds": 12.0, "timed": True, "chain": 4}
LATER = {
    "settings": {
        "deals": "telepathic",
        "language": "tlh",
        "hologram": True,
        "rules": {"poker": {"jokers": 2}, "klondike": {"draw": 5, "scoring": "vegas"}},
    },
    "statistics": [
        TALLY | {"game": "elfer", "history": [1, 0]},
        TALLY | {"game": "klondike", "options": {"draw": 5}},
        TALLY | {"game": "poker"},
    ],
    "scores": [
        *(
            ROW | {"game": "elfer", "seconds": 70.0 + n, "deal": 900 + n, "chain": n}
            for n in range(7)
        ),
        ROW | {"game": "poker", "seconds": 5.0, "deal": 1},
    ],
    "audits": {"lifetime": {"plays/poker": 3, "pence": 250}, "currency": "GBP"},
    "operator": {
        "menu": {
            "cabinet": {
                "games": ["poker", "elfer", "klondike"],
                "first_game": "poker",
                "jackpot": 1,
            },
            "coins": {"per_game": 0, "happy_hour": 17},
            "display": {"scaling": "holographic", "margin": 2},
            "lasers": {"colour": "green"},
        },
        "zone": "Europe/Oslo",
    },
    "current": {"game": "poker", "options": {}, "deal": 7, "moves": ["raise", "fold"]},
    "progress": PROGRESS,
    "undone": ["bluff"],
    "guests": [{"name": "Ann"}],
    "documents": {
        "current": {"way": "cup"},
        "trophies/1": {"for": "poker"},
        "scores/elfer/cup": [7],
    },
}


def lacking(value, part, path="$"):
    """The paths of all that `part` has and `value` lacks. A list's items may be in any order."""
    if isinstance(part, dict):
        inner = (lacking((value or {}).get(key), part[key], f"{path}.{key}") for key in part)
        return [each for paths in inner for each in paths]
    if isinstance(part, list):
        missing = (item for item in part if all(lacking(each, item) for each in value or []))
        return [f"{path}[{item}]" for item in missing]
    return [] if value == part else [path]


@pytest.fixture
def later(cabinet):
    cabinet.close()
    done = run("import", "-", "--data", cabinet.data, text=json.dumps(LATER))
    assert (done.returncode, done.stderr) == (0, "")
    cabinet.restart()
    return cabinet


def test_it_opens_with_no_fault_and_exports_all_of_it_again(later, tmp_path):
    export = later.export()
    assert (lacking(export, LATER), [*later.model.faults.holding]) == ([], [])
    run("import", "-", "--data", tmp_path / "other", text=json.dumps(export))
    assert stored_part(json.loads(run("export", "--data", tmp_path / "other").stdout)) == export


def test_what_it_does_know_is_in_force(later):
    later.click("start")
    assert "resume" not in later.targets
    operator, settings = later.model.operator, later.model.setup.settings
    assert operator.games == ["elfer", "klondike"]
    assert (operator.config.display.scaling, operator.config.display.margin) == ("auto", 2)
    assert (settings.deals, settings.game("klondike").variant) == ("auto", {})


def test_playing_signing_and_changing_settings_lose_none_of_it(later):
    win(later, elfer_wins(1)[0], seconds=500)
    later.click("menu", "setup", "speed", "games", "passes", "accept")
    later.key("coin")
    later.key("service")
    later.click(
        "prices", "per_game", "games", "shift", "accept", "accept", "picture", "margin", "keep"
    )
    later.restart()
    export = later.export()
    beside_the_game = LATER.keys() - {"current", "progress", "undone", "documents"}
    assert sorted(lacking(export, {key: LATER[key] for key in beside_the_game})) == [
        "$.operator.menu.coins.per_game",
        "$.operator.menu.display.margin",
        f"$.statistics[{LATER['statistics'][0]}]",
    ]
    assert not lacking(
        export["documents"], {"trophies/1": {"for": "poker"}, "scores/elfer/cup": [7]}
    )
    assert not lacking(export["statistics"], [{"game": "elfer", "played": 3, "history": [1, 0]}])
    kept = {"current/kept1": {"start": {"game": "poker"}, "progress": PROGRESS, "way": "cup"}}
    assert not lacking(export["documents"], kept | {"moves/kept1/0": ["raise", "fold", "bluff"]})


def test_a_row_keeps_its_unknown_fields_when_it_moves_down_or_is_signed(later):
    win(later, elfer_wins(1)[0], seconds=5)
    scores = later.model.scores
    scores.sign(scores.table(Ranking(game_named("elfer")))[1], "Bob", "guest")
    rows = [(row["name"], row.get("chain")) for row in later.export()["scores"][:7]]
    assert rows == [("", None), ("Bob", 0), *(("Ann", n) for n in range(1, 6))]


@pytest.mark.parametrize(
    "more", [{"moves": ["turn", "juggle 3"]}, {"moves": ["turn"], "wild": "7S"}]
)
def test_a_known_game_with_an_unknown_move_or_field_is_kept_whole(later, more):
    record = {"game": "astra", "options": {}, "deal": 1} | more
    later.close()
    run(
        "import",
        "-",
        "--data",
        later.data,
        text=json.dumps(LATER | {"current": record, "undone": []}),
    )
    later.restart()
    assert later.export()["current"] == record
    later.click("start", "play")
    assert later.export()["documents"]["moves/kept1/0"] == record["moves"]


def test_a_choice_that_the_player_makes_here_replaces_the_unknown_one(later):
    later.click("start", "setup", "games", "deals", "draw", "accept")
    settings = later.export()["settings"]
    assert (settings["deals"], settings["rules"]["klondike"]) == (
        "easy",
        {"draw": 1, "scoring": "vegas"},
    )
