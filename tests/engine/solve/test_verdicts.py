"""Agreement with other solvers, and with the shipped lists."""

import json

import pytest

from engine.games import game_named
from engine.solve import solve
from kiosk.model.play.deal_lists import listed
from tests.helpers.records import DATA
from tests.helpers.solver import along, key, polls
from tools.solver.finding import GRADES, solution_length
from tools.solver.variants import VARIANTS


def check(game, deal, verdict):
    start = game.deal(deal)
    answer = solve(game, start, polls(50_000))
    assert answer.verdict == verdict, (game.name, game.options, deal)
    positions = along(game, start, answer.solution)
    assert game.won(positions[-1]) == (verdict == "winnable")
    assert len(set(map(key, positions))) == len(positions)
    return answer.solution


@pytest.mark.parametrize("name", ["verdicts.jsonl", "newer-verdicts.jsonl"])
def test_agrees_with_every_reference_verdict(name):
    lines = [json.loads(line) for line in (DATA / name).read_text().splitlines()]
    assert lines
    for line in lines:
        check(game_named(line["game"], line["options"]), line["deal"], line["verdict"])


@pytest.mark.parametrize("name", VARIANTS)
def test_listed_deals_are_won_within_the_budget(name):
    game = VARIANTS[name]
    for grade in GRADES:
        first, *_, last = listed(game, grade)
        assert solution_length(game, first)
        check(game, last, "winnable")


def test_shift_solutions_are_short_enough_to_follow():
    assert max(len(check(VARIANTS["shift"], deal, "winnable")) for deal in range(1, 11)) <= 110
