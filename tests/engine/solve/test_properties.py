"""No specialist's pruning changes a verdict."""

from random import Random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from engine.solve import solve
from tests.helpers.solver import (
    GAMES,
    cheat,
    exhaust,
    heaped,
    misplayed,
    polls,
    scrambled,
    wander,
    winning_line,
    wins,
)

SEEDS = st.integers(0, 2**32)


def late_position(name, chance):
    game, line = GAMES[name], winning_line(name)
    if "spider" in name and chance.random() < 0.3:  # sooner, its empty columns defy `exhaust`
        return wander(game, line[-2], chance, chance.randint(0, 1))
    if chance.random() < 0.3:
        return misplayed(game, chance)
    if "f1" in game.piles and chance.random() < 0.6:
        return heaped(game, line[-1], chance, chance.randint(4, 22))
    position = line[max(len(line) - chance.randint(2, 30), 0)]
    if chance.random() < 0.7:
        position = scrambled(game, position, chance)
    return wander(game, position, chance, chance.randint(0, 12))


@pytest.mark.parametrize("name", [name for name in GAMES if name != "shift"])
def test_agrees_with_exhaustive_search_on_late_positions(name):
    game = GAMES[name]

    def compare(seed):
        position = late_position(name, Random(seed))
        if verdict := exhaust(game, position, 1000):
            answer = solve(game, position, polls(5000))
            assert answer.verdict == verdict
            assert wins(game, position, answer.solution) == (verdict == "winnable")
        return verdict

    @settings(derandomize=True, max_examples=50, phases=[Phase.generate], deadline=None)
    @given(SEEDS)
    def compare_many(seed):
        compare(seed)

    compare_many()
    for verdict in ("winnable", "unwinnable"):  # whatever was drawn above, both get compared
        assert verdict in map(compare, range(300))


@settings(derandomize=True, max_examples=15, deadline=None)
@given(SEEDS)
def test_shift_is_lost_exactly_when_two_cards_have_changed_places(seed):
    """Half of all boards are lost, which is too many to search, so the swap is the witness."""
    game, chance = GAMES["shift"], Random(seed)
    position = wander(game, winning_line("shift")[-20], chance, 15)
    (one, card), (other, partner) = chance.sample(position.tops(game.piles), 2)
    swapped = position.with_piles({one: (partner,), other: (card,)})
    assert solve(game, position, polls(5000)).verdict == "winnable"
    assert solve(game, swapped, polls(5000)).verdict == "unwinnable"


@pytest.mark.parametrize("name", GAMES)
@settings(derandomize=True, max_examples=6, deadline=None)
@given(seed=SEEDS)
def test_no_position_on_the_way_to_a_win_is_called_lost(name, seed):
    """This reaches the early positions, where exhaustive search cannot."""
    game, chance = GAMES[name], Random(seed)
    before = wander(game, chance.choice(winning_line(name)), chance, chance.randint(0, 10))
    after = wander(game, before, chance, chance.randint(1, 10))
    verdicts = [solve(game, position, polls(60)).verdict for position in (before, after)]
    assert verdicts != ["unwinnable", "winnable"]


@pytest.mark.parametrize("name", GAMES)
@settings(derandomize=True, max_examples=15, deadline=None)
@given(seed=SEEDS)
def test_cheats_cause_no_crash_and_no_wrong_verdict(name, seed):
    game, chance = GAMES[name], Random(seed)
    position = late_position(name, chance)
    for _ in range(chance.choice([1, 1, 2, 5, 40])):
        position = cheat(game, position, chance)
    answer = solve(game, position, polls(20))
    if answer.verdict == "unwinnable":
        assert exhaust(game, position, 500) != "winnable"
    assert wins(game, position, answer.solution) == (answer.verdict == "winnable")
