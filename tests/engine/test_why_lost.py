"""The sentences that say why a game is lost."""

from random import Random

import pytest

from tests.helpers.records import position
from tests.helpers.solver import GAMES, wander


@pytest.mark.parametrize("name", [name for name in GAMES if name != "shift"])
def test_every_loss_is_explained_in_one_short_sentence(name):
    game, chance = GAMES[name], Random(1)
    for deal in range(1, 9):
        sentence = game.why_lost(wander(game, game.deal(deal), chance, 60))
        assert len(sentence) <= 80
        assert sentence.index(".") == len(sentence) - 1


@pytest.mark.parametrize(
    ("game", "rest", "options", "piles", "words"),
    [
        ("elfer", "out", {}, {"t1": "5C", "t2": "6C", "stock": "KD"}, "too few cards"),
        ("elfer", "out", {}, {"t1": "JC", "t2": "QC", "t3": "KC", "stock": "5D 6D"}, "too few"),
        ("elfer", "stock", {}, {"t1": "5C", "t2": "7C"}, "No two cards total 11"),
        ("klondike", "t1", {}, {"t1": "9C", "waste": "3H"}, "again would not help"),
        ("klondike", "t1", {"passes": 1}, {"t1": "9C", "waste": "3H"}, "last pass"),
        ("klondike", "t1", {}, {"t1": "9C"}, "stock is used up"),
        ("pyramid", "out", {}, {"t1": "9C", "waste": "4H 3H"}, "stock is used up"),
        ("pyramid", "out", {"redeals": True}, {"t1": "9C", "waste": "3H"}, "would not help"),
        ("pyramid", "out", {}, {"waste": "3H"}, "pyramid is gone"),
        ("scrooge", "f1", {}, {"t1": "3H 9H"}, "would change nothing"),
        ("scrooge", "f1", {}, {"t1": "3H", "t2": "9H"}, "none could after dealing again"),
    ],
)
def test_a_loss_gives_its_own_reason(game, rest, options, piles, words):
    play = position(game, rest, options, **piles)
    assert play.game.status(play.position) == "lost"
    sentence = play.game.why_lost(play.position)
    assert words in sentence
    assert len(sentence) <= 80
