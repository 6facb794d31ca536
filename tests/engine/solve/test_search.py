"""Budgets, the general search and shortening."""

from itertools import count

import pytest

from engine.advice.guessing import guess
from engine.cards import PACK
from engine.games.klondike import Klondike
from engine.moves import parse_move
from engine.position import Position
from engine.solve import Answer, solve
from engine.solve.search import Space, UndecidedError, depth_first, search
from engine.solve.shorten import shorten
from tests.helpers.solver import GAMES, polls, winning_line, wins


class Tree(Space):
    """The numbers below 4096, each with two children."""

    def __init__(self, goal, room):
        self.goal, self.room = goal, room

    def children(self, state):
        return [child for child in (2 * state, 2 * state + 1) if child < 4096]

    def rate(self, state):
        return state.bit_length() % 3, state

    def won(self, state):
        return state == self.goal


@pytest.mark.parametrize("method", [search, depth_first])
def test_only_a_search_that_kept_everything_proves_a_loss(method):
    assert method(Tree(11, 5000), 1, polls(5000)) == [1, 2, 5, 11]
    assert method(Tree(0, 5000), 1, polls(5000)) is None
    with pytest.raises(UndecidedError):
        method(Tree(0, 500), 1, polls(5000))
    with pytest.raises(UndecidedError):
        method(Tree(0, 5000), 1, polls(3))


class Ladder(Tree):
    """Each rung leads to the next, and to twenty dead ends."""

    def children(self, state):
        return [state + 1, *range(-20 * state - 20, -20 * state)] if state > 0 else []

    def rate(self, state):
        return 0, -state


def test_a_search_that_has_run_out_of_room_can_still_win():
    assert search(Ladder(100, 500), 1, polls(5000)) == list(range(1, 101))


@pytest.mark.parametrize("name", GAMES)
def test_a_won_position_needs_no_moves(name):
    won = winning_line(name)[-1]
    assert solve(GAMES[name], won, polls(0)) == Answer("winnable", ())
    assert guess(GAMES[name], won, ()) is None


@pytest.mark.parametrize("name", GAMES)
def test_a_spent_budget_stops_the_search_and_proves_nothing(name):
    asked = count()
    answer = solve(GAMES[name], winning_line(name)[0], lambda: next(asked) >= 0)
    assert answer == Answer("unknown", ())
    assert next(asked) <= 5  # once for each stage


@pytest.mark.parametrize("name", GAMES)
def test_a_game_with_no_specialist_is_solved_by_its_own_rules(name):
    class Eleventh(type(GAMES[name])):
        pass

    game, position = (
        Eleventh(GAMES[name].options),
        winning_line(name)[-3 if "spider" in name else -8],
    )
    assert wins(game, position, solve(game, position, polls(1000)).solution)


class Unspecialised(Klondike):
    pass


@pytest.mark.parametrize("rules", [Klondike, Unspecialised])
def test_passes_already_used_count(rules):
    game = rules({"draw": 1, "passes": 2})
    waste = (*(card for card in PACK if card != "QC"), "QC")
    buried = Position(dict.fromkeys(game.piles, ()) | {"waste": waste})
    assert solve(game, buried, polls(500)).verdict == "winnable"
    assert solve(game, buried._replace(redeals=1), polls(500)).verdict == "unwinnable"


@pytest.mark.parametrize(("budget", "length"), [(100, 1), (0, 2)])
def test_shortening_cuts_loops_always_and_detours_when_there_is_time(budget, length):
    game, won = GAMES["towers"], winning_line("towers")[-1]
    position = won.carry("f1", "t1")
    line = [*map(parse_move, ["t1 c1", "c1 t1", "t1 c2", "c2 f1"])]
    short = shorten(game, position, line, polls(budget))
    assert wins(game, position, short)
    assert len(short) == length


@pytest.mark.parametrize(
    ("waste", "verdict"), [("5C KC 8C", "unwinnable"), ("KC 5C 8C", "winnable")]
)
def test_a_king_left_in_the_waste_parts_a_pyramid_pair(waste, verdict):
    game, cards = GAMES["pyramid"], tuple(waste.split())
    out = tuple(card for card in PACK if card not in cards)
    position = Position(dict.fromkeys(game.piles, ()) | {"waste": cards, "out": out})
    assert solve(game, position, polls(100)).verdict == verdict
