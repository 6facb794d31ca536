"""The count of piles that King'n'Ace's proofs rest on."""

from collections import Counter
from functools import cache
from itertools import product
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from engine.games import game_named
from engine.solve import solve
from engine.solve.kingnace.room import fewest_piles, tally
from tests.helpers.solver import along, polls
from tools.solver import generic

GAME = game_named("kingnace")


@cache
def piles_for(ranks, top=None):
    """By trying every way to lay them down, one on another."""
    ways = [
        (top is None or abs(rank - top) != 1) + piles_for(ranks[:at] + ranks[at + 1 :], rank)
        for at, rank in enumerate(ranks)
    ]
    return min(ways, default=0)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.permutations([*range(1, 14), *range(2, 13)]), st.integers(0, 11))
def test_the_fewest_piles_are_those_of_the_best_arrangement(shuffled, size):
    free, needs = Counter([1, 13, *shuffled[:size]]), []
    for up, down in product(range(1, 14), repeat=2):
        if (built := Counter([*range(1, up + 1), *range(down, 14)])) <= free:
            needs.append(piles_for(tuple(sorted((free - built).elements()))))
    assert fewest_piles(tally(free.elements())) == min(needs)


def test_a_buried_waste_is_proved_lost_with_no_search_while_the_stock_is_long():
    positions = generic.positions(GAME, GAME.deal(7466), Random(7466).random)
    lost = (each for each in positions if solve(GAME, each, polls(0)).verdict == "unwinnable")
    assert len(next(lost).piles["stock"]) > 30


def test_no_position_of_a_win_is_taken_for_jammed():
    for deal in range(1, 9):
        start = GAME.deal(deal)
        answer = solve(GAME, start, polls(600))
        assert answer.verdict == "winnable"
        for position in along(GAME, start, answer.solution):
            assert solve(GAME, position, polls(0)).verdict != "unwinnable"
