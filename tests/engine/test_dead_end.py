"""The search for dead ends, against one too plain to be wrong."""

from random import Random

import pytest

from engine.advice.guessing import guess
from engine.dead_end import all_seen, search
from engine.games import game_named
from engine.moves import REDEAL, TURN, parse_move
from engine.play import Play
from tests.helpers.records import position
from tests.helpers.solver import GAMES, cheat, key, misplayed

ENDLESS = [
    "klondike",
    "klondike-draw-1",
    "klondike-passes-2",
    "pyramid-redeals-true",
    "scrooge",
    "tidyup",
    "towers",
    "kingnace",
]


def outcome(slices):
    """The result of a search, and how many slices it took."""
    count = 1
    try:
        while True:
            next(slices)
            count += 1
    except StopIteration as stop:
        return stop.value, count


def proved(play, **limits):
    return outcome(search(play, **limits))[0]


def is_dead(play, limit):
    """From trying every legal move, or None if there are too many positions."""
    game, stack, seen = play.game, [play.position], set()
    if game.status(play.position) != "playing":
        return False
    best = max(game.progress(play.position_after(n)) for n in range(len(play.moves) + 1))
    while stack and len(seen) < limit:
        here = stack.pop()
        for move in game.legal(here):
            after = game.apply(here, move)
            if game.won(after) or game.progress(after) > best:
                return False
            if (state := (key(after), game.options.get("passes") and after.redeals)) not in seen:
                seen.add(state)
                stack.append(after)
    return None if stack else True


def guessed_out(game, deal):
    play = Play(game, deal)
    been = {key(play.position)}
    while move := guess(game, play.position, been):
        play.make(move)
        been.add(key(play.position))
    return play


def late_play(game, chance):
    """Near the end of a game played at random, now and then after a cheat."""
    start = misplayed(game, chance)
    play = Play(game, cheat(game, start, chance) if chance.random() < 0.2 else start)
    for _ in range(chance.randint(0, 6)):
        if play.legal:
            play.make(chance.choice(play.legal))
    return play


@pytest.mark.parametrize("name", ENDLESS)
def test_the_search_is_never_wrong_and_decides_what_a_plain_one_does(name):
    game, chance, verdicts = GAMES[name], Random(1), set()
    plays = [late_play(game, chance) for _ in range(30)]
    for play in plays + [guessed_out(game, deal) for deal in range(1, 5)]:
        if (dead := is_dead(play, 400)) is not None:
            assert proved(play) == dead, play.record()
            verdicts.add(dead)
    assert verdicts == {True, False}


def dead_klondike(**options):
    """Nothing can move but the red nine, from one black ten to the other."""
    piles = {"t1": "5C", "t2": "TS 9H", "t3": "TC", "stock": "3H 5H 7H JS 3D 5D 7D"}
    play = position("klondike", "t1", options, **piles)
    *hidden, top = play.position.piles["t1"]
    return Play(play.game, play.position.with_piles({"t1": (*map(str.lower, hidden), top)}))


@pytest.mark.parametrize("draw", [1, 3])
def test_a_dead_klondike_is_declared_from_the_end_of_the_first_pass_on(draw):
    play = dead_klondike(draw=draw)
    while play.position.piles["stock"]:
        assert not all_seen(play)
        play.make(TURN)
    for _ in range(20):
        assert all_seen(play)
        assert proved(play)
        play.make(TURN if TURN in play.legal else REDEAL)


def test_a_search_that_reaches_its_bound_proves_nothing():
    assert not proved(dead_klondike(), bound=3)


def test_the_play_may_change_once_the_search_is_made():
    play = dead_klondike()
    slices = search(play)
    play.make(parse_move("cheat t1 t5"))  # it uncovers a king, which can go to an empty column
    assert not proved(play)
    assert outcome(slices)[0]


def test_winning_back_lost_ground_is_no_gain():
    start = dead_klondike().position
    hidden = tuple(card for card in start.piles["t1"] if card not in ("ah", "2s"))
    game = game_named("klondike")
    play = Play(game, start.with_piles({"t1": hidden, "f3": ("AH",), "t4": ("2S",)}))
    play.make(parse_move("f3 t4"))
    assert proved(play)
    assert not proved(Play(game, play.position))


@pytest.mark.parametrize("name", [*ENDLESS, "shift"])
def test_a_new_deal_is_answered_in_a_few_slices(name):
    dead, slices = outcome(search(Play(GAMES[name], 1)))
    assert not dead
    assert slices <= 15
