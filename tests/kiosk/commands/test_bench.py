"""The benchmark's gestures. Its times are not tested."""

from contextlib import closing

import pytest

from engine.play import Play
from kiosk.commands.bench import testbed
from tests.helpers.records import GAMES


@pytest.mark.parametrize("kind", GAMES, ids=lambda kind: kind.name)
def test_it_can_make_each_kind_of_move_that_a_game_begins_with(tmp_path, kind):
    with closing(testbed.Testbed(tmp_path, "data")) as bed:
        for move in {move.verb: move for move in Play(kind(), 1).legal}.values():
            bed.start(play := Play(kind(), 1))
            bed.now += 1  # or the next press would be half of a double click
            bed.gesture(str(move))
            assert play.moves[0] == move
