"""The hints that are only guesses."""

from random import Random

import pytest

from engine.advice.guessing import guess
from engine.moves import REDEAL, TURN, parse_move
from engine.position import kind
from tests.helpers.records import position as arranged
from tests.helpers.solver import GAMES, along, cheat, key


def followed(game, position, limit):
    """Each guess with the position that it is made in, until there is none."""
    been = {key(position)}
    for _ in range(limit):
        if not (move := guess(game, position, been)):
            return
        yield position, move
        position = game.play(position, move)
        been.add(key(position))


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("cheats", [0, 30])
def test_guesses_are_legal_and_never_go_round_in_circles(name, cheats):
    """Only the stock is gone through again, and only on the way to something new."""
    game, chance = GAMES[name], Random(1)
    start = game.deal(7)
    for _ in range(cheats):
        start = cheat(game, start, chance)
    met, repeats = {game.sorted_piles(start.piles)}, 0
    for position, move in followed(game, start, 200):
        piles = game.sorted_piles(game.apply(position, move).piles)
        repeats = repeats + 1 if piles in met else 0
        assert not repeats or move in (TURN, REDEAL)
        assert repeats <= len(position.piles.get("stock", ()) + position.piles.get("waste", ()))
        met.add(piles)


@pytest.mark.parametrize("name", ["klondike", "klondike-draw-1", "kingnace"])
def test_guesses_end_and_take_a_card_off_a_foundation_only_to_put_another_on_it(name):
    game = GAMES[name]
    for deal in range(1, 9):
        moves = [move for _, move in followed(game, game.deal(deal), 250)]
        assert len(moves) < 250
        for move, then in zip(moves, [*moves[1:], None], strict=True):
            if move.verb == "carry" and kind(move.source) == "f":
                assert then.target == move.target


def test_an_ace_stays_on_its_foundation_though_nothing_else_can_move():
    play = arranged("klondike", "t1", t1="9C", t2="2S", f3="AH")
    assert play.legal == [parse_move("f3 t2")]
    assert guess(play.game, play.position, ()) is None


def test_a_card_comes_off_its_foundation_to_hold_one_from_the_waste():
    play = arranged("klondike", "t1", {"passes": 1}, t1="9C", t2="4S", f3="AH 2H 3H", waste="2C")
    assert guess(play.game, play.position, ()) == parse_move("f3 t2")


def test_the_stock_is_gone_through_again_only_for_a_card_that_was_passed_over():
    moves = [TURN, TURN, REDEAL]
    for stock, advice in ("8H 3D", TURN), ("5H 3D", None):
        play = arranged("klondike", "t1", {"draw": 1}, t1="9C", stock=stock)
        path = along(play.game, play.position, moves)
        assert guess(play.game, path[-1], map(key, path)) == advice


@pytest.mark.parametrize("name", ["astra-wrap-true", "klondike-draw-1", "pyramid-redeals-true"])
def test_guesses_alone_win_some_deals(name):
    game = GAMES[name]

    def guessed_out(position):
        been = {key(position)}
        while len(been) < 300 and (move := guess(game, position, been)):
            position = game.play(position, move)
            been.add(key(position))
        return game.won(position)

    assert any(guessed_out(game.deal(deal)) for deal in range(1, 41))
