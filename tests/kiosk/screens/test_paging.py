"""The lists of games, scores and settings page at any length."""

import json

import pytest

from engine.games import shipped
from kiosk.ui.measures import SCREEN
from tests.helpers.commands import run

NAMES = [f"game{number:02}" for number in range(31)]


@pytest.fixture
def many(cabinet):
    """A cabinet with 31 games of its owner's."""
    cabinet.add_games(dict.fromkeys(NAMES, 'like = "yukon"'))
    return cabinet


def pages(cabinet, button):
    """The targets of each page, all the way round."""
    seen = []
    while (shown := (cabinet.targets, cabinet.top.button(button).help)) not in seen:
        seen.append(shown)
        rects = [each.rect for each in cabinet.top.buttons()]
        assert all(SCREEN.contains(rect) and rect.height >= 24 for rect in rects)
        assert all(rect.collidelistall(rects) == [n] for n, rect in enumerate(rects))
        cabinet.click(button)
    return [targets for targets, _ in seen]


@pytest.mark.parametrize(
    ("way", "button"),
    [
        ("start games family-own", "next"),
        ("start statistics", "more-games"),
        ("start scores", "more-games"),
        ("service prices games", "next"),
    ],
)
def test_every_game_is_on_one_page(many, way, button):
    first, *rest = way.split()
    many.key(first)
    many.click(*rest)
    assert [name for page in pages(many, button) for name in page if name in NAMES] == NAMES


def test_the_last_game_can_be_played_and_its_statistics_open_on_its_page(many):
    many.model.setup.change(deals="any")
    many.click("start", "games", "family-own", "next", "next", NAMES[-1], "play")
    assert many.state["record"]["game"] == NAMES[-1]
    many.click("menu", "statistics")
    assert NAMES[-1] in many.targets


def test_the_audits_page(many):
    many.key("service")
    many.click("audits")
    assert len(pages(many, "more-games")) == -(-len([*shipped(), *NAMES]) // 9)


def test_a_long_table_of_scores_pages_and_any_row_deals_its_game(cabinet):
    row = {"game": "pyramid", "options": {}, "name": "", "seconds": 1, "moves": 1}
    rows = [row | {"score": 500 - n, "deal": n, "date": "2027-01-01"} for n in range(1, 13)]
    export = json.dumps(cabinet.export() | {"scores": rows})
    cabinet.close()
    run("import", "-", "--data", cabinet.data, text=export)
    cabinet.restart()
    cabinet.click("start", "scores")
    shown = [name for page in pages(cabinet, "next") for name in page if name.startswith("row")]
    assert shown == [f"row{n}" for n in range(1, 13)]
    cabinet.click("next", "next", "row12")
    assert cabinet.state["record"]["deal"] == 12
