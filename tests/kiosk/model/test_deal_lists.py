"""The shipped lists, the deal of the day, and the tool that grades them."""

from datetime import date, timedelta
from functools import reduce
from hashlib import sha256
from itertools import cycle
from random import Random
from statistics import mean

import pytest

from engine.games import CODED, game_named
from kiosk.model.play import deal_lists
from kiosk.model.play.deal_lists import candidate, grade_of, listed, of_the_day
from tests.helpers.solver import wins
from tools.solver import bands, casual, generic, grade
from tools.solver.finding import GRADES, MEASURES, UNGRADED, find, solution_length
from tools.solver.rates import outcomes
from tools.solver.variants import VARIANTS

BY_CHANCE = [name for name, game in VARIANTS.items() if game.name in CODED and name not in MEASURES]
GRADED = [name for name in VARIANTS if name not in UNGRADED]
FEWER = {"calculation": 200, "spider-suits-2": 100, "spider-suits-4": 100}
DAYS = date(2027, 1, 1), date(2028, 2, 29), date(2040, 12, 31)
# Released, so never to be changed: the start of each daily list's SHA-256, and its deals on DAYS.
DAILY = {
    "astra": ("f1a762ce30068a21", 1753244, 758040, 7378),
    "calculation": ("fb9b86ebd4a7b7e0", 169395, 9975, 3554),
    "elfer": ("ac2c32106a681598", 5310, 2272, 304),
    "freecell": ("12a4749824e88db1", 216181, 87905, 1636),
    "kingnace": ("aea1c0798f716e18", 7145, 3310, 732),
    "klondike": ("1e1ad0c2f627bb7d", 14481, 6105, 1143),
    "pyramid": ("099111762111f012", 541177, 219694, 19597),
    "scrooge": ("8f2f9991ec838c91", 165057, 62757, 1861),
    "shift": ("e31165460446940d", 5950, 2562, 539),
    "spider": ("0cb532268ade4e2e", 3133, 1351, 243),
    "tidyup": ("36c4edafd0fab6af", 5284726, 2154892, 3704),
    "towers": ("2c062badaf7d792d", 46313, 18011, 1901),
    "tripeaks": ("098b9d2ea9b3b81a", 2354, 996, 275),
}


