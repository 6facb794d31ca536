"""Klondike's Standard and Vegas scores."""

import pytest

from engine.games import game_named
from engine.moves import parse_move
from engine.play import Play
from engine.scoring import FamiliarScore
from tests.helpers.records import win_of


def scores(system, moves, draw=1):
    game = game_named("klondike", {"draw": draw})
    piles = dict.fromkeys(game.piles, ()) | {
        "t1": ("kd", "AH"),
        "t2": ("3S",),
        "t3": ("3C",),
        "waste": ("9C", "2H", "2D"),
    }
    play = Play(game, game.deal(1).with_piles(piles))
    score, seen = FamiliarScore(play, system), []
    for move in moves.split(","):
        play.undo() if move == "undo" else play.make(parse_move(move))
        seen.append(score.value)
    return seen


@pytest.mark.parametrize(
    ("system", "expected"),
    [("standard", [15, 20, 30, 15, 30, 20]), ("vegas", [-47, -47, -42, -47, -42, -47])],
)
def test_each_kind_of_move_has_its_value_and_undo_takes_it_back(system, expected):
    assert scores(system, "t1 f3,waste t2,waste f3,f3 t3,undo,undo") == expected


def test_going_through_the_stock_again_costs_but_never_below_zero():
    assert scores("standard", "t1 f3,redeal") == [15, 0]
    assert scores("standard", "t1 f3" + ",redeal,turn" * 3, draw=3) == [15] * 5 + [0, 0]


def test_nothing_counts_from_a_cheat_on():
    assert scores("vegas", "cheat t2 t4,t1 f3") == [-52, -52]


def test_a_win_pays_208_in_vegas():
    record = win_of("klondike")
    play = Play(game_named("klondike", record["options"]), record["deal"])
    for move in record["moves"]:
        play.make(parse_move(move))
    assert FamiliarScore(play, "vegas").value == 208
