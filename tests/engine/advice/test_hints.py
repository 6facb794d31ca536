"""Hints are the moves that a person would try, and their reasons name only visible cards."""

from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.advice.guessing import useful_moves
from engine.advice.hints import has_gain, hints
from engine.advice.reasons import Why, reason_for
from engine.games import game_named
from engine.moves import TURN, parse_move
from engine.play import Play
from engine.solve import solve
from kiosk.model.play import deal_lists
from tests.helpers.solver import GAMES, key, polls, wander


def followed(play):
    line = solve(play.game, play.position, polls(20_000)).solution
    assert line
    return hints(play, line, lambda: polls(150))


def listed(game, grade="easy"):
    return Play(game, deal_lists.listed(game, grade)[0])


@pytest.mark.parametrize("name", [name for name in GAMES if "passes" not in name])
def test_following_hints_wins_and_never_comes_back_to_a_position(name):
    play = listed(GAMES[name])
    been = [key(play.position) for _ in followed(play)]
    assert play.game.won(play.position)
    assert len(been) == len(set(been))


def test_the_first_hint_of_klondike_4_takes_the_ace():
    play = Play(game_named("klondike", {"draw": 1}), 4)
    move = next(followed(play)).line[0]
    assert (move.builds, play.position.top(move.source)[0]) == (True, "A")


@pytest.mark.parametrize("name", ["klondike-draw-1", "klondike", "pyramid", "astra", "yukon"])
def test_a_hint_passes_over_a_gain_only_if_that_loses_and_then_says_so(name):
    play = listed(GAMES[name], "hard")
    game = play.game
    for hint in islice(followed(play), 60):
        if not has_gain(play, hint.line[0]):
            for move in filter(lambda move: has_gain(play, move), play.legal):
                assert solve(game, game.apply(play.position, move), polls(50)).verdict != "winnable"
        if hint.loses:
            after = game.play(play.position, hint.loses)
            assert solve(game, after, polls(10**5)).verdict == "unwinnable"


def test_a_hard_deal_has_a_tempting_move_that_is_named():
    assert any(hint.loses for hint in followed(listed(game_named("astra"), "hard")))


def test_kingnace_is_won_in_far_fewer_than_300_moves():
    play = listed(game_named("kingnace"))
    assert len(solve(play.game, play.position, polls(10**5)).solution) < 250


@pytest.mark.parametrize("deal", [1941, 12319, 20917, 25315, 28920])
def test_freecells_hardest_deals_are_won(deal):
    game = game_named("freecell")
    assert solve(game, game.deal(deal), polls(8000)).verdict == "winnable"


def table(name, **piles):
    game = game_named(name)
    empty = game.deal(1).with_piles(dict.fromkeys(game.piles, ()))
    return game, empty.with_piles({pile: tuple(cards.split()) for pile, cards in piles.items()})


@pytest.mark.parametrize(
    ("piles", "line", "why"),
    [
        ({"t1": "kd 7H", "t2": "8S"}, "t1 t2", Why.UNCOVERS),
        ({"t1": "7H", "t2": "8S"}, "t1 t2", Why.FREES_COLUMN),
        ({"t1": "2C AH"}, "t1 f3", Why.IS_SAFE),
        ({"waste": "7H", "t2": "8S"}, "waste t2", Why.BRINGS_IN),
        ({"stock": "7H", "t2": "8S"}, "turn", Why.NOTHING_ELSE),
        ({"stock": "2H", "t1": "7H", "t2": "8S"}, "turn", Why.OTHERS_WAIT),
        ({"t1": "2C 7H", "t2": "8S", "f1": "AC"}, "t1 t2,t1 f1", Why.PREPARES),
        ({"t1": "8C 7H", "t2": "8S", "stock": "7D"}, "t1 t2,turn,waste t1", Why.IN_SEQUENCE),
        ({"t1": "9D 7H", "t2": "AC 8S", "t3": "9H"}, "t1 t2,t2 t3 2,t2 f1", Why.IN_SEQUENCE),
    ],
)
def test_a_reason_says_what_the_move_is_for(piles, line, why):
    game, position = table("klondike", **piles)
    assert reason_for(game, position, [*map(parse_move, line.split(","))]).why is why


@given(st.sampled_from(["klondike", "spider", "yukon", "canfield", "pyramid"]), st.randoms())
def test_what_can_move_does_not_depend_on_the_hidden_cards(name, chance):
    game = GAMES[name]
    position = wander(game, game.deal(chance.randint(1, 9999)), chance, 12)
    piles = {pile: [*cards] for pile, cards in position.piles.items()}
    places = [
        (pile, at)
        for pile, cards in piles.items()
        for at, card in enumerate(cards)
        if card.islower() or pile == "stock" or (pile == "r1" and at < len(cards) - 1)
    ]
    hidden = [piles[pile][at].upper() for pile, at in places]
    chance.shuffle(hidden)
    for (pile, at), card in zip(places, hidden, strict=True):
        piles[pile][at] = card.lower() if piles[pile][at].islower() else card
    other = position.with_piles({pile: tuple(cards) for pile, cards in piles.items()})
    assert useful_moves(game, position) == useful_moves(game, other)


def test_a_pointless_shift_is_not_a_useful_move():
    game, position = table("klondike", t1="kd 8C 7H", t2="8S", stock="2D")
    assert useful_moves(game, position) == [TURN]
