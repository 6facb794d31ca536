"""Agreement with other solvers, and with the shipped lists."""

import json

import pytest

from engine.cards import SUITS, whole_suit
from engine.games import CODED, game_named
from engine.position import Position
from engine.solve import solve
from kiosk.model.play.deal_lists import listed
from tests.helpers.records import DATA
from tests.helpers.solver import along, key, polls, wins
from tools.solver.finding import GRADES, UNGRADED, solution_length
from tools.solver.variants import VARIANTS


def check(game, deal, verdict):
    start = game.deal(deal)
    answer = solve(game, start, polls(50_000))
    assert answer.verdict == verdict, (game.name, game.options, deal)
    positions = along(game, start, answer.solution)
    assert game.won(positions[-1]) == (verdict == "winnable")
    assert len(set(map(key, positions))) == len(positions)
    return answer.solution


def test_agrees_with_every_reference_verdict():
    lines = [json.loads(line) for line in (DATA / "verdicts.jsonl").read_text().splitlines()]
    assert lines
    for line in lines:
        check(game_named(line["game"], line["options"]), line["deal"], line["verdict"])


def test_never_contradicts_a_reference_verdict_on_a_game_file_and_reaches_most():
    lines = [*map(json.loads, (DATA / "game-file-verdicts.jsonl").read_text().splitlines())]
    decided = 0
    for line in lines:
        game = game_named(line["game"])
        verdict = solve(game, game.deal(line["deal"]), polls(600)).verdict
        assert verdict in (line["verdict"], "unknown"), line
        decided += verdict != "unknown"
    assert decided > 0.8 * len(lines)


def test_a_win_is_found_where_both_copies_of_a_card_are_safe_at_once():
    game = game_named("doubleklondike")
    piles = {f"f{n + 1}": whole_suit(letter)[:11] for n, letter in enumerate(SUITS * 2)}
    piles |= {f"t{n + 1}": [f"K{letter}", f"Q{letter}"] for n, letter in enumerate("CDHSCDHS")}
    piles |= {"t1": ["KC", "KD", "QD", "QC"], "t2": []}
    start = Position({name: tuple(piles.get(name, ())) for name in game.piles})
    assert wins(game, start, solve(game, start, polls(10)).solution)


@pytest.mark.parametrize("name", [name for name in VARIANTS if name not in UNGRADED])
def test_listed_deals_are_won_within_the_budget(name):
    game = VARIANTS[name]
    for grade in GRADES:
        first, *_, last = listed(game, grade)
        assert solution_length(game, first)
        if game.name in CODED or grade == "hard":
            check(game, last, "winnable")


def test_shift_solutions_are_short_enough_to_follow():
    assert max(len(check(VARIANTS["shift"], deal, "winnable")) for deal in range(1, 11)) <= 110