def tries(player, game, level, deals, each):
    spread = listed(game, level)[:: len(listed(game, level)) // deals]
    return [left for deal in spread for left in outcomes(player, game, deal, each)]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty folder in place of the shipped lists."""
    monkeypatch.setattr(deal_lists, "_FOLDER", tmp_path)
    for name in "_read", "_grades":
        monkeypatch.setattr(deal_lists, name, getattr(deal_lists, name).__wrapped__)
    return tmp_path


@pytest.mark.parametrize("name", GRADED)
def test_each_grade_has_many_deals_and_each_deal_one_grade(name):
    game = VARIANTS[name]
    for level in GRADES:
        deals = listed(game, level)
        assert len(set(deals)) == len(deals) >= FEWER.get(name, 500 if game.name in CODED else 100)
        assert {grade_of(game, deal) for deal in deals} == {level}


@pytest.mark.parametrize("name", BY_CHANCE)
@pytest.mark.parametrize(("player", "each"), [(casual.player, 10), (generic.player, 2)])
def test_both_players_win_each_grade_as_often_as_it_says(name, player, each):
    for level, (low, high) in bands.BANDS.items():
        left = tries(player, VARIANTS[name], level, 20, each)
        assert low <= left.count(0) / len(left) <= high, level


@pytest.mark.parametrize("name", ["kingnace", "spider-suits-2", "spider-suits-4"])
@pytest.mark.parametrize("player", [casual.player, generic.player])
def test_both_players_get_further_in_an_easier_deal_of_a_game_that_they_do_not_win(name, player):
    game = VARIANTS[name]
    easy, medium, hard = (mean(tries(player, game, level, 10, 2)) for level in GRADES)
    assert easy + 4 < medium < hard - 4


@pytest.mark.parametrize("name", [name for name in GRADED if VARIANTS[name].name not in CODED])
def test_a_casual_player_gets_further_in_an_easy_deal_of_a_game_file_than_in_a_hard_one(name):
    easy, hard = (mean(tries(casual.player, VARIANTS[name], each, 20, 3)) for each in GRADES[::2])
    assert easy + 3 < hard


@pytest.mark.parametrize("name", UNGRADED)
def test_a_game_with_no_grades_has_a_hundred_deals_with_their_wins(name):
    game = VARIANTS[name]
    deals = listed(game, "easy")
    assert len(set(deals)) == 100
    assert listed(game, "hard") == deals
    for deal in deals:
        assert grade_of(game, deal) is None
        assert game.won(reduce(game.apply, deal_lists.known_win(game, deal), game.deal(deal)))
    assert wins(game, game.deal(deal), deal_lists.known_win(game, deal))


def test_an_easier_shift_has_a_shorter_solution():
    game = VARIANTS["shift"]
    easy, medium, hard = (
        [solution_length(game, deal) for deal in listed(game, level)[::100]] for level in GRADES
    )
    assert max(easy) < min(medium) <= max(medium) < min(hard)


def test_a_deal_has_no_grade_off_the_lists_or_under_options_with_none():
    plain, limited = game_named("klondike"), game_named("klondike", {"passes": 3})
    assert grade_of(plain, 2_000_000_000) is None
    assert grade_of(limited, listed(plain, "easy")[0]) is None
    assert candidate(limited, "easy", Random(1)) in listed(plain, "easy")


def test_every_daily_list_is_pinned():
    assert {path.stem for path in (grade.LISTS / "daily").iterdir()} == set(DAILY)
    assert set(DAILY) == set(CODED)


@pytest.mark.parametrize("name", DAILY)
def test_the_deal_of_the_day_never_changes(name):
    digest = sha256((grade.LISTS / "daily" / f"{name}.txt").read_text().encode()).hexdigest()
    assert (digest[:16], *(of_the_day(name, day) for day in DAYS)) == DAILY[name]


@pytest.mark.parametrize("name", DAILY)
def test_a_year_of_daily_deals_are_easy_or_medium_and_all_different(name):
    deals = {of_the_day(name, DAYS[0] + timedelta(days)) for days in range(366)}
    assert len(deals) == 366
    assert {grade_of(game_named(name), deal) for deal in deals} == {"easy", "medium"}


def test_a_game_with_no_daily_list_has_no_deal_of_the_day(folder):
    (folder / "elfer.txt").write_text("easy 1\nmedium 2\nhard 3\n")
    assert of_the_day("elfer", DAYS[0]) is None


def test_grading_again_leaves_the_daily_deals_and_their_grades(folder, capsys):
    game = game_named("elfer")
    grade.main(["--only", "elfer", "--each", "3", "--into", str(folder)])
    daily, last = (folder / "daily" / "elfer.txt").read_text(), listed(game, "medium")[-1]
    grade.main(["--only", "elfer", "--each", "1", "--into", str(folder)])
    assert "never overwritten" in capsys.readouterr().out
    assert (folder / "daily" / "elfer.txt").read_text() == daily
    assert last not in listed(game, "medium")
    assert grade_of(game, last) == "medium"


@pytest.mark.parametrize("name", ["elfer", "pyramid-redeals-true", "forecell"])
def test_the_search_finds_the_shipped_deals_again(name):
    game = VARIANTS[name]
    assert find(game, 1) == {level: listed(game, level)[:1] for level in GRADES}


def test_a_game_with_no_fast_player_is_graded_by_the_generic_one(monkeypatch):
    game, fast = VARIANTS["elfer"], casual.FAST["elfer"]
    monkeypatch.delitem(casual.FAST, "elfer")
    for level, (deal,) in find(game, 1).items():
        low, high = bands.BANDS[level]
        assert low <= outcomes(fast, game, deal, 200).count(0) / 200 <= high


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [("110", "easy"), ("10", None), ("100", "medium"), ("1000000", None), ("0", "hard")],
)
def test_a_share_of_wins_near_the_edge_of_a_band_gets_no_grade(pattern, expected):
    results = cycle(pattern)
    assert bands.grade(lambda: next(results) == "1", GRADES) == expected
