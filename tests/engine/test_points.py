"""Points, against the reference games, and what no play can earn."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers.commands import run
from tests.helpers.records import DATA, wander
from tests.helpers.solver import GAMES, key


def test_replay_agrees_with_every_example():
    lines = [json.loads(line) for line in (DATA / "points.jsonl").read_text().splitlines()]
    done = run("replay", text="\n".join(json.dumps(line["record"]) for line in lines))
    printed = [json.loads(line)["points"] for line in done.stdout.splitlines()]
    assert printed == [line["points"] for line in lines]
    assert any(printed)


@pytest.mark.parametrize("name", GAMES)
@settings(max_examples=6)
@given(st.integers(1, 10**6), st.integers(0, 2**32))
def test_no_cycle_of_moves_earns_any_once_it_has_been_gone_round(name, deal, seed):
    """The first time round may pass a new best, which is no profit of the cycle's."""
    first_seen = {}
    for play in wander(GAMES[name], deal, seed, 120):
        start = first_seen.setdefault(key(play.position), len(play.moves))
        if cycle := play.moves[start:]:
            before, made = play.points, len(play.moves)
            for move in cycle:
                if move not in play.legal:  # the passes are used up
                    break
                play.make(move)
            assert play.points == before
            while len(play.moves) > made:
                play.undo()


@pytest.mark.parametrize("name", GAMES)
def test_undo_takes_the_points_back_and_redo_gives_the_same(name):
    earned = {0: 0}
    for play in wander(GAMES[name], 5, 5, 60):
        earned[len(play.moves)] = play.points
    while play.moves:
        play.undo()
        assert play.points == earned[len(play.moves)]
    while play.undone:
        play.make(play.undone[-1])
        assert play.points == earned[len(play.moves)]
