"""Cards that may go home by themselves."""

from random import Random

import pytest

from engine.moves import parse_move
from tests.helpers.records import position
from tests.helpers.solver import GAMES, exhaust, heaped, winning_line

WITH_SAFE_MOVES = [
    "calculation",
    "kingnace",
    "klondike",
    "klondike-draw-1",
    "klondike-passes-2",
    "towers",
]


@pytest.mark.parametrize("name", WITH_SAFE_MOVES)
def test_a_safe_move_never_costs_the_win(name):
    game, chance, compared = GAMES[name], Random(1), 0
    while compared < 40:
        before = heaped(game, winning_line(name)[-1], chance, chance.randint(4, 16))
        if (move := game.safe_move(before)) and exhaust(game, before, 150) == "winnable":
            assert move.builds
            assert exhaust(game, game.play(before, move), 2000) != "unwinnable"
            compared += 1


@pytest.mark.parametrize("name", ["astra", "elfer", "pyramid", "scrooge", "shift", "tidyup"])
def test_other_games_have_no_safe_move(name):
    assert not any(map(GAMES[name].safe_move, winning_line(name)))


@pytest.mark.parametrize(
    ("piles", "safe"),
    [
        ({"f1": "AC 2C 3C 4C", "f2": "AD 2D 3D"}, True),
        ({"f1": "AC 2C 3C", "f2": "AD 2D 3D"}, False),  # the four of clubs may need the five
        ({"f1": "AC 2C 3C 4C", "f2": "AD 2D"}, False),  # a four may come back to hold the three
    ],
)
def test_a_klondike_card_stays_while_another_may_need_it(piles, safe):
    play = position("klondike", "stock", t1="5H", f3="AH 2H 3H 4H", f4="AS 2S 3S 4S", **piles)
    assert play.game.safe_move(play.position) == (parse_move("t1 f3") if safe else None)


@pytest.mark.parametrize(("draw", "move"), [(1, parse_move("waste f3")), (3, None)])
def test_klondike_takes_from_the_waste_only_where_that_keeps_the_order(draw, move):
    play = position("klondike", "stock", {"draw": draw}, waste="AH")
    assert play.game.safe_move(play.position) == move
