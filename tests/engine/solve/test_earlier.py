"""A search that builds on the last one."""

from functools import reduce

import pytest

from engine.games import game_named
from engine.moves import Move
from engine.play import Play
from engine.solve import solve
from engine.solve.earlier import Earlier


def no_time():
    return True


@pytest.mark.parametrize("name", ["klondike", "freecell", "kingnace", "spider"])
def test_a_player_who_leaves_the_solution_is_led_back_with_no_search(name):
    game, led_back = game_named(name), 0
    answer = solve(game, game.deal(2), lambda: False)
    play, earlier = Play(game, 2), Earlier().after([], *answer)
    for planned in answer.solution[:25]:
        for other in [move for move in play.legal if move != planned][:2]:
            play.make(other)
            assert solve(game, play.position, no_time).verdict == "unknown"
            verdict, line = earlier.solve(play, no_time)
            assert verdict == "unknown" or game.won(reduce(game.play, line, play.position))
            led_back += verdict == "winnable"
            play.undo()
        play.make(planned)
    assert led_back >= 3


def test_a_proved_loss_stands_until_an_undo_or_a_cheat():
    play = Play(game_named("klondike"), 12)
    play.make(play.legal[0])
    earlier = Earlier().after(play.moves, "unwinnable", ())
    play.make(play.legal[0])
    assert earlier.solve(play, no_time).verdict == "unwinnable"
    play.make(Move("cheat", ("t7", "t6"), 1))
    assert earlier.solve(play, no_time).verdict == "unknown"
    assert earlier.solve(Play(play.game, 12), no_time).verdict == "unknown"


@pytest.mark.parametrize("deal", [29, 68])
def test_a_klondike_whose_face_down_cards_block_each_other_is_lost_at_a_glance(deal):
    game = game_named("klondike")
    assert solve(game, game.deal(deal), no_time).verdict == "unwinnable"
