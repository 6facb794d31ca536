"""Progress, and the best that a play has had."""

import json
from random import Random

import pytest

from engine.play import Play
from engine.record import read_record
from tests.helpers.records import WINS, variant_name, wander
from tests.helpers.solver import GAMES

AT_DEAL_ONE_AND_WON = {
    "astra": (0, 35),
    "calculation": (4, 52),
    "elfer": (0, 40),
    "freecell": (0, 52),
    "kingnace": (8, 104),
    "klondike": (-21, 52),
    "pyramid": (0, 52),
    "scrooge": (4, 52),
    "shift": (0, 13),
    "spider": (-44, 104),
    "tidyup": (0, 28),
    "towers": (0, 52),
    "yukon": (-21, 52),
    "blackhole": (0, 51),
    "canfield": (1, 52),
    "tripeaks": (0, 28),
}


@pytest.mark.parametrize(
    "record", [each for each in WINS if each["game"] in AT_DEAL_ONE_AND_WON], ids=variant_name
)
def test_progress_at_the_start_and_at_the_win(record):
    play = read_record(json.dumps(record))
    figures = play.game.progress(play.game.deal(1)), play.best_progress
    assert figures == AT_DEAL_ONE_AND_WON[record["game"]]


@pytest.mark.parametrize("name", GAMES)
def test_the_best_progress_counts_the_start_and_no_undone_move(name):
    game, chance = GAMES[name], Random(1)
    *_, wandered = wander(game, 3, 1, 40, cheats=0.2)
    play = Play(game, wandered.position)
    had = [game.progress(play.start)]
    for _ in range(300):
        if play.moves and (chance.random() < 0.4 or not play.legal):
            play.undo()
            had.pop()
        elif play.legal:
            chance.choice([play.make, play.repeat])(chance.choice(play.legal))
            had.append(game.progress(play.position))
        assert play.best_progress == max(had)
